"""The JSON shapes of the coach's review of a game. `bots.coach` fills them in."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from ..bids import Bid
from ..cards import Card, Suit
from ..game import counts_as_played
from ..moves import Discard, Move, Play
from ..rules import Rules
from .json_fields import Json
from .record import course_of, mover_name, movers

# Of the stored shape. Reviews of another version are not read.
VERSION = 1
# Of the grading. An older coach's review is shown until it is asked for again, and is then replaced.
COACH = 2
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


class WinChance(TypedDict):
    """The side's chance of winning the game, from 0 to 1, after the `better` move and after the one `made`.

    `noise` is the margin of error of their difference.
    """

    better: float
    made: float
    noise: float


class Decision(TypedDict):
    """The coach's verdict on one move.

    `step` counts the hand's moves from 1. `noise` is the margin of error of `cost`, in points. `name` is
    whoever made the move. `gather` adds it, so that a stored review never holds a name. A mistake has
    `better`, and `as_good`: the other moves that did as well, which the first release did not keep.
    It is graded by its `win_chance`, and may cost no points. Without one, it was graded by `cost`.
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
    as_good: NotRequired[list[MoveMade]]
    win_chance: NotRequired[WinChance]
    name: NotRequired[str]


class OpenCards(TypedDict):
    """How the hand ends if, from the first lead, everyone sees every card and plays perfectly."""

    points: tuple[int, ...]
    summary: str


class HandReview(TypedDict):
    """`coach` is the version of the grading. Version 1, which went by points alone, did not write it."""

    hand: int
    coach: NotRequired[int]
    decisions: list[Decision]
    open_cards: OpenCards | None


class Review(TypedDict):
    """A game's review.

    `course` has the scores after each hand. `lost` is what the own mistakes of each seat's first player cost.
    `failed` numbers the hands that were set aside unreviewed. They count as `done` until asked for again.
    `outdated` numbers those whose review is an older coach's, which asking again replaces.
    """

    done: int
    total: int
    failed: list[int]
    outdated: list[int]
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


def read_move(made: MoveMade) -> Move:
    """The move that a trusted `move_made` was made of."""
    suit = Suit(made["suit"]) if "suit" in made else None
    if "bid" in made:
        return Bid(made["bid"])
    if "cards" in made:
        return Discard(tuple(map(Card, made["cards"])), suit, Card(made["call"]) if "call" in made else None)
    return Play(Card(made["card"]), suit)


def hands_before(record: Json, number: int) -> int:
    """How many of `rules.hands` had gone before a hand."""
    rules = Rules.from_dict(record["rules"])
    return sum(counts_as_played(rules, hand["ended_by"]) for hand in record["hands"][: number - 1])


def is_outdated(review: HandReview) -> bool:
    return review.get("coach", 1) < COACH


def is_for_points(record: Json) -> bool:
    """Whether each hand's points are what count, and not who wins the game."""
    return record["rules"].get("target") == "none" and bool(
        record.keys() & {"daily", "tournament", "practice"}
    )


def costliest_first(decisions: Iterable[Decision]) -> list[Decision]:
    """The mistakes among them, by the chance of winning that each lost, and then by its points."""

    def size(mistake: Decision) -> tuple[float, int]:
        chance = mistake.get("win_chance")
        return chance["better"] - chance["made"] if chance else 0, mistake["cost"]

    return sorted((each for each in decisions if "better" in each), key=size, reverse=True)


def own_decisions(record: Json, review: HandReview, user: str) -> list[Decision]:
    """Those that a user made themselves, and that no stand-in or substitute made in their seat."""
    made_by = [
        by or record["players"][seat]["id"] for seat, by in movers(record["hands"][review["hand"] - 1])
    ]
    return [decision for decision in review["decisions"] if made_by[decision["step"] - 1] == user]


def gather(record: Json, hands: Sequence[HandReview], failed: Sequence[int] = ()) -> Review:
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
    return {
        "done": len(hands) + len(failed),
        "failed": sorted(failed),
        "outdated": [review["hand"] for review in named if is_outdated(review)],
        "total": len(record["hands"]),
        "costliest": costliest_first(each for review in named for each in review["decisions"])[:_COSTLIEST],
        "lost": lost,
        "course": course_of(record)[1:],
        "hands": named,
    }
