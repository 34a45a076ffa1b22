"""`fivehundred quick`."""

import typer

from ..options import Name, Plain, Rules, Server, run
from ..screens import show
from ..session.choices import Choices
from ..session.connecting import open_session


def quick(
    context: typer.Context,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
) -> None:
    """Sit at an open table with your rules, or at a new one."""
    run(_quick(context.obj.updated(server, name, plain, rules)))


async def _quick(choices: Choices) -> None:
    async with open_session(choices) as session:
        answer = await session.client.send("table.quick", **session.rules_field)
        await show(session, answer["table"], plain=choices.plain)
