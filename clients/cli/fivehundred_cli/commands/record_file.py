"""Reads a game's record from a file, for `replay`, `review` and `verify`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fivehundred import Game, InvalidRecord, replay
from fivehundred.records.json_fields import MOST_BYTES, Json, parse
from fivehundred.seats import SEAT_NAMES, TEAMS, seats_of

from ..errors import Problem
from ..words.text import counted, harmless, listed


class Recorded(NamedTuple):
    record: Json
    game: Game

    @property
    def names(self) -> list[str]:
        match self.record.get("players"):
            case [{"name": str(north)}, {"name": str(east)}, {"name": str(south)}, {"name": str(west)}]:
                return [harmless(name)[:40] for name in (north, east, south, west)]
        return list(SEAT_NAMES)

    @property
    def teams(self) -> list[str]:
        return [listed([self.names[seat] for seat in seats_of(team)]) for team in TEAMS]

    def numbers(self, only: int | None) -> list[int]:
        count = len(self.record["hands"])
        if only and only > count:
            raise Problem(f"That game has only {counted(count, 'hand')}.")
        return [only] if only else list(range(1, count + 1))


def read_record(path: Path, check: Callable[[Json], Game] = replay) -> Recorded:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.expanduser().open("rb") as file:
            record = parse(file.read(MOST_BYTES + 1))
        if isinstance(record, dict) and "profile" in record:
            raise Problem(f"{path} has all of a player's games. For one: fivehundred export TABLE")
        if not isinstance(record, dict):
            raise Problem(f"{path} is not a game's record, which is a JSON object.")
        return Recorded(record, check(record))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    except InvalidRecord as error:
        raise Problem(str(error)) from None
