"""The flags and arguments that several commands share, and how a command runs and fails."""

import sys
from collections.abc import Callable, Coroutine
from enum import StrEnum
from typing import Annotated, Any

import typer

from .session.choices import DEFAULT_SERVER

_SERVER_HELP = f"The server: a URL or HOST:PORT. [default: {DEFAULT_SERVER}; env: FIVEHUNDRED_SERVER]"
_NAME_HELP = "Who you are. Each name is a player of its own. [env: FIVEHUNDRED_NAME]"
_RULES_HELP = "House rules, such as 'australian, no slam'. Your new tables have them until 'default'."

Server = Annotated[str | None, typer.Option("--server", metavar="URL", help=_SERVER_HELP)]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help=_NAME_HELP)]
Plain = Annotated[bool, typer.Option("--plain", help="Lines in, lines out, for a screen reader or a pipe.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help=_RULES_HELP)]
Code = Annotated[
    str | None, typer.Option("--code", metavar="CODE", help="The invitation code of a members-only server.")
]
Players = Annotated[
    int | None,
    typer.Option("--players", metavar="N", min=2, max=6, help="How many play: 2 to 6. [default: 4]"),
]
Table = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id, or an invite link.")]
Place = Annotated[str, typer.Argument(metavar="LINK", help="A table's or a tournament's link, or its id.")]


FinishedGame = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's id or link, or a file from export. - reads a pipe.")
]
HandNumber = Annotated[int | None, typer.Option("--hand", metavar="N", min=1, help="Only this hand.")]


class Pace(StrEnum):
    NORMAL = "normal"
    RELAXED = "relaxed"
    INSTANT = "instant"


LEVELS_HELP = "How well the bot plays: novice, steady, seasoned or expert."

TablePace = Annotated[Pace, typer.Option(case_sensitive=False, help="How long bots and summaries take.")]


def run(work: Coroutine[Any, Any, None], new_loop: Callable[[], Any] | None = None) -> None:
    """Run a command to its end. A failure is one line on standard error, and exit status 1."""
    import asyncio

    from fivehundred_client import Refused, Unreachable

    from .errors import Problem
    from .words.text import harmless

    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(work)
    except (Problem, Refused, Unreachable) as error:
        print(harmless(str(error)), file=sys.stderr)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        raise typer.Exit(130) from None
