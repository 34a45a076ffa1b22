"""`fivehundred join`."""

from typing import Annotated

import typer

from fivehundred_client import Refused

from ..errors import Problem
from ..options import Code, Name, Place, Plain, Server, run
from ..screens import show
from ..session.addresses import follow_link, is_tournament
from ..session.choices import Choices
from ..session.connecting import open_session
from ..updates import may_knock
from ..words.seating import describe_refusal

_SEAT_HELP = "Where to sit, such as south or 3. At a full table, extra asks the host for one more seat."
_PARTNER_HELP = "In a tournament of fixed pairs, whom you would play with. They name you too."


def join(
    context: typer.Context,
    table: Place,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    code: Code = None,
    seat: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help=_SEAT_HELP)] = None,
    partner: Annotated[str | None, typer.Option("--partner", metavar="NAME", help=_PARTNER_HELP)] = None,
) -> None:
    """Sit down at a table, or enter a tournament."""
    run(_join(context.obj.updated(server, name, plain, code=code), table, seat, partner))


async def _join(choices: Choices, typed: str, seat: str | None, partner: str | None) -> None:
    choices, table = follow_link(choices, typed)
    if seat and is_tournament(table):
        raise Problem("A tournament chooses the seats, so leave out --seat.")
    if partner and not is_tournament(table):
        raise Problem("--partner is for a tournament. At a table, choose a --seat.")
    async with open_session(choices) as session:
        if is_tournament(table):
            followed = await session.tournaments.open(table, enter=True, partner=partner)
            await show(session, await followed.take_seat(), plain=choices.plain)
            return
        try:
            table = await session.sit_at(table, seat)
        except Refused as refusal:
            if refusal.code == "seat_taken" and not seat and not may_knock(refusal.actions):
                raise Problem(f"{refusal.message} To look on: fivehundred watch {typed}") from None
            raise Problem(describe_refusal(refusal, f"fivehundred join {typed} --seat")) from None
        await show(session, table, plain=choices.plain)
