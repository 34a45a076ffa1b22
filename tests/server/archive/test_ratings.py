"""What must be true of ratings, for every number of players."""

from random import Random

import pytest

from fivehundred import Rules
from fivehundred_server.archive.ratings import Skill, new_skills, shown

VARIANTS = ["players=2", "players=3", "players=4", "players=5", "players=6", "players=6, teams=3"]


def ending(sides, scores, leavers=()):
    winners = [side for side, score in enumerate(scores) if score == max(scores)]
    return {
        "sides": sides,
        "scores": scores,
        "winner": winners[0],
        "winners": winners,
        "outcome": "won",
        "leavers": leavers,
    }


def gains(record, before):
    return {seat: skill.mu - before[seat].mu for seat, skill in new_skills(record, before).items()}


def games(variant):
    random, sides = Random(variant), Rules.parse(variant).sides
    for _ in range(40):
        skills = [Skill(random.uniform(5, 45), random.uniform(1, 8.4)) for seats in sides for _ in seats]
        yield sides, [random.choice([-440, 0, 20, 30]) for _ in sides], skills


def test_joint_winners_gain_more_than_the_third_and_walking_out_costs_last_place():
    sides, equals = Rules(players=5).sides, [Skill()] * 5
    after = new_skills(ending(sides, [30, 30, 20, 0, -440]), equals)
    assert [shown(after[seat].mu) - 1500 for seat in range(5)] == [45, 45, 14, -19, -86]
    assert shown(new_skills(ending(sides, [30, 30, 20, 0, -440], [0]), equals)[0].mu) - 1500 == -86


@pytest.mark.parametrize("variant", VARIANTS)
def test_among_equals_a_better_place_never_gains_less(variant):
    for sides, scores, skills in games(variant):
        gained = gains(ending(sides, scores), [skills[0]] * len(skills))
        by_score = sorted(
            (score, round(gained[seat], 9))
            for seats, score in zip(sides, scores, strict=True)
            for seat in seats
        )
        assert [gain for _, gain in by_score] == sorted(gain for _, gain in by_score)
        assert len(set(by_score)) == len(set(scores))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_win_never_lowers_a_rating(variant):
    for sides, scores, skills in games(variant):
        record = ending(sides, scores)
        gained = gains(record, skills)
        assert min(gained[seat] for side in record["winners"] for seat in sides[side]) >= 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_leaving_costs_at_least_last_place(variant):
    for sides, scores, skills in games(variant):
        last = gains(ending(sides, [-500, *scores[1:]]), skills)[0]
        assert gains(ending(sides, scores, leavers=[0]), skills)[0] <= last + 1e-9 < 0
