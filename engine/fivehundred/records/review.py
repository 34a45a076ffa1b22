"""The JSON shapes of the coach's review of a game. `bots.coach` fills them in.

Its words are messages, or the English of a review that an earlier release stored.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from fivehundred_words import Message, Said, Text, joined, m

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
# How many times its noise a loss must be to make a headline.
_CLEAR = 1.5

Grade = Literal["forced", "sound", "mistake", "blunder"]
Shown = Literal["always", "after_a_slip", "against_bots"]


class MoveMade(TypedDict):
    """A move as JSON, with one of `bid`, `cards` (a discard) and `card`. `suit` is one given to the joker."""

    label: Said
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
    whoever made the move. `gather` adds it, and the names in `reason`, so that a stored review holds none.
    A mistake has `better`, whose `reason` it gives, and `as_good`: the other moves that did as well, which
    the first release did not keep. It is graded by its `win_chance`, and may cost no points. Without one, it
    was graded by `cost`.
    """

    hand: int
    step: int
    seat: int
    move: MoveMade
    grade: Grade
    cost: int
    noise: int
    deals: int
    reason: Said
    better: NotRequired[MoveMade]
    as_good: NotRequired[list[MoveMade]]
    win_chance: NotRequired[WinChance]
    name: NotRequired[Said]
    # A mistake in words, and the cards that its player saw, which the server adds for the screens.
    verdict: NotRequired[Said]
    seen: NotRequired[Said]


class OpenCards(TypedDict):
    """How the hand ends if, from the first lead, everyone sees every card and plays perfectly."""

    points: tuple[int, ...]
    summary: Said


class Chance(TypedDict):
    """A moment at which a failed contract could be made. `line` makes it, from the move `step` on.

    It is `at` a card or a discard that was made, or at the `end` of a hand that was claimed or conceded. It
    is `shown` to make against any defence: `always`, or `after_a_slip` if at the first lead it could be
    beaten. Where the solver cannot play, it is shown only `against_bots`.
    """

    at: Literal["card", "discard", "end"]
    step: int
    trick: int
    shown: Shown
    line: list[MoveMade]


class Story(TypedDict):
    """Why a contract failed, in hindsight. It is no grade.

    The contract was bid at the move `step`, and `made` on so many `deals` that fit what its bidder then knew.
    One that was `lost` has a `chance`, and so may the others. If the hand was `solved` and has none,
    no play of the cards makes it against the best defence.
    """

    kind: Literal["overbid", "unlucky", "lost"]
    step: int
    made: int
    deals: int
    solved: bool
    chance: NotRequired[Chance]


class ToldStory(TypedDict):
    """A story in words. `blame` gives the grade of the move `step`, which `headline` is about.

    `line_from` is the first move of the line that makes it, if there is one.
    """

    hand: int
    step: int
    headline: Said
    text: Said
    blame: NotRequired[Said]
    line_from: NotRequired[int]


class HandReview(TypedDict):
    """`coach` is the version of the grading. Version 1, which went by points alone, did not write it.

    An `early` one is a first look, with only some of one player's `decisions`. The whole keeps its verdicts.
    """

    hand: int
    coach: NotRequired[int]
    early: NotRequired[bool]
    decisions: list[Decision]
    open_cards: OpenCards | None
    story: NotRequired[Story]
    told: NotRequired[ToldStory]  # The server adds it for the screens.


class Review(TypedDict):
    """A game's review.

    `course` has the scores after each hand. `lost` is what the own mistakes of each seat's first player cost.
    `failed` numbers the hands that were set aside unreviewed. They count as `done` until asked for again.
    `outdated` numbers those whose review is an older coach's, which asking again replaces.
    An `early` hand is not `done`.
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
    parts: Json
    if isinstance(move, Bid):
        parts = {"bid": move}
    elif isinstance(move, Discard):
        parts = {"cards": list(move.cards), "call": move.call, "suit": move.joker_suit}
    else:
        parts = {"card": move.card, "suit": move.suit}
    return _labelled({name: part for name, part in parts.items() if part})


def _labelled(move: Any) -> MoveMade:
    if "bid" in move:
        label = m.form.short(value=move["bid"])
    elif "cards" in move:
        cards = joined((m.coach.card(card=card) for card in move["cards"]), "list.spaced", "list.spaced")
        label = m.coach.discard(cards=cards, call=move.get("call"), suit=move.get("suit"))
    else:
        label = m.coach.card(card=move["card"])
        label = m.coach.joker_led(card=label, suit=move["suit"]) if "suit" in move else label
    made: MoveMade = move | {"label": label}
    return made


def to_stored(review: HandReview) -> Json:
    """As JSON, with messages in place of words. A move's label is left out, since the move gives it."""

    def stored(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: stored(part) for name, part in value.items() if name != "label"}
        if isinstance(value, list):
            return list(map(stored, value))
        return value.to_json() if isinstance(value, Message) else value

    found: Json = stored(review)
    return found


