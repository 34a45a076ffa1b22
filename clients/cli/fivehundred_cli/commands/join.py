"""`fivehundred join`."""

from typing import Annotated

import typer

from fivehundred_client import Refused

from ..errors import Problem
from ..options import Code, Name, Plain, Server, Table, run
from ..screens import show
from ..session.addresses import follow_link
from ..session.choices import Choices
from ..session.connecting import open_session
from ..updates import may_knock
from ..words.seating import describe_refusal

_SEAT_HELP = "Where to sit, such as south or 3. At a full table, extra asks the host for one more seat."


def join(
    context: typer.Context,
    table: Table,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    code: Code = None,
    seat: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help=_SEAT_HELP)] = None,
) -> None:
    """Sit down at a table."""
    run(_join(context.obj.updated(server, name, plain, code=code), table, seat))


async def _join(choices: Choices, typed: str, seat: str | None) -> None:
    choices, table = follow_link(choices, typed)
    async with open_session(choices) as session:
        try:
            table = await session.sit_at(table, seat)
        except Refused as refusal:
            if refusal.code == "seat_taken" and not seat and not may_knock(refusal.actions):
                raise Problem(f"{refusal.message} To look on: fivehundred watch {typed}") from None
            raise Problem(describe_refusal(refusal, f"fivehundred join {typed} --seat")) from None
        await show(session, table, plain=choices.plain)
