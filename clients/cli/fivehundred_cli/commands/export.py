"""`fivehundred export`."""

import json
import re
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from fivehundred_client.web import download

from ..console.files import save_new
from ..errors import Problem
from ..options import Name, Server, run
from ..session.choices import Choices
from ..session.http_user import HttpUser
from ..words.language import language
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
    text = json.dumps(await fetch_record(choices, typed)) if typed else await _all_data(choices)
    if output is None or str(output) == "-":
        print(text)
    else:
        save_new(output, f"{text}\n".encode())


async def _all_data(choices: Choices) -> str:
    """As ASCII, like a record. It may be a hundred megabytes, so it is checked without being taken apart."""
    me = await HttpUser.find(choices)
    content = await download(me.url, "/api/me/export", token=me.known["token"], language=language())
    try:
        text = bytes(msgspec.json.decode(content, type=msgspec.Raw)).decode()
    except (msgspec.DecodeError, UnicodeError):
        raise Problem(f"What {me.url} sent is not an export.") from None
    return re.sub("[^ -~]+", lambda others: json.dumps(others[0])[1:-1], text)
