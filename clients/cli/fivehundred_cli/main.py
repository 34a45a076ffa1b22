"""The `fivehundred` command: the list of commands, and the options that come before one."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from fivehundred_words import ENGLISH

from .console.help_pages import Command, Group, OperatorCommand, h
from .console.output import prepare_output
from .environment import drop_service_variables
from .options import Code, Language, Name, Plain, Rules, Server, run
from .session.choices import Choices
from .session.profile import remembered_language
from .words.language import find_language, no_such_language, system_language, use_language

# Each is the function or group of that name, in commands/: in the module of that name, or in `_MODULES`.
COMMANDS = {
    "learn": h.command.learn(),
    "solo": h.command.solo(),
    "demo": h.command.demo(),
    "puzzle": h.command.puzzle(),
    "ask": h.command.ask(),
    "quick": h.command.quick(),
    "create": h.command.create(),
    "join": h.command.join(),
    "daily": h.command.daily(),
    "tournament": h.command.tournament(),
    "bot": h.command.bot(),
    "watch": h.command.watch(),
    "tables": h.command.tables(),
    "history": h.command.history(),
    "leaderboard": h.command.leaderboard(),
    "export": h.command.export(),
    "replay": h.command.replay(),
    "review": h.command.review(),
    "mistakes": h.command.mistakes(),
    "verify": h.command.verify(),
    "arena": h.command.arena(),
    "serve": h.command.serve(),
    "service": h.command.service(),
    "account": h.command.account(),
    "about": h.command.about(),
    "admin": h.command.admin(),
}
_MODULES = {
    **dict.fromkeys(("quick", "create", "join", "watch", "tables"), "lobby"),
    **dict.fromkeys(("learn", "puzzle", "daily", "mistakes"), "practice"),
    **dict.fromkeys(("export", "verify"), "records"),
    "leaderboard": "history",
}
_IN_ENGLISH = ("arena", "serve", "service", "admin")


def load_command(name: str) -> Any:
    """Import one of `COMMANDS`, and give it as Click runs it."""
    command = getattr(import_module(f"{__package__}.commands.{_MODULES.get(name, name)}"), name)
    parent = typer.Typer(rich_markup_mode=None)
    if isinstance(command, typer.Typer):
        parent.add_typer(command, name=name, cls=Group)
        for inner in command.registered_commands:
            inner.cls = Command
    else:
        parent.command(name, cls=OperatorCommand if name in _IN_ENGLISH else Command)(command)
    loaded = typer.main.get_group(parent).commands[name]
    # Only an operator's docstring is help, since only that may be in English.
    if name not in _IN_ENGLISH:
        loaded.help = COMMANDS[name]
    return loaded


def _take_language(args: Sequence[str]) -> list[str]:
    """Use the language of `--language`, wherever it stands, and give the other arguments."""
    use_language(remembered_language() or system_language())
    rest, words = [], iter(args)
    for word in words:
        flag, equals, typed = word.partition("=")
        if flag != "--language":
            rest += [word, *words] if word == "--" else [word]
        elif found := find_language(typed := typed if equals else next(words, "")):
            use_language(found)
        else:
            print(no_such_language(typed), file=sys.stderr)
            sys.exit(2)
    return rest


class _LazyGroup(Group):
    """Imports only the command that is run, so that `--help` is quick."""

    def main(self, args: Sequence[str] | None = None, *others: Any, **named: Any) -> Any:
        drop_service_variables()
        return super().main(_take_language(sys.argv[1:] if args is None else args), *others, **named)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        if name in _IN_ENGLISH:
            use_language(ENGLISH)
        return name, name and load_command(name), rest


app = typer.Typer(
    cls=_LazyGroup,
    help=h.command.program(),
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
    language: Language = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help=h.command.version())
    ] = False,
) -> None:
    context.obj = Choices.from_environment().updated(server, name, plain, rules, code)
    if context.invoked_subcommand is None:
        from .commands.lobby import open_lobby

        run(open_lobby(context.obj))


def main() -> None:
    # Before NumPy loads. The bots' products are small, and its idle threads would spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # At Python's own, collecting is a fifth of the time that imports take.
    prepare_output()
    app(prog_name="fivehundred")
