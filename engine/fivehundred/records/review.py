"""The JSON shapes of the coach's review of a game. `bots.coach` fills them in."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..bids import Bid
from ..cards import Card, Suit
from ..moves import Discard, Move
from .json_fields import Json
from .record import mover_name, movers

# Stored reviews of an older version are made again.
VERSION = 1
_COSTLIEST = 3

Grade = Literal["forced", "sound", "mistake", "blunder"]


class MoveMade(TypedDict):
    """A move as JSON, with one of `bid`, `cards` (a discard) and `card`. `suit` is one given to the joker."""

    label: str
    bid: NotRequired[Bid]
    cards: NotRequired[list[Card]]
    card: NotRequired[Card]
    suit: NotRequired[Suit]
    call: NotRequired[Card]


class Decision(TypedDict):
    """The coach's verdict on one move.

    `step` counts the hand's moves from 1. `noise` is the margin of error of `cost`, in points. `name` is
    whoever made the move. `gather` adds it, so that a stored review never holds a name.
    """

    hand: int
    step: int
    seat: int
    move: MoveMade
    grade: Grade
    cost: int
    noise: int
    deals: int
    reason: str
    better: NotRequired[MoveMade]
    name: NotRequired[str]


class OpenCards(TypedDict):
    """How the hand ends if, from the first lead, everyone sees every card and plays perfectly."""

    points: tuple[int, ...]
    summary: str


class HandReview(TypedDict):
    hand: int
    decisions: list[Decision]
    open_cards: OpenCards | None


class Review(TypedDict):
    """A game's review.

    `course` has the scores after each hand. `lost` is what the own mistakes of each seat's first player cost.
    """

    done: int
    total: int
    costliest: list[Decision]
    lost: list[int]
    course: list[tuple[int, ...]]
    hands: list[HandReview]


def move_made(move: Move) -> MoveMade:
    if isinstance(move, Bid):
        return {"label": move.label, "bid": move}
    if isinstance(move, Discard):
        made: MoveMade = {"label": " ".join(card.label for card in move.cards), "cards": list(move.cards)}
        suit = move.joker_suit
        if move.call:
            made["call"] = move.call
            made["label"] += f", calling the {move.call.label}"
    else:
        made, suit = {"label": move.card.label, "card": move.card}, move.suit
    if suit:
        made["suit"] = suit
        made["label"] += f" ({'joker ' * isinstance(move, Discard)}in {suit.label})"
    return made


def gather(record: Json, hands: Sequence[HandReview]) -> Review:
    """Combine the hands' reviews that are done so far into the game's."""
    named: list[HandReview] = []
    lost = [0] * record["rules"].get("players", 4)
    for review in sorted(hands, key=lambda review: review["hand"]):
        made_by = movers(record["hands"][review["hand"] - 1])
        decisions: list[Decision] = []
        for decision in review["decisions"]:
            seat, by = made_by[decision["step"] - 1]
            decisions.append({**decision, "name": mover_name(record, seat, by)})
            if "better" in decision and by is None:
                lost[seat] += decision["cost"]
        named.append({**review, "decisions": decisions})
    mistakes = [decision for review in named for decision in review["decisions"] if "better" in decision]
    course = [tuple(0 for _ in record["scores"])]
    for hand in record["hands"]:
        course.append(tuple(map(sum, zip(course[-1], hand["points"], strict=True))))
    return {
        "done": len(hands),
        "total": len(record["hands"]),
        "costliest": sorted(mistakes, key=lambda decision: -decision["cost"])[:_COSTLIEST],
        "lost": lost,
        "course": course[1:],
        "hands": named,
    }
