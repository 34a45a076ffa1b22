"""The coach: what each move cost, judged on what its player could know."""

from random import Random

from ...bids import Bid
from ...deal import Deal
from ...hand import Hand
from ...knowledge import Knowledge
from ...records.json_fields import Json
from ...records.record import stored_hand
from ...records.review import COACH, HandReview, hands_before, is_for_points
from ...rules import Rules
from ..expert import Expert
from .grading import grade
from .open_cards import with_open_cards


def warm_up() -> None:
    """Compile the search and the solver, or load them from Numba's cache."""
    Expert.warm_up()
    hand = Hand.dealt(Deal.shuffled(Random(0)), Rules(all_pass="no_trumps"))
    for _ in range(4):
        hand = hand.apply(Bid.PASS)
    with_open_cards(hand, (0, 0), 0)


def review_hand(record: Json, number: int) -> HandReview:
    """Review one hand of a stored record, counting from 1. It comes out the same every time."""
    played, result = stored_hand(record, number)
    earlier, for_points = hands_before(record, number), is_for_points(record)
    hand, decisions = Hand.dealt(played.deal, played.rules), []
    for step, (seat, move, _) in enumerate(played.moves, 1):
        known = Knowledge.of(hand, seat, result.before, earlier)
        decisions.append(grade(known, move, number, step, for_points))
        hand = hand.apply(move)
    return {
        "hand": number,
        "coach": COACH,
        "decisions": decisions,
        "open_cards": with_open_cards(played, result.before, earlier),
    }
