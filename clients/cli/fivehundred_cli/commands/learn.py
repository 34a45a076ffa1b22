"""`fivehundred learn`: the course, and then a first game."""

from typing import Annotated

import typer

from ..options import Code, Name, Plain, run
from ..screens import show
from ..session.choices import DEFAULT_SERVER, Choices
from ..session.connecting import open_session
from .solo import solo_session


def learn(
    context: typer.Context,
    server: Annotated[
        str | None,
        typer.Option("--server", metavar="URL", help="Have your first game there. [env: FIVEHUNDRED_SERVER]"),
    ] = None,
    name: Name = None,
    plain: Plain = False,
    code: Code = None,
) -> None:
    """Learn the game in ten minutes, with no server to start."""
    choices = context.obj.updated(server, name, plain, code=code)
    run(_learn(choices, at_a_server=server is not None or choices.server != DEFAULT_SERVER))


async def _learn(choices: Choices, *, at_a_server: bool) -> None:
    async with open_session(choices) if at_a_server else solo_session(choices) as session:
        await show(session, None, plain=choices.plain, course=True)
