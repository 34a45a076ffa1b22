"""`fivehundred quick`."""

from typing import Annotated

import typer

from ..options import Code, Name, Plain, Players, Server, run
from ..screens import show
from ..session.choices import Choices
from ..session.connecting import open_session


def quick(
    context: typer.Context,
    players: Players = None,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="RULES", help="Only with those who want these house rules."),
    ] = None,
    code: Code = None,
) -> None:
    """Sit with whoever else wants a game now."""
    run(_quick(context.obj.updated(server, name, plain, rules, code), players))


async def _quick(choices: Choices, players: int | None) -> None:
    async with open_session(choices._replace(rules=None)) as session:
        await show(session, await session.quick_play(choices.rules, players), plain=choices.plain)
