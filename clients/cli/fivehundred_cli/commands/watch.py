"""`fivehundred watch`."""

import typer

from fivehundred_client import Refused

from ..errors import Problem
from ..options import Code, Name, Plain, Server, Table, run
from ..screens import show
from ..session.addresses import follow_link
from ..session.choices import Choices
from ..session.connecting import open_session
from ..words.seating import describe_refusal


def watch(
    context: typer.Context,
    table: Table,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    code: Code = None,
) -> None:
    """Watch a table."""
    run(_watch(context.obj.updated(server, name, plain, code=code), table))


async def _watch(choices: Choices, typed: str) -> None:
    choices, table = follow_link(choices, typed)
    async with open_session(choices) as session:
        try:
            table = await session.watch(table)
        except Refused as refusal:
            raise Problem(describe_refusal(refusal, f"fivehundred join {typed} --seat")) from None
        await show(session, table, plain=choices.plain)