def from_stored(stored: Json) -> HandReview:
    """Read what `to_stored` or an earlier release wrote."""

    def read(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(read, value))
        if not isinstance(value, dict):
            return value
        if "$" in value:
            return Message.from_json(value)
        if value.keys() & {"bid", "cards", "card"}:
            return _labelled(value)
        return {name: read(part) for name, part in value.items()}

    review: HandReview = read(stored)
    return review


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


def is_clear(loss: float, noise: float) -> bool:
    return loss > 0 and loss >= _CLEAR * noise


def is_headline(decision: Decision) -> bool:
    """Whether it is a mistake that is well above its noise, in the measure that graded it."""
    if "better" not in decision:
        return False
    if chance := decision.get("win_chance"):
        return is_clear(chance["better"] - chance["made"], chance["noise"])
    return is_clear(decision["cost"], decision["noise"])


def costliest_first(decisions: Iterable[Decision]) -> list[Decision]:
    """The headlines among them, by the chance of winning that each lost, and then by its points."""

    def size(mistake: Decision) -> tuple[float, int]:
        chance = mistake.get("win_chance")
        return chance["better"] - chance["made"] if chance else 0, mistake["cost"]

    return sorted(filter(is_headline, decisions), key=size, reverse=True)


def own_steps(record: Json, number: int, user: str) -> set[int]:
    """The moves of a hand that a user made themselves, and no stand-in or substitute in their seat."""
    made_by = (by or record["players"][seat]["id"] for seat, by in movers(record["hands"][number - 1]))
    return {step for step, mover in enumerate(made_by, 1) if mover == user}


def own_decisions(record: Json, review: HandReview, user: str) -> list[Decision]:
    steps = own_steps(record, review["hand"], user)
    return [decision for decision in review["decisions"] if decision["step"] in steps]


def gather(record: Json, hands: Sequence[HandReview], failed: Sequence[int] = ()) -> Review:
    """Combine the hands' reviews that are done so far into the game's."""
    named: list[HandReview] = []
    holders = holder_names(record)
    lost = [0] * record["rules"].get("players", 4)
    for review in sorted(hands, key=lambda review: review["hand"]):
        made_by = movers(record["hands"][review["hand"] - 1])
        decisions: list[Decision] = []
        for decision in review["decisions"]:
            seat, by = made_by[decision["step"] - 1]
            told: Decision = {**decision, "name": mover_name(record, seat, by)}
            if isinstance(reason := decision.get("reason"), Message):
                told["reason"] = reason.naming(holders[review["hand"] - 1])
            decisions.append(told)
            if "better" in decision and by is None:
                lost[seat] += decision["cost"]
        named.append({**review, "decisions": decisions})
    return {
        "done": sum("early" not in review for review in hands) + len(failed),
        "failed": sorted(failed),
        "outdated": [review["hand"] for review in named if is_outdated(review)],
        "total": len(record["hands"]),
        "costliest": costliest_first(each for review in named for each in review["decisions"])[:_COSTLIEST],
        "lost": lost,
        "course": course_of(record)[1:],
        "hands": named,
    }


def holder_names(record: Json) -> list[list[Text]]:
    """For each hand, the name of whoever last had each seat by its end. A stand-in does not have the seat."""
    latest: list[str | None] = [None] * record["rules"].get("players", 4)
    found: list[list[Text]] = []
    for hand in record["hands"]:
        for seat, by in movers(hand):
            if by != "bot":
                latest[seat] = by
        found.append([mover_name(record, seat, by) for seat, by in enumerate(latest)])
    return found
