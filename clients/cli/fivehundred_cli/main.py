"""The `fivehundred` command. Everything heavy is imported late, so that `--help` is quick."""

from enum import StrEnum
from typing import Annotated

import typer

from .accounts import account, admin
from .afterwards import COMMANDS as AFTER_THE_GAME
from .arena import arena
from .choices import Choices
from .console import prepare_output
from .options import Name, Plain, Rules, Server, Table, run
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


_LEVELS_HELP = "How well the bot plays: novice, steady or expert."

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

        run(online.lobby(context.obj))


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

    run(play_solo(context.obj.updated(None, name, plain, rules), pace.value, new, partner, opponents))


@app.command()
def demo(context: typer.Context, plain: Plain = False, rules: Rules = None) -> None:
    """Watch four programs play a game, with no server to start."""
    from .demo import show_demo

    run(show_demo(context.obj.updated(None, None, plain, rules)))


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

    run(online.quick(context.obj.updated(server, name, plain, rules)))


@app.command()
def create(
    context: typer.Context,
    title: Annotated[str | None, typer.Argument(metavar="[TITLE]", help="The table's name.")] = None,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    private: Annotated[bool, typer.Option("--private", help="Only for those with the link.")] = False,
    rated: Annotated[bool, typer.Option("--rated", help="For four people with accounts.")] = False,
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
    settings["rated"] = rated
    given = {field: value for field, value in settings.items() if value is not None}
    run(online.create(context.obj.updated(server, name, plain, rules), given))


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
    run(online.visit(context.obj.updated(server, name, plain), "table.join", table, fields))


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
    run(seat_bot(context.obj.updated(server, None, False).server, table, level, name, number))


@app.command()
def watch(
    context: typer.Context, table: Table, server: Server = None, name: Name = None, plain: Plain = False
) -> None:
    """Watch a table."""
    from . import online

    run(online.visit(context.obj.updated(server, name, plain), "table.watch", table, {}))


@app.command()
def tables(context: typer.Context, server: Server = None, name: Name = None, plain: Plain = False) -> None:
    """List your tables and the public ones."""
    from . import online

    run(online.list_tables(context.obj.updated(server, name, plain)))


for command in (*AFTER_THE_GAME, arena, serve):
    app.command()(command)
app.add_typer(account, name="account")
app.add_typer(admin, name="admin")


def main() -> None:
    prepare_output()
    app(prog_name="fivehundred")
