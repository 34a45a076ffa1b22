"""What many commands share: their options, and the way in which they run and fail."""

import sys
from collections.abc import Coroutine
from typing import Annotated, Any

import typer

from .choices import DEFAULT_SERVER

_SERVER_HELP = f"The server: a URL or HOST:PORT. [default: {DEFAULT_SERVER}; env: FIVEHUNDRED_SERVER]"
_NAME_HELP = "Who you are. Each name is a player of its own. [env: FIVEHUNDRED_NAME]"
_RULES_HELP = "House rules, such as 'australian, slam=no'. They are remembered; 'default' forgets them."

Server = Annotated[str | None, typer.Option("--server", metavar="URL", help=_SERVER_HELP)]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help=_NAME_HELP)]
Plain = Annotated[bool, typer.Option("--plain", help="Lines in, lines out, for a screen reader or a pipe.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help=_RULES_HELP)]
Table = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id, or an invite link.")]


def run(work: Coroutine[Any, Any, None]) -> None:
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
