"""`fivehundred export` and `verify`: saving a record, and checking one."""

import json
import re
from pathlib import Path
from typing import Annotated

import msgspec
import typer

import fivehundred
from fivehundred.shuffle import RESTORED_VERSION
from fivehundred_client.web import download
from fivehundred_server.archive.descriptions import result_of
from fivehundred_words import joined, m, sentences

from ..console.help_pages import h
from ..console.output import print_lines, save_new
from ..errors import Problem
from ..options import FinishedGame, command
from ..session.choices import Choices
from ..session.connecting import Identity
from ..words.language import language, t, text_of
from .find_game import fetch_record, find_game


@command("server", "name")
async def export(
    choices: Choices,
    table: Annotated[str | None, typer.Argument(metavar="TABLE", help=h.history.export_help())] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=h.history.output_help())
    ] = None,
) -> None:
    text = json.dumps(await fetch_record(choices, table)) if table else await _all_data(choices)
    if output is None or str(output) == "-":
        print(text)
    else:
        save_new(output, f"{text}\n".encode())


async def _all_data(choices: Choices) -> str:
    """As ASCII, like a record. It may be a hundred megabytes, so it is checked without being taken apart."""
    me = await Identity.find(choices)
    content = await download(me.url, "/api/me/export", token=me.known["token"], language=language())
    try:
        text = bytes(msgspec.json.decode(content, type=msgspec.Raw)).decode()
    except (msgspec.DecodeError, UnicodeError):
        raise Problem(t.history.not_an_export(url=me.url)) from None
    return re.sub("[^ -~]+", lambda others: json.dumps(others[0])[1:-1], text)


@command("server", "name")
async def verify(choices: Choices, file: FinishedGame) -> None:
    record, game = await find_game(choices, file, fivehundred.verify)
    hands, shuffle = len(record["hands"]), record["shuffle"]
    chosen, added = max(0, min(hands, shuffle["set_hands"])), [e is not None for e in shuffle["entropy"]]
    scores = joined((m.form.points(value=score) for score in game.scores), "list.versus", "list.versus")
    print_lines(
        *t.shuffle.secret_fits(commitment=shuffle["commitment"]).splitlines(),
        *(
            t.shuffle.restored(deal=each["from_hand"], commitment=each["commitment"])
            for each in (shuffle["restores"] if shuffle["version"] == RESTORED_VERSION else ())
        ),
        t.shuffle.follows(deals=hands - chosen) if chosen < hands else None,
        t.shuffle.chosen(set=chosen) if chosen else None,
        t.shuffle.randomness(added=sum(added), seats=len(added)),
        t.shuffle.legal(scores=scores),
        text_of(sentences(*result_of(record).notes)) if record["correction"] else None,
        t.shuffle.unsigned(),
    )
