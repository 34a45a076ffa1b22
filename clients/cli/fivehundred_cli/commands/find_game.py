"""Finds and checks a finished game, given a file, an id or a link, and connects to where it was played."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from fivehundred import Game, InvalidRecord, replay
from fivehundred.records.json_fields import MOST_BYTES, Json, parse
from fivehundred.records.record import outcome_of
from fivehundred_client import Unreachable
from fivehundred_server.protocol.users import shown_name
from fivehundred_words import m, sentences

from ..errors import Problem
from ..session.addresses import find_table, follow_link, normal_id
from ..session.choices import Choices
from ..session.connecting import Identity, open_session
from ..session.session import Session
from ..words.language import t, text_of
from ..words.text import file_error, harmless
from .solo import solo_record, solo_session

_ID = re.compile(r"\W*(?:[a-z0-9][ -]?){9}[a-z0-9]\W*", re.IGNORECASE)
_LINK = re.compile(r"://|[^./~][^/]*[.:][^/]+/[gt]/|^localhost/[gt]/")


class _Correction(msgspec.Struct):
    scores: tuple[int, int]
    note: str


class RecordedGame(NamedTuple):
    """`record` is checked, and has all that the server's own would have for telling of it."""

    record: Json
    game: Game

    def numbers(self, only: int | None) -> list[int]:
        count = len(self.record["hands"])
        if only and only > count:
            raise Problem(t.replay.hands_numbered(hands=count))
        return [only] if only else list(range(1, count + 1))


def read_record(path: Path) -> Json:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.expanduser().open("rb") as file:
            record = parse(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Problem(t.replay.unreadable(file=str(path), problem=file_error(error))) from None
    except InvalidRecord as error:
        raise Problem(text_of(error.message)) from None
    if not isinstance(record, dict):
        raise Problem(t.replay.not_a_record(file=str(path)))
    if "profile" in record:
        raise Problem(t.replay.whole_export(file=str(path)))
    return record


def checked_record(record: Json, check: Callable[[Json], Game] = replay) -> RecordedGame:
    """The check leaves out its people and its correction, which may be missing or anything at all."""
    try:
        game = check(record)
    except InvalidRecord as error:
        raise Problem(text_of(error.message)) from None
    players, correction = _people(record.get("players")), {}
    if len(players) != game.rules.players:
        players = _people([{"name": text_of(name)} for name in game.rules.variant.seat_labels])
    with suppress(msgspec.ValidationError):
        given = msgspec.convert(record.get("correction"), _Correction)
        if len(game.scores) == len(given.scores):
            correction = outcome_of(game.corrected(given.scores)) | {"note": given.note}
    people = {"players": players, "substitutes": _people(record.get("substitutes"))}
    told = outcome_of(game) | people | {"sides": game.rules.sides, "correction": correction}
    return RecordedGame(record | told, game)


def _people(given: object) -> list[Json]:
    return [
        each
        | {"id": str(each.get("id")), "seat": each.get("seat")}
        | {"name": t.form.text(value=shown_name(harmless(each["name"])[:40]))}
        for each in (given if isinstance(given, list) else ())
        if isinstance(each, dict) and isinstance(each.get("name"), str)
    ]


def is_file(typed: str) -> bool:
    """A file of that name comes first, and so does anything that is neither an id nor a link."""
    return os.path.lexists(typed) or not (_LINK.search(typed) or (_ID.fullmatch(typed) and "/" not in typed))


async def find_game(choices: Choices, typed: str, check: Callable[[Json], Game] = replay) -> RecordedGame:
    record = read_record(Path(typed)) if is_file(typed) else await fetch_record(choices, typed)
    return checked_record(record, check)


async def fetch_record(choices: Choices, typed: str) -> Json:
    """A link's record from its server; an id's from the solo games, or else from the chosen server."""
    server, table = find_table(typed)
    if server is None and (record := await solo_record(normal_id(table))):
        return record
    me = await Identity.find(follow_link(choices, typed)[0])
    try:
        return await me.look_up(f"/api/games/{quote(normal_id(table) or table, safe='')}")
    except Unreachable as error:
        if server:
            raise
        raise Unreachable(text_of(sentences(str(error), m.history.not_solo_either(game=table)))) from None


async def session_of(choices: Choices, typed: str, table: str) -> AbstractAsyncContextManager[Session]:
    """`typed` is the file, id or link that named the game, and `table` is its id."""
    server = None if is_file(typed) else find_table(typed)[0]
    if server is None and await solo_record(normal_id(table)):
        return solo_session(choices)
    return open_session(choices.updated(server)._replace(rules=None))
