"""The game record: one JSON document that holds a whole game."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .bids import Bid
from .cards import Card, Suit
from .deal import Deal
from .errors import FiveHundredError, InvalidRecord
from .game import Game, ScoredHand
from .moves import Discard, Move, Play
from .notation import quoted
from .rules import Rules
from .scoring import Result
from .seats import SEAT_NAMES, TEAMS, other_team

FORMAT = 1
MOST_BYTES = 4_000_000

Json = dict[str, Any]
T = TypeVar("T")

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


def to_record(game: Game, *, id: str = "", players: list[Json] | None = None) -> Json:
    """The record of a game, finished or not, ready for `json.dumps`."""
    lines = list(game.sheet)
    if game.hand and not game.hand.ended_by:
        lines.append(ScoredHand(game.hand, Result((0, 0), game.scores)))
    return {
        "format": FORMAT,
        "id": id,
        "rules": game.rules.to_dict(),
        "players": players or [{"id": name.lower(), "name": name, "bot": False} for name in SEAT_NAMES],
        "hands": [_hand_record(line) for line in lines],
        "outcome": game.outcome,
        "scores": list(game.scores),
        "winner": game.winner,
    }


def replay(record: Json | str | bytes) -> Game:
    """Play a record through again. `InvalidRecord` names the first thing in it that is wrong."""
    document = record if isinstance(record, dict) else _parse(record)
    with _place("The record"):
        if (version := _field(document, "format", int)) != FORMAT:
            raise InvalidRecord(f"it has format {quoted(version)}, and this version reads format {FORMAT}.")
        game = Game(Rules.from_dict(_field(document, "rules", dict)))
        hands = _field(document, "hands", list)
    for number, hand in enumerate(hands, 1):
        with _place(f"Hand {number}"):
            game = _replay_hand(game, hand)
    with _place("The record"):
        if document.get("outcome") == "conceded" and document.get("winner") in TEAMS:
            game = game.concede(other_team(_field(document, "winner", int)))
        elif document.get("outcome") == "abandoned":
            game = game.abandon()
        _agree(document, outcome=game.outcome, scores=list(game.scores), winner=game.winner)
    if hands and game.hand:
        with _place(f"Hand {len(hands)}"):
            _agree(hands[-1], ended_by=game.hand.ended_by)
    return game


def _hand_record(line: ScoredHand) -> Json:
    hand = line.hand
    return {
        "dealer": hand.deal.dealer,
        "hands": [[card.value for card in cards] for cards in hand.deal.hands],
        "kitty": [card.value for card in hand.deal.kitty],
        "bids": [_given(**call._asdict()) for call in hand.auction.calls],
        "discards": [card.value for card in hand.discards],
        "plays": [_given(**played._asdict()) for played in hand.tricks.plays],
        "ended_by": hand.ended_by,
        "points": list(line.result.points),
        **_given(discarded_by=hand.discarded_by, joker_suit=hand.tricks.joker_suit, claimer=hand.claimer),
    }


def _given(**fields: str | int | None) -> Json:
    return {
        name: str(value) if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None
    }


def _parse(text: str | bytes) -> Any:
    if len(text) > MOST_BYTES:
        raise InvalidRecord(f"A record is at most {MOST_BYTES:,} bytes, and this is larger.")
    try:
        # Given bytes, json.loads itself sees through a byte order mark and UTF-16.
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InvalidRecord(f"The record is cut short or is not JSON: {error.msg}, {where}.") from None
    except (ValueError, RecursionError):
        raise InvalidRecord("The record is cut short or is not JSON.") from None


def _replay_hand(game: Game, hand: Any) -> Game:
    dealt = tuple(_cards(cards, "hands") for cards in _field(hand, "hands", list))
    game = game.deal(Deal(_field(hand, "dealer", int), dealt, _cards(hand.get("kitty"), "kitty")))
    for number, call in enumerate(_field(hand, "bids", list), 1):
        with _place(f"bid {number}"):
            game = _make(game, call, Bid.parse(_field(call, "bid", str)))
    if discards := _cards(hand.get("discards"), "discards"):
        with _place("the discard"):
            discard = Discard(discards, _suit(hand, "joker_suit"))
            game = game.apply(discard, by=_optional_text(hand, "discarded_by"))
    for number, played in enumerate(_field(hand, "plays", list), 1):
        with _place(f"card {number}"):
            game = _make(game, played, Play(Card.parse(_field(played, "card", str)), _suit(played, "suit")))
    if hand.get("ended_by") == "claim":
        game = game.claim(_field(hand, "claimer", int))
    if game.hand and game.hand.ended_by:
        _agree(hand, ended_by=game.hand.ended_by, points=list(game.sheet[-1].result.points))
    else:
        _agree(hand, points=[0, 0])
    return game


def _make(game: Game, made: Json, move: Move) -> Game:
    after = game.apply(move, by=_optional_text(made, "by"))
    _agree(made, seat=game.to_act)
    return after


def _agree(recorded: Json, **replayed: object) -> None:
    for name, value in replayed.items():
        if recorded.get(name) != value:
            raise InvalidRecord(f"{name} is {quoted(recorded.get(name))}, but the play gives {value!r}.")


def _field(parent: Any, name: str, kind: type[T]) -> T:
    if not isinstance(parent, dict):
        raise InvalidRecord(f"it must be an object with {name} in it.")
    value = parent.get(name)
    if type(value) is not kind:
        raise InvalidRecord(f"{name} must be {_KINDS[kind]}.")
    return value


def _optional_text(parent: Json, name: str) -> str | None:
    return None if parent.get(name) is None else _field(parent, name, str)


def _suit(parent: Json, name: str) -> Suit | None:
    text = _optional_text(parent, name)
    return None if text is None else Suit.parse(text)


def _cards(value: Any, name: str) -> tuple[Card, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InvalidRecord(f"{name} must list cards.")
    return tuple(Card.parse(item) for item in value)


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except FiveHundredError as error:
        raise InvalidRecord(f"{where}: {error}") from None
