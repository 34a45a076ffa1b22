"""The coach: what each move cost, judged on what its player could know."""

from random import Random

from ...hand import Hand
from ...knowledge import Knowledge
from ...records.json_fields import Json
from ...records.record import stored_hand
from ...records.review import HandReview
from .grading import grade, with_open_cards
from .simulation import Simulator
from .study import Study

# In moves simulated, not in seconds, so that a review comes out the same every time.
_EFFORT = 85_000


def review_hand(record: Json, number: int) -> HandReview:
    """Review one hand of a stored record, counting from 1."""
    played, result = stored_hand(record, number)
    before = result.before
    earlier = sum(hand["ended_by"] in ("play", "claim") for hand in record["hands"][: number - 1])
    simulator, hand, studies = Simulator(), Hand.dealt(played.deal, played.rules), []
    for step, (seat, move, _) in enumerate(played.moves):
        studies.append(Study(Knowledge.of(hand, seat, before, earlier), move, Random(step)))
        hand = hand.apply(move)
    while simulator.effort < _EFFORT and (open_ := [study for study in studies if not study.settled]):
        max(open_, key=lambda study: study.urgency).sample_more(simulator)
    return {
        "hand": number,
        "decisions": [grade(study, number, step) for step, study in enumerate(studies, 1)],
        "open_cards": with_open_cards(played, before, earlier, simulator),
    }
