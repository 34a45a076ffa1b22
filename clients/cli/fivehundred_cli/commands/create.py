"""`fivehundred create`."""

from collections.abc import Mapping
from typing import Annotated

import typer

from ..options import Code, Name, Pace, Plain, Players, Rules, Server, TablePace, run
from ..screens import show
from ..session.choices import Choices
from ..session.connecting import open_session


def create(
    context: typer.Context,
    title: Annotated[str | None, typer.Argument(metavar="[TITLE]", help="The table's name.")] = None,
    players: Players = None,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    code: Code = None,
    private: Annotated[bool, typer.Option("--private", help="Only for those with the link.")] = False,
    rated: Annotated[bool, typer.Option("--rated", help="For people with accounts.")] = False,
    clock: Annotated[
        int | None,
        typer.Option(metavar="SECONDS", help="For each move; 0 for none. [default: 45, or 0 if private]"),
    ] = None,
    pace: TablePace = Pace.NORMAL,
    hints: Annotated[
        bool | None,
        typer.Option("--hints/--no-hints", help="[default: on while all the people are on one team]"),
    ] = None,
) -> None:
    """Make a table and sit down at it."""
    settings = {"name": title, "private": private, "turn_seconds": clock, "pace": pace.value, "hints": hints}
    settings["rated"] = rated
    given = {field: value for field, value in settings.items() if value is not None}
    run(create_and_sit(context.obj.updated(server, name, plain, rules, code), given, players))


async def create_and_sit(
    choices: Choices, settings: Mapping[str, object], players: int | None = None
) -> None:
    async with open_session(choices._replace(rules=None)) as session:
        fields = {**await session.choose_rules(choices.rules, players), **settings}
        await show(session, await session.create(fields), plain=choices.plain)
