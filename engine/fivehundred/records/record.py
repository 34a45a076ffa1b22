"""The game record: one JSON document that holds a whole game."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fivehundred_words import Message, Text, m

from ..bids import Bid
from ..cards import Card, Suit
from ..deal import Deal
from ..errors import InvalidRecord
from ..game import Game, ScoredHand
from ..moves import Discard, Move, Pile, Play, Played
from ..notation import quoted
from ..rules import Rules
from ..scoring import Result
from ..variants import BySide
from .json_fields import Json, errors_at, field, optional, parse, read_cards

# All are read, and the last is written.
FORMATS = (1, 2)


def to_record(game: Game, *, id: str = "", players: list[Json] | None = None) -> Json:
    """The record of a game, finished or not, ready for `json.dumps`."""
    lines = list(game.sheet)
    if game.hand and not game.hand.ended_by:
        lines.append(ScoredHand(game.hand, Result(game.rules.variant.zeros, game.scores)))
    start = lines[0].result.before if lines else game.scores
    return {
        "format": FORMATS[-1],
        "id": id,
        "rules": game.rules.to_dict(),
        "players": players
        or [{"id": name.lower(), "name": name, "bot": False} for name in game.rules.variant.seat_names],
        "sides": [list(side) for side in game.rules.sides],
        "hands": [_hand_record(line) for line in lines],
        **outcome_of(game),
        **({"start": list(start)} if any(start) else {}),
    }


def outcome_of(game: Game) -> Json:
    """The fields of a record, or of its correction, that give the result."""
    scores, winners = list(game.scores), list(game.winners)
    return {"outcome": game.outcome, "scores": scores, "winner": game.winner, "winners": winners}


def replay(record: Json | str | bytes) -> Game:
    """Play a record through again. `InvalidRecord` names the first thing in it that is wrong."""
    return replay_checking(parse(record), lambda *_: None)


def stored_hand(record: Json, number: int) -> ScoredHand:
    """One hand of a trusted record, counting from 1, with the result that the record gives it.

    Its moves are replayed, but it is not scored again: a correction to the scoring must not make an old
    game unreadable, or change who won it.
    """
    stored = record["hands"][number - 1]
    hand = _replay_moves(Game(Rules.from_dict(record["rules"])), stored).hand
    assert hand is not None
    if cut_short := hand.ended_by is None:
        hand = hand.ended(stored["ended_by"] or "abandonment")
    points = tuple(stored["points"])
    result = Result(points, course_of(record)[number])
    # A game that was given up between hands was not ended by the last of them.
    if number == len(record["hands"]) and (cut_short or record["outcome"] in ("won", "tied")):
        result = Result(points, tuple(record["scores"]), record["outcome"], winners_of(record))
    return ScoredHand(hand, result)


def course_of(record: Json) -> list[BySide]:
    """A trusted record's scores at the start, and after each hand."""
    course = [tuple(record.get("start") or (0 for _ in record["scores"]))]
    for hand in record["hands"]:
        course.append(tuple(map(sum, zip(course[-1], hand["points"], strict=True))))
    return course


def winners_of(record: Json) -> tuple[int, ...]:
    """The winning sides of a trusted record, or of a summary of one. Format 1 has only `winner`."""
    return tuple(record.get("winners", () if record["winner"] is None else (record["winner"],)))


def as_corrected(record: Json) -> Json:
    """A trusted record with the result that stands, which is the director's if they corrected it."""
    return {**record, **record.get("correction", {})}


def with_sides(record: Json) -> Json:
    """A trusted record with its `sides`, which the first release did not write."""
    if "sides" in record:
        return record
    return record | {"sides": [list(side) for side in Rules.from_dict(record["rules"]).sides]}


def movers(hand: Json) -> list[tuple[int, str | None]]:
    """The seat and the `by` of each move in a trusted record's hand, in order."""
    bids = [(call["seat"], call.get("by")) for call in hand["bids"]]
    plays = [(played["seat"], played.get("by")) for played in hand["plays"]]
    if not hand["discards"]:
        return bids + plays
    contractor = next(call["seat"] for call in reversed(hand["bids"]) if call["bid"] != Bid.PASS)
    discards = [(contractor, hand.get("discarded_by"))]
    if "partner_discards" in hand:  # Only four play a double misère, so the partner sits opposite.
        discards.append((contractor ^ 2, hand.get("partner_discarded_by")))
    return bids + discards + plays


def mover_name(record: Json, seat: int, by: str | None) -> Text:
    """The name of whoever made a move: the seat's first player, someone who took it over, or a bot."""
    if by == "bot":
        return m.name.a_bot()
    # A record from a file replays without its players, so it may have none.
    with suppress(LookupError, TypeError):
        if by is None:
            return _name(record["players"][seat])
        for player in (*record.get("substitutes", ()), *record["players"]):
            if player["id"] == by:
                return _name(player)
    return Rules.from_dict(record["rules"]).variant.seat_names[seat] if by is None else m.name.substitute()


def _name(player: Json) -> Text:
    return name if isinstance(name := player["name"], Message) else str(name)


