"""The `fivehundred` command. Everything heavy is imported late, so that `--help` is quick."""

import sys
from collections.abc import Coroutine
from enum import StrEnum
from typing import Annotated, Any

import typer

from .arena import arena
from .choices import DEFAULT_SERVER, Choices
from .console import prepare_output
from .serve import serve

app = typer.Typer(
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Pace(StrEnum):
    NORMAL = "normal"
    RELAXED = "relaxed"
    INSTANT = "instant"


class Seat(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


_SERVER_HELP = f"The server: a URL or HOST:PORT. [default: {DEFAULT_SERVER}; env: FIVEHUNDRED_SERVER]"
_NAME_HELP = "Who you are. Each name is a player of its own. [env: FIVEHUNDRED_NAME]"
_RULES_HELP = "House rules, such as 'australian, slam=no'. They are remembered; 'default' forgets them."
_LEVELS_HELP = "How well the bot plays: novice, steady or expert."

Server = Annotated[str | None, typer.Option("--server", metavar="URL", help=_SERVER_HELP)]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help=_NAME_HELP)]
Plain = Annotated[bool, typer.Option("--plain", help="Lines in, lines out, for a screen reader or a pipe.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help=_RULES_HELP)]
Table = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id, or an invite link.")]
TablePace = Annotated[Pace, typer.Option(case_sensitive=False, help="How long bots and summaries take.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fivehundred {version('fivehundred')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def lobby(
    context: typer.Context,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Five Hundred, the card game. With no command: back to your seat, or else the lobby."""
    context.obj = Choices.from_environment().updated(server, name, plain, rules)
    if context.invoked_subcommand is None:
        from . import online

        _run(online.lobby(context.obj))


@app.command()
def solo(
    context: typer.Context,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    pace: TablePace = Pace.NORMAL,
    new: Annotated[bool, typer.Option("--new", help="Give up an unfinished game and start another.")] = False,
    partner: Annotated[
        str | None, typer.Option(metavar="LEVEL", help=f"{_LEVELS_HELP} [default: expert]")
    ] = None,
    opponents: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Likewise. [default: steady]")
    ] = None,
) -> None:
    """Play with three bots, with no server to start."""
    from .solo import play_solo

    _run(play_solo(context.obj.updated(None, name, plain, rules), pace.value, new, partner, opponents))


@app.command()
def demo(context: typer.Context, plain: Plain = False, rules: Rules = None) -> None:
    """Watch four programs play a game, with no server to start."""
    from .demo import show_demo

    _run(show_demo(context.obj.updated(None, None, plain, rules)))


@app.command()
def quick(
    context: typer.Context,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
) -> None:
    """Sit at an open table with your rules, or at a new one."""
    from . import online

    _run(online.quick(context.obj.updated(server, name, plain, rules)))


@app.command()
def create(
    context: typer.Context,
    title: Annotated[str | None, typer.Argument(metavar="[TITLE]", help="The table's name.")] = None,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    private: Annotated[bool, typer.Option("--private", help="Only for those with the link.")] = False,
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
    from . import online

    settings = {"name": title, "private": private, "turn_seconds": clock, "pace": pace.value, "hints": hints}
    given = {field: value for field, value in settings.items() if value is not None}
    _run(online.create(context.obj.updated(server, name, plain, rules), given))


@app.command()
def join(
    context: typer.Context,
    table: Table,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    seat: Annotated[Seat | None, typer.Option(case_sensitive=False, help="Where to sit.")] = None,
) -> None:
    """Sit down at a table."""
    from . import online

    fields = {} if seat is None else {"seat": list(Seat).index(seat)}
    _run(online.visit(context.obj.updated(server, name, plain), "table.join", table, fields))


@app.command()
def bot(
    context: typer.Context,
    table: Table,
    server: Server = None,
    level: Annotated[str, typer.Option("--level", metavar="LEVEL", help=_LEVELS_HELP)] = "expert",
    seat: Annotated[Seat | None, typer.Option(case_sensitive=False, help="Where it sits.")] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="What it is called.")] = None,
) -> None:
    """Seat a bot at a table for one game. It thinks on this computer."""
    from .bot import seat_bot

    number = None if seat is None else list(Seat).index(seat)
    _run(seat_bot(context.obj.updated(server, None, False).server, table, level, name, number))


@app.command()
def watch(
    context: typer.Context, table: Table, server: Server = None, name: Name = None, plain: Plain = False
) -> None:
    """Watch a table."""
    from . import online

    _run(online.visit(context.obj.updated(server, name, plain), "table.watch", table, {}))


@app.command()
def tables(context: typer.Context, server: Server = None, name: Name = None, plain: Plain = False) -> None:
    """List your tables and the public ones."""
    from . import online

    _run(online.list_tables(context.obj.updated(server, name, plain)))


app.command()(arena)
app.command()(serve)


def _run(work: Coroutine[Any, Any, None]) -> None:
    import asyncio

    from fivehundred_client import Refused, Unreachable

    from .errors import Problem
    from .text import harmless

    try:
        asyncio.run(work)
    except (Problem, Refused, Unreachable) as error:
        print(harmless(str(error)), file=sys.stderr)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        raise typer.Exit(130) from None


def main() -> None:
    prepare_output()
    app(prog_name="fivehundred")
