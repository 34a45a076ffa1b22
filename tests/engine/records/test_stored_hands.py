"""A stored result is believed, as it must be once the scoring has been corrected."""

from random import Random

import pytest

from fivehundred import InvalidRecord, Rules, replay, to_record
from fivehundred.bots import coach
from fivehundred.records.record import stored_hand
from fivehundred.records.review import gather
from fivehundred.rulebook import explain
from fivehundred.scoring import Result
from fivehundred_words import m
from tests.engine.positions import EAST, NORTH, auction, playing, random_game, random_rules, refused


def scored_differently(**options):
    """Today the first hand would win the game for North. It was given 90, and East won with the second."""
    first, second = (to_record(playing("10H", Rules(**options)).claim(seat)) for seat in (NORTH, EAST))
    first["hands"][0]["points"], second["hands"][0]["points"] = [90, 0], [-500, 600]
    return first | {
        "hands": first["hands"] + second["hands"],
        "scores": [-410, 600],
        "winner": 1,
        "winners": [1],
    }


@pytest.mark.parametrize("seed", range(20))
def test_where_the_scoring_agrees_a_stored_hand_is_the_line_of_the_sheet(seed):
    *_, game = random_game(Random(seed), random_rules(Random(seed)))
    record = to_record(game)
    assert tuple(stored_hand(record, n) for n in range(1, len(game.sheet) + 1)) == game.sheet


@pytest.mark.parametrize(
    "game", [playing("7H").concede(0), playing("7H").abandon(), auction("PASS PASS PASS PASS").concede(1)]
)
def test_a_game_that_was_given_up_ends_as_it_did(game):
    assert stored_hand(to_record(game), 1) == game.sheet[0]


def test_the_points_scores_and_outcome_are_the_records_own():
    record = scored_differently()
    assert stored_hand(record, 1).result == Result((90, 0), (90, 0))
    assert stored_hand(record, 2).result == Result((-500, 600), (-410, 600), "won", (1,))
    fault = m.record.not_as_played(field="points", recorded="[90, 0]", played="[500, 0]")
    with refused(m.list.labelled(first=m.record.hand(number=1), last=fault), InvalidRecord):
        replay(record)


def test_no_rule_is_quoted_for_points_that_it_does_not_give():
    record = scored_differently()
    assert explain(stored_hand(record, 1)) == (
        m.scoring.as_scored(),
        m.scoring.tricks(tricks=0, each=10, cap=None),
    )
    lost = m.scoring.contract(bid="10H", made=False, tricks=0, slam=None, shared=False)
    assert explain(stored_hand(record, 2)) == (lost, m.scoring.as_scored())


@pytest.mark.parametrize("options", [{}, {"hands": 1}])
def test_the_coach_reviews_a_hand_that_today_would_never_have_been_dealt(options, monkeypatch):
    monkeypatch.setattr(coach.grading, "_SAMPLES", 16)
    record = scored_differently(**options)
    review = gather(record, [coach.review_hand(record, 2)])
    assert [each["step"] for each in review["hands"][0]["decisions"]] == [1, 2, 3, 4, 5]
    assert review["course"] == [(90, 0), (-410, 600)]
