"""`fivehundred export`."""

import json
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from ..errors import Problem
from ..options import Name, Server, run
from ..session.addresses import find_table
from ..session.choices import Choices
from ..session.http_user import HttpUser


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
    server, table = find_table(typed) if typed else (None, None)
    me = await HttpUser.find(choices.updated(server))
    if table is None:
        document = await me.request("/api/me/export")
    else:
        document = await me.look_up(f"/api/games/{quote(table, safe='')}")
    text = json.dumps(document) + "\n"
    if output is None or str(output) == "-":
        print(text, end="")
    else:
        _save(text, output)


def _save(text: str, path: Path) -> None:
    try:
        with path.expanduser().open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise Problem(f"{path} exists already. Choose another name, or remove it.") from None
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None
