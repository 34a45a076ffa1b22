"""`fivehundred tables`."""

import typer

from ..options import Code, Name, Plain, Server, run
from ..plain.descriptions import describe_row
from ..session.choices import Choices
from ..session.connecting import open_session
from ..words.text import harmless
from ..words.tournaments import describe_listed


def tables(
    context: typer.Context, server: Server = None, name: Name = None, plain: Plain = False, code: Code = None
) -> None:
    """List your tables and tournaments, and the public ones."""
    run(_list_tables(context.obj.updated(server, name, plain, code=code)))


async def _list_tables(choices: Choices) -> None:
    async with open_session(choices, playing=False) as session:
        rows, tournaments = await session.all_tables(), await session.tournaments.listed()
    for line in (*map(describe_row, rows), *map(describe_listed, tournaments)):
        print(harmless(line))
    if not (rows or tournaments):
        print("No tables yet. To make one: fivehundred create")