def replay_checking(document: Any, check: Callable[[Game, int, Any], None]) -> Game:
    """Replay a decoded record, calling `check` before each hand.

    `check` is given the game so far, and the hand's number and record.
    """
    with errors_at(m.record.whole()):
        if (version := field(document, "format", int)) not in FORMATS:
            raise InvalidRecord(
                m.record.unknown_format(format=quoted(version), known=list(map(str, FORMATS)))
            )
        rules = Rules.from_dict(field(document, "rules", dict))
        game = Game(rules, _read_start(document, rules))
        hands = field(document, "hands", list)
    for number, hand in enumerate(hands, 1):
        with errors_at(m.record.hand(number=number)):
            check(game, number, hand)
            game = _replay_moves(game, hand)
            _check_result(game, hand)
    with errors_at(m.record.whole()):
        if document.get("outcome") == "conceded" and document.get("winner") in (0, 1):
            game = game.concede(1 - field(document, "winner", int))
        elif document.get("outcome") == "abandoned":
            game = game.abandon()
        elif document.get("stopped") is True:
            game = game.stop()
        _check_recorded(document, outcome=game.outcome, scores=list(game.scores), winner=game.winner)
        if version > 1:
            _check_recorded(document, winners=list(game.winners))
    if hands and game.hand:
        with errors_at(m.record.hand(number=len(hands))):
            _check_recorded(hands[-1], ended_by=game.hand.ended_by)
    return game


def _hand_record(line: ScoredHand) -> Json:
    hand = line.hand
    return {
        "dealer": hand.deal.dealer,
        "hands": [[card.value for card in cards] for cards in hand.deal.hands],
        "kitty": [card.value for card in hand.deal.kitty],
        "bids": [_without_nones(**call._asdict()) for call in hand.auction.calls],
        "discards": [card.value for card in hand.discards],
        "plays": [_card_record(played) for played in hand.tricks.plays],
        "ended_by": hand.ended_by,
        "points": list(line.result.points),
        **(
            {"piles": [[list(map(str, pile)) for pile in piles] for piles in hand.deal.piles]}
            if hand.deal.piles
            else {}
        ),
        **(
            {"call": hand.tricks.called and hand.tricks.called.card.value}
            if hand.rules.variant.calls_partner
            else {}
        ),
        **({"partner_discards": list(map(str, hand.partner_discards))} if hand.partner_discards else {}),
        **_without_nones(
            discarded_by=hand.discarded_by,
            partner_discarded_by=hand.partner_discarded_by,
            joker_suit=hand.tricks.joker_suit,
            claimer=hand.claimer,
        ),
    }


def _card_record(played: Played) -> Json:
    plain = {"seat": played.seat, "card": str(played.card)}
    return (
        plain | _without_nones(suit=played.suit, by=played.by)
        if played.suit or played.by is not None
        else plain
    )


def _without_nones(**fields: str | int | None) -> Json:
    return {
        name: str(value) if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None
    }


def _read_start(document: Json, rules: Rules) -> BySide:
    if "start" not in document:
        return ()
    start = field(document, "start", list)
    if len(start) != len(rules.sides) or any(type(score) is not int for score in start):
        raise InvalidRecord(m.record.bad_start())
    return tuple(start)


def read_deal(hand: Any) -> Deal:
    dealt = tuple(read_cards(cards, "hands") for cards in field(hand, "hands", list))
    return Deal(field(hand, "dealer", int), dealt, read_cards(hand.get("kitty"), "kitty"), _read_piles(hand))


def _read_piles(hand: Json) -> tuple[tuple[Pile, ...], ...]:
    def pile(given: Any) -> Pile:
        if len(pair := read_cards(given, "piles")) != 2:
            raise InvalidRecord(m.record.bad_pile())
        return Pile(*pair)

    by_seat = field(hand, "piles", list) if "piles" in hand else []
    if not all(isinstance(piles, list) for piles in by_seat):
        raise InvalidRecord(m.record.bad_piles())
    return tuple(tuple(map(pile, piles)) for piles in by_seat)


def _replay_moves(game: Game, hand: Any) -> Game:
    game = game.deal(read_deal(hand))
    for number, call in enumerate(field(hand, "bids", list), 1):
        with errors_at(m.record.bid(number=number)):
            game = _replay_move(game, call, Bid.parse(field(call, "bid", str)))
    if discards := read_cards(hand.get("discards"), "discards"):
        with errors_at(m.record.discard()):
            discard = Discard(
                discards, optional(hand, "joker_suit", Suit.parse), optional(hand, "call", Card.parse)
            )
            game = game.apply(discard, by=optional(hand, "discarded_by", str))
    if "partner_discards" in hand:
        with errors_at(m.record.partner_discard()):
            discard = Discard(read_cards(hand["partner_discards"], "partner_discards"))
            game = game.apply(discard, by=optional(hand, "partner_discarded_by", str))
    for number, played in enumerate(field(hand, "plays", list), 1):
        with errors_at(m.record.card(number=number)):
            game = _replay_move(
                game,
                played,
                Play(Card.parse(field(played, "card", str)), optional(played, "suit", Suit.parse)),
            )
    if hand.get("ended_by") == "claim":
        game = game.claim(field(hand, "claimer", int))
    return game


def _check_result(game: Game, hand: Json) -> None:
    if game.hand and game.hand.ended_by:
        _check_recorded(hand, ended_by=game.hand.ended_by, points=list(game.sheet[-1].result.points))
    else:
        _check_recorded(hand, points=list(game.rules.variant.zeros))


def _replay_move(game: Game, made: Json, move: Move) -> Game:
    after = game.apply(move, by=optional(made, "by", str))
    _check_recorded(made, seat=game.to_act)
    return after


def _check_recorded(recorded: Json, **replayed: object) -> None:
    for name, value in replayed.items():
        if recorded.get(name) != value:
            raise InvalidRecord(
                m.record.not_as_played(field=name, recorded=quoted(recorded.get(name)), played=quoted(value))
            )
