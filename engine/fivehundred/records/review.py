"""The JSON shapes of the coach's review of a game. `bots.coach` fills them in."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..bids import Bid
from ..cards import Card, Suit
from ..moves import Discard, Move
from ..seats import SEATS
from .json_fields import Json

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


class Decision(TypedDict):
    """The coach's verdict on one move.

    `step` counts the hand's moves from 1. `noise` is the margin of error of `cost`, in points.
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


class OpenCards(TypedDict):
    """How the hand ends if, from the first lead, everyone sees every card and plays perfectly."""

    points: tuple[int, int]
    summary: str


class HandReview(TypedDict):
    hand: int
    decisions: list[Decision]
    open_cards: OpenCards | None


class Review(TypedDict):
    """A game's review. `course` has the scores after each hand, and `lost` what each seat's mistakes cost."""

    done: int
    total: int
    costliest: list[Decision]
    lost: list[int]
    course: list[tuple[int, int]]
    hands: list[HandReview]


def move_made(move: Move) -> MoveMade:
    if isinstance(move, Bid):
        return {"label": move.label, "bid": move}
    if isinstance(move, Discard):
        made: MoveMade = {"label": " ".join(card.label for card in move.cards), "cards": list(move.cards)}
        suit = move.joker_suit
    else:
        made, suit = {"label": move.card.label, "card": move.card}, move.suit
    if suit:
        made["suit"] = suit
        made["label"] += f" ({'joker ' * isinstance(move, Discard)}in {suit.label})"
    return made


def gather(record: Json, hands: Sequence[HandReview]) -> Review:
    """Combine the hands' reviews that are done so far into the game's."""
    mistakes = [decision for hand in hands for decision in hand["decisions"] if "better" in decision]
    course = [(0, 0)]
    for hand in record["hands"]:
        course.append((course[-1][0] + hand["points"][0], course[-1][1] + hand["points"][1]))
    return {
        "done": len(hands),
        "total": len(record["hands"]),
        "costliest": sorted(mistakes, key=lambda decision: -decision["cost"])[:_COSTLIEST],
        "lost": [sum(each["cost"] for each in mistakes if each["seat"] == seat) for seat in SEATS],
        "course": course[1:],
        "hands": sorted(hands, key=lambda hand: hand["hand"]),
    }
