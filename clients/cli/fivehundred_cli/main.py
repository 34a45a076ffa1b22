"""The `fivehundred` command: the list of commands, and the options that come before one."""

import os
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .console.streams import prepare_output
from .options import Code, Name, Plain, Rules, Server, run
from .session.choices import Choices

# Each is the function or group of that name, in the module of that name in commands/.
COMMANDS = {
    "learn": "Learn the game in ten minutes, with no server to start.",
    "solo": "Play with bots, with no server to start.",
    "demo": "Watch programs play a game, with no server to start.",
    "puzzle": "Find the one best card or discard.",
    "quick": "Sit with whoever else wants a game now.",
    "create": "Make a table and sit down at it.",
    "join": "Sit down at a table, or enter a tournament.",
    "daily": "Play the same hands as everyone else today, and compare.",
    "tournament": "Run a club night, and see its results.",
    "bot": "Seat a bot at a table for one game.",
    "watch": "Watch a table or a tournament.",
    "tables": "List your tables and tournaments, and the public ones.",
    "history": "List finished games, with statistics.",
    "leaderboard": "List the highest ratings.",
    "export": "Save a finished game's record as JSON.",
    "replay": "Go through a game, with all cards up.",
    "review": "Have the coach grade every bid, discard and card.",
    "mistakes": "Try your costliest decisions again.",
    "verify": "Check a record's commitment, deals, moves and score.",
    "arena": "Measure one bot against another, on duplicate deals.",
    "serve": "Host games.",
    "account": "Keep your games under a username, and play on any device.",
    "admin": "Look after a server that you host.",
}


def load_command(name: str) -> Any:
    """Import one of `COMMANDS`, and give it as Click runs it."""
    command = getattr(import_module(f"{__package__}.commands.{name}"), name)
    parent = typer.Typer(rich_markup_mode=None)
    if isinstance(command, typer.Typer):
        parent.add_typer(command, name=name)
    else:
        parent.command(name)(command)
    return typer.main.get_group(parent).commands[name]


class _LazyGroup(TyperGroup):
    """Imports only the command that is run, so that `--help` is quick."""

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, name and load_command(name), rest


app = typer.Typer(
    cls=_LazyGroup,
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name, _summary in COMMANDS.items():
    app.command(_name, help=_summary)(lambda: None)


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
    code: Code = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Five Hundred, the card game. With no command: back to your seat, or else the lobby."""
    context.obj = Choices.from_environment().updated(server, name, plain, rules, code)
    if context.invoked_subcommand is None:
        from .commands.lobby import open_lobby

        run(open_lobby(context.obj))


def main() -> None:
    # Before NumPy loads. The bots' products are small, and its idle threads would spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_output()
    app(prog_name="fivehundred")
