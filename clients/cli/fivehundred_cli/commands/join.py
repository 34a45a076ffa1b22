"""`fivehundred join`."""

from typing import Annotated

import typer

from fivehundred_client import Refused

from ..errors import Problem
from ..options import Name, Plain, Seat, Server, Table, run
from ..screens import show
from ..session.addresses import find_table
from ..session.choices import Choices
from ..session.connecting import open_session


def join(
    context: typer.Context,
    table: Table,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    seat: Annotated[Seat | None, typer.Option(case_sensitive=False, help="Where to sit.")] = None,
) -> None:
    """Sit down at a table."""
    run(_join(context.obj.updated(server, name, plain), table, seat))


async def _join(choices: Choices, typed: str, seat: Seat | None) -> None:
    server, table = find_table(typed)
    async with open_session(choices.updated(server)) as session:
        try:
            await session.client.send("table.join", table=table, **({"seat": seat.number} if seat else {}))
        except Refused as refusal:
            if refusal.code == "seat_taken" and not seat:
                raise Problem(f"{refusal.message} To look on: fivehundred watch {typed}") from None
            raise
        # The server's spelling of the id, which may differ from what was typed.
        await show(session, next(iter(session.client.tables), table), plain=choices.plain)
