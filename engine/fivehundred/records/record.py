"""The game record: one JSON document that holds a whole game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..bids import Bid
from ..cards import Card
from ..deal import Deal
from ..errors import InvalidRecord
from ..game import Game, ScoredHand
from ..moves import Discard, Move, Play, Played
from ..notation import quoted
from ..rules import Rules
from ..scoring import Result
from ..seats import SEAT_NAMES, TEAMS, other_team
from .json_fields import Json, cards_in, field, optional_text, parse, place, suit_in

FORMAT = 1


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
    return replay_checking(parse(record), lambda *_: None)


def one_hand(record: Json, number: int) -> ScoredHand:
    """A hand of a sound record, counting from 1, without playing through those before it."""
    *before, hand = record["hands"][:number]
    north_south, east_west = (sum(each["points"][team] for each in before) for team in TEAMS)
    game = _replay_hand(Game(Rules.from_dict(record["rules"]), (north_south, east_west)), hand)
    return (game.sheet or game.abandon().sheet)[-1]


def replay_checking(document: Any, check: Callable[[Game, int, Any], None]) -> Game:
    """`check` is given the game so far, and the number and record of each hand before it is played."""
    with place("The record"):
        if (version := field(document, "format", int)) != FORMAT:
            raise InvalidRecord(f"it has format {quoted(version)}, and this version reads format {FORMAT}.")
        game = Game(Rules.from_dict(field(document, "rules", dict)))
        hands = field(document, "hands", list)
    for number, hand in enumerate(hands, 1):
        with place(f"Hand {number}"):
            check(game, number, hand)
            game = _replay_hand(game, hand)
    with place("The record"):
        if document.get("outcome") == "conceded" and document.get("winner") in TEAMS:
            game = game.concede(other_team(field(document, "winner", int)))
        elif document.get("outcome") == "abandoned":
            game = game.abandon()
        _agree(document, outcome=game.outcome, scores=list(game.scores), winner=game.winner)
    if hands and game.hand:
        with place(f"Hand {len(hands)}"):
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
        "plays": [_card_record(played) for played in hand.tricks.plays],
        "ended_by": hand.ended_by,
        "points": list(line.result.points),
        **_given(discarded_by=hand.discarded_by, joker_suit=hand.tricks.joker_suit, claimer=hand.claimer),
    }


def _card_record(played: Played) -> Json:
    plain = {"seat": played.seat, "card": str(played.card)}
    return plain | _given(suit=played.suit, by=played.by) if played.suit or played.by is not None else plain


def _given(**fields: str | int | None) -> Json:
    return {
        name: str(value) if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None
    }


def deal_in(hand: Any) -> Deal:
    dealt = tuple(cards_in(cards, "hands") for cards in field(hand, "hands", list))
    return Deal(field(hand, "dealer", int), dealt, cards_in(hand.get("kitty"), "kitty"))


def _replay_hand(game: Game, hand: Any) -> Game:
    game = game.deal(deal_in(hand))
    for number, call in enumerate(field(hand, "bids", list), 1):
        with place(f"bid {number}"):
            game = _make(game, call, Bid.parse(field(call, "bid", str)))
    if discards := cards_in(hand.get("discards"), "discards"):
        with place("the discard"):
            discard = Discard(discards, suit_in(hand, "joker_suit"))
            game = game.apply(discard, by=optional_text(hand, "discarded_by"))
    for number, played in enumerate(field(hand, "plays", list), 1):
        with place(f"card {number}"):
            game = _make(game, played, Play(Card.parse(field(played, "card", str)), suit_in(played, "suit")))
    if hand.get("ended_by") == "claim":
        game = game.claim(field(hand, "claimer", int))
    if game.hand and game.hand.ended_by:
        _agree(hand, ended_by=game.hand.ended_by, points=list(game.sheet[-1].result.points))
    else:
        _agree(hand, points=[0, 0])
    return game


def _make(game: Game, made: Json, move: Move) -> Game:
    after = game.apply(move, by=optional_text(made, "by"))
    _agree(made, seat=game.to_act)
    return after


def _agree(recorded: Json, **replayed: object) -> None:
    for name, value in replayed.items():
        if recorded.get(name) != value:
            raise InvalidRecord(f"{name} is {quoted(recorded.get(name))}, but the play gives {value!r}.")
