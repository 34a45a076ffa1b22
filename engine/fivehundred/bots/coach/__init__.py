"""The coach: what each move cost, judged on what its player could know."""

from random import Random

from ...hand import Hand
from ...knowledge import Knowledge
from ...records.json_fields import Json
from ...records.record import one_hand
from ...records.review import HandReview
from .grading import grade, with_open_cards
from .simulation import Imagination
from .study import Study

# In moves imagined, not in seconds, so that a review comes out the same every time.
_EFFORT = 85_000


def review_hand(record: Json, number: int) -> HandReview:
    """Review one hand of a sound record, counting from 1."""
    played, result = one_hand(record, number)
    before = (result.scores[0] - result.points[0], result.scores[1] - result.points[1])
    earlier = sum(hand["ended_by"] in ("play", "claim") for hand in record["hands"][: number - 1])
    imagination, hand, studies = Imagination(), Hand.dealt(played.deal, played.rules), []
    for step, (seat, move, _) in enumerate(played.moves):
        studies.append(Study(Knowledge.of(hand, seat, before, earlier), move, Random(step)))
        hand = hand.apply(move)
    while imagination.effort < _EFFORT and (open_ := [study for study in studies if not study.settled]):
        max(open_, key=lambda study: study.urgency).go_on(imagination)
    return {
        "hand": number,
        "decisions": [grade(study, number, step) for step, study in enumerate(studies, 1)],
        "open_cards": with_open_cards(played, before, earlier, imagination),
    }
