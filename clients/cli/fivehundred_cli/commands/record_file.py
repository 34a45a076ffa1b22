"""Reads a game's record from a file, for `replay`, `review` and `verify`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from fivehundred import Game, InvalidRecord, replay
from fivehundred.records.json_fields import MOST_BYTES, Json, parse
from fivehundred.records.record import outcome_of
from fivehundred_server.protocol.users import shown_name

from ..errors import Problem
from ..words.language import t, text_of
from ..words.text import file_error, harmless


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
    people = {
        "players": players,
        "substitutes": _people(record.get("substitutes")),
        "sides": game.rules.sides,
    }
    return RecordedGame(record | outcome_of(game) | people | {"correction": correction}, game)


def _people(given: object) -> list[Json]:
    return [
        each
        | {"id": str(each.get("id")), "seat": each.get("seat")}
        | {"name": t.form.text(value=shown_name(harmless(each["name"])[:40]))}
        for each in (given if isinstance(given, list) else ())
        if isinstance(each, dict) and isinstance(each.get("name"), str)
    ]
