"""`fivehundred watch`."""

import typer

from ..options import Name, Plain, Server, Table, run
from ..screens import show
from ..session.addresses import find_table
from ..session.choices import Choices
from ..session.connecting import open_session


def watch(
    context: typer.Context, table: Table, server: Server = None, name: Name = None, plain: Plain = False
) -> None:
    """Watch a table."""
    run(_watch(context.obj.updated(server, name, plain), table))


async def _watch(choices: Choices, typed: str) -> None:
    server, table = find_table(typed)
    async with open_session(choices.updated(server)) as session:
        await session.client.send("table.watch", table=table)
        await show(session, next(iter(session.client.tables), table), plain=choices.plain)
