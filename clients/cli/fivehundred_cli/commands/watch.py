"""`fivehundred watch`."""

from fivehundred_client import Refused

from ..errors import Problem
from ..options import Place, command
from ..screens import show
from ..session.addresses import follow_link, is_tournament
from ..session.choices import Choices
from ..session.connecting import open_session
from ..words.seating import describe_refusal


@command("server", "name", "plain", "code")
async def watch(choices: Choices, typed: Place) -> None:
    choices, table = follow_link(choices, typed)
    async with open_session(choices) as session:
        try:
            if is_tournament(table):
                table = await (await session.tournaments.open(table)).take_seat()
            else:
                table = await session.watch(table)
        except Refused as refusal:
            raise Problem(describe_refusal(refusal, f"fivehundred join {typed} --seat")) from None
        await show(session, table, plain=choices.plain)
