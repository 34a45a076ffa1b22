"""The coach: what each move cost, judged on what its player could know."""

from collections.abc import Iterator, Sequence
from random import Random

from ...bids import Bid
from ...deal import Deal
from ...hand import Hand
from ...knowledge import Knowledge
from ...moves import Move
from ...records.json_fields import Json
from ...records.record import stored_hand
from ...records.review import COACH, Decision, HandReview, hands_before, is_for_points, own_steps
from ...rules import Rules
from ..expert import Expert
from .grading import grade, is_trusted
from .open_cards import with_open_cards
from .story import story_of


def warm_up() -> None:
    """Compile the search and the solver, or load them from Numba's cache."""
    Expert.warm_up()
    hand = Hand.dealt(Deal.shuffled(Random(0)), Rules(all_pass="no_trumps"))
    for _ in range(4):
        hand = hand.apply(Bid.PASS)
    with_open_cards(hand, (0, 0), 0)


def first_look(record: Json, number: int, user: str) -> HandReview:
    """A user's own moves in one hand, but for those that the policy would have made too."""
    own, for_points = own_steps(record, number, user), is_for_points(record)
    decisions = [
        grade(known, move, number, step, for_points)
        for step, known, move in _turns(record, number)
        if step in own and not is_trusted(known, move)
    ]
    return {"hand": number, "coach": COACH, "early": True, "decisions": decisions, "open_cards": None}


def review_hand(record: Json, number: int, judged: Sequence[Decision] = ()) -> HandReview:
    """Review one hand of a stored record, counting from 1. It comes out the same every time.

    So what a first look has `judged` is not judged again.
    """
    played, result = scored = stored_hand(record, number)
    earlier, for_points = hands_before(record, number), is_for_points(record)
    ready = {decision["step"]: decision for decision in judged}
    decisions = [
        ready.get(step) or grade(known, move, number, step, for_points)
        for step, known, move in _turns(record, number)
    ]
    review: HandReview = {
        "hand": number,
        "coach": COACH,
        "decisions": decisions,
        "open_cards": with_open_cards(played, result.before, earlier),
    }
    if story := story_of(scored, earlier):
        review["story"] = story
    return review


def _turns(record: Json, number: int) -> Iterator[tuple[int, Knowledge, Move]]:
    """Each of a hand's moves, with its step and what its player knew."""
    played, result = stored_hand(record, number)
    hand, earlier = Hand.dealt(played.deal, played.rules), hands_before(record, number)
    for step, (seat, move, _) in enumerate(played.moves, 1):
        yield step, Knowledge.of(hand, seat, result.before, earlier), move
        hand = hand.apply(move)
