"""The commands for after the game."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import Name, Server, run

File = Annotated[Path, typer.Argument(metavar="FILE", help="A game's record, from export. - reads a pipe.")]
HandNumber = Annotated[int | None, typer.Option("--hand", metavar="N", min=1, help="Only this hand.")]


def history(
    context: typer.Context,
    player: Annotated[str | None, typer.Argument(metavar="[USERNAME]", help="The default is you.")] = None,
    server: Server = None,
    name: Name = None,
    before: Annotated[str | None, typer.Option(metavar="MARK", help="Go on from an earlier page.")] = None,
) -> None:
    """List finished games, with statistics."""
    from . import archive

    run(archive.history(context.obj.updated(server, name, False), player, before))


def leaderboard(context: typer.Context, server: Server = None) -> None:
    """List the highest ratings."""
    from . import archive

    run(archive.leaderboard(context.obj.updated(server, None, False)))


def export(
    context: typer.Context,
    table: Annotated[
        str | None, typer.Argument(metavar="[TABLE]", help="A game's id or link. Without it, all your data.")
    ] = None,
    server: Server = None,
    name: Name = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A new file, in place of the screen."),
    ] = None,
) -> None:
    """Save a finished game's record as JSON."""
    from . import archive

    run(archive.export(context.obj.updated(server, name, False), table, output))


def replay(
    context: typer.Context,
    file: File,
    hand: HandNumber = None,
    again: Annotated[bool, typer.Option("--again", help="Open a table with the deal of --hand.")] = False,
    server: Server = None,
    name: Name = None,
) -> None:
    """Go through a game, with all cards up."""
    from . import replaying

    choices = context.obj.updated(server, name, False)
    run(replaying.play_again(choices, file, hand) if again else replaying.show(file, hand))


def review(
    file: File,
    hand: HandNumber = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every decision, not only mistakes.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One object, as the server gives it.")] = False,
) -> None:
    """Have the coach grade every bid, discard and card."""
    from . import reviewing

    run(reviewing.show(file, hand, everything, as_json))


def verify(file: File) -> None:
    """Check a record's commitment, deals, moves and score."""
    from . import files

    run(files.verify_file(file))


COMMANDS = (history, leaderboard, export, replay, review, verify)
