"""`fivehundred daily`."""

from typing import Annotated

import typer

from ..options import Code, Name, Pace, Plain, Server, TablePace, run
from ..screens import show
from ..session.choices import Choices
from ..session.connecting import open_session
from ..session.daily import open_daily, share_text, table_of
from ..words.daily import describe_daily
from ..words.text import harmless


def daily(
    context: typer.Context,
    day: Annotated[
        str, typer.Argument(metavar="[DAY]", help="For an earlier result: yesterday, or a date.")
    ] = "today",
    pace: TablePace = Pace.NORMAL,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    code: Code = None,
) -> None:
    """Play the same hands as everyone else today, and compare."""
    run(_daily(context.obj.updated(server, name, plain, None, code), day, pace))


async def _daily(choices: Choices, day: str, pace: Pace) -> None:
    async with open_session(choices) as session:
        opened = await open_daily(session, day, pace)
        if table := table_of(opened):
            print(harmless(opened["about"]), flush=True)
            await show(session, table, plain=choices.plain)
            return
        for line in describe_daily(opened, share_text(session, opened)):
            print(harmless(line))
