from fivehundred_cli.words.language import t
from fivehundred_cli.words.review import ComingReview

OWN = {"hand": 2, "step": 1, "better": {}, "verdict": "A blunder.", "reason": "Ten tricks."}
FIRST, SECOND = ({"hand": n, "decisions": [OWN] * (n == 2), "open_cards": None} for n in (1, 2))
EARLY = {"early": True}


def titles(coming, *hands):
    done, costliest = sum("early" not in hand for hand in hands), [OWN] * (len(hands) == 2)
    review = {"done": done, "total": 2, "failed": [], "hands": hands, "costliest": costliest}
    return [title for title, lines in coming.news(review) if lines]


def test_a_review_is_told_once_as_it_comes_with_the_askers_own_mistakes_first():
    coming, (one, two) = ComingReview(str), (t.replay.hand_number(hand=n) for n in (1, 2))
    assert titles(coming, FIRST | EARLY) == []
    assert titles(coming, FIRST | EARLY, SECOND | EARLY) == [t.review.so_far()]
    assert titles(coming, FIRST, SECOND | EARLY) == [one]
    assert titles(coming, FIRST, SECOND) == [two, t.review.costliest()]
    assert titles(coming, FIRST, SECOND) == []
    assert titles(ComingReview(str), FIRST, SECOND) == [t.review.costliest(), one, two]
