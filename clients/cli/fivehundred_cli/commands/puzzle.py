"""`fivehundred puzzle`."""

from typing import Annotated

import typer

from fivehundred_client.protocol import PuzzleProgress

from ..options import Code, Name, Plain, Server, run
from ..screens import practise
from ..session.addresses import find_puzzle, linked_code
from ..session.choices import Choices
from ..session.connecting import open_session
from ..session.puzzles import progress, puzzles
from ..words.text import harmless
from .solo import solo_session

_WHICH = "daily, a theme such as duck, or a puzzle's id or link. [default: today's, then by your rating]"


def puzzle(
    context: typer.Context,
    which: Annotated[list[str] | None, typer.Argument(metavar="[WHICH]", help=_WHICH)] = None,
    themes: Annotated[bool, typer.Option("--themes", help="Only list the themes, and your rating.")] = False,
    solo: Annotated[bool, typer.Option("--solo", help="Use no server, and keep the rating here.")] = False,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    code: Code = None,
) -> None:
    """Find the one best card or discard."""
    run(_puzzle(context.obj.updated(server, name, plain, code=code), " ".join(which or ()), themes, solo))


async def _puzzle(choices: Choices, typed: str, themes: bool, solo: bool) -> None:
    server, which = find_puzzle(typed)
    choices = choices.updated(server, code=choices.code or linked_code(typed))
    async with solo_session(choices) if solo else open_session(choices) as session:
        if themes:
            _list(await progress(session.client))
        else:
            await practise(puzzles(session.client, which), plain=choices.plain)


def _list(found: PuzzleProgress) -> None:
    today = {None: "is waiting", "solved": "is solved", "failed": "was missed"}[found["daily"]]
    print(harmless(f"Your puzzle rating is {found['rating']}. Today’s puzzle {today}."))
    for theme in found["themes"]:
        record = f"{theme['solved']} of {theme['tried']} solved, " if theme["tried"] else ""
        print(harmless(f"{theme['label']}: {record}{theme['total'] - theme['tried']} to try"))
    print(harmless(found["about"]))
