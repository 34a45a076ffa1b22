"""Reads a game's record from a file, for `replay`, `review` and `verify`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import astuple

from fivehundred import Game, InvalidRecord, replay
from fivehundred.records.json_fields import MOST_BYTES, Json, parse
from fivehundred.records.record import mover_name, movers

from ..errors import Problem
from ..words.text import counted, harmless, listed


class _Correction(msgspec.Struct):
    scores: tuple[int, int]
    note: str


class RecordedGame(NamedTuple):
    """`record` is checked, and its people's names are safe to print."""

    record: Json
    game: Game

    @property
    def names(self) -> list[str]:
        return [player["name"] for player in self.record["players"]]

    @property
    def teams(self) -> list[str]:
        return self.teams_of(self.names)

    def teams_of(self, names: list[str]) -> list[str]:
        """Each side's name, from a name for each seat."""
        return [listed([names[seat] for seat in side]) for side in self.game.rules.sides]

    @property
    def correction(self) -> tuple[tuple[int, int], str] | None:
        """The scores that a director gave the game, and a sentence that says so."""
        try:
            scores, note = astuple(msgspec.convert(self.record.get("correction"), _Correction))
        except msgspec.ValidationError:
            return None
        teams = self.teams_of(self.holders(len(self.record["hands"])))
        result = ", ".join(f"{team} {score}" for team, score in zip(teams, scores, strict=False))
        return scores, f"The director corrected the result to {result} ({harmless(note)})."

    @property
    def ending(self) -> str | None:
        """How the game ended, if it did."""
        game, names, preface = self.game, self.holders(len(self.record["hands"])), ""
        if self.record.get("practice") is True:
            return "That was practice, of one hand."
        if self.record.get("stopped") is True:
            preface = "Time or the director stopped play. "
        if correction := self.correction:
            game, preface = game.corrected(correction[0]), f"{correction[1]} "
        for player in (*self.record["players"], *self.record["substitutes"]):
            if player.get("absence") in ("left", "missed"):
                preface += f"{player['name']} {player['absence']} the game. "
        if game.winner is None:
            return f"{preface}The game was {game.outcome}." if game.outcome else None
        side_of = game.rules.variant.side_of
        winners = [name for name, side in zip(names, side_of, strict=True) if side in game.winners]
        losers = [name for name, side in zip(names, side_of, strict=True) if side not in game.winners]
        conceded = f"{_they(losers, 'concede')} " if game.outcome == "conceded" else ""
        return preface + conceded + _they(winners, "win")

    def seat_of(self, user: str, name: str) -> int:
        """The seat that a player had. A file from another server knows them by name alone, if at all."""
        seated = [*enumerate(self.record["players"]), *((p["seat"], p) for p in self.record["substitutes"])]
        found = [seat for seat, p in seated if p["id"] == user] or [
            seat for seat, p in seated if p["name"] == name
        ]
        return next((seat for seat in found if type(seat) is int), 0)

    def holders(self, number: int) -> list[str]:
        """Who had each seat in a hand: the last person to have moved there."""
        names = self.names
        for hand in self.record["hands"][:number]:
            for seat, by in movers(hand):
                if by != "bot":
                    names[seat] = mover_name(self.record, seat, by)
        return names

    def movers(self, number: int) -> list[str]:
        """Who made each move of a hand."""
        holders = self.holders(number)
        return [
            f"{holders[seat]}'s stand-in" if by == "bot" else mover_name(self.record, seat, by)
            for seat, by in movers(self.record["hands"][number - 1])
        ]

    def numbers(self, only: int | None) -> list[int]:
        count = len(self.record["hands"])
        if only and only > count:
            raise Problem(f"That game has only {counted(count, 'hand')}.")
        return [only] if only else list(range(1, count + 1))


def _they(names: list[str], verb: str) -> str:
    return f"{listed(names)} {verb}{'s' * (len(names) == 1)}."


def read_record(path: Path, check: Callable[[Json], Game] = replay) -> RecordedGame:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.expanduser().open("rb") as file:
            record = parse(file.read(MOST_BYTES + 1))
        if isinstance(record, dict) and "profile" in record:
            raise Problem(f"{path} has all of a player's games. For one: fivehundred export TABLE")
        if not isinstance(record, dict):
            raise Problem(f"{path} is not a game's record, which is a JSON object.")
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    except InvalidRecord as error:
        raise Problem(str(error)) from None
    return checked_record(record, check)


def checked_record(record: Json, check: Callable[[Json], Game] = replay) -> RecordedGame:
    try:
        game = check(record)
    except InvalidRecord as error:
        raise Problem(str(error)) from None
    return RecordedGame(_with_safe_names(record, game.rules.variant.seat_names), game)


def _with_safe_names(record: Json, seat_names: tuple[str, ...]) -> Json:
    """Nothing checks a record's people, who may be missing or anything at all."""

    def people(field: str) -> list[Json]:
        given = record.get(field)
        return [
            {name: each.get(name) for name in ("id", "seat", "absence")}
            | {"name": harmless(each["name"])[:40]}
            for each in (given if isinstance(given, list) else ())
            if isinstance(each, dict) and isinstance(each.get("name"), str)
        ]

    players = people("players")
    if len(players) != len(seat_names):
        players = [{"id": None, "name": name} for name in seat_names]
    return record | {"players": players, "substitutes": people("substitutes")}
