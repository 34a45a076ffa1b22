"""`fivehundred export`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..console.files import save_new
from ..options import Name, Server, run
from ..session.choices import Choices
from ..session.http_user import HttpUser
from .find_game import fetch_record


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
    run(_export(context.obj.updated(server, name), table, output))


async def _export(choices: Choices, typed: str | None, output: Path | None) -> None:
    if typed:
        document = await fetch_record(choices, typed)
    else:
        document = await (await HttpUser.find(choices)).request("/api/me/export")
    text = json.dumps(document) + "\n"
    if output is None or str(output) == "-":
        print(text, end="")
    else:
        save_new(output, text.encode())
