from itertools import product

import numpy as np
import pytest

from bench.win_chance import RULES, by_expert, by_steady
from fivehundred import Rules
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.search.win_chance import chances_before


def chances(rules, *scores, played=0):
    """The first side's, at each of the scores."""
    return chances_before(np.array([before_the_deal(rules, each, played, 0) for each in scores]))[:, 0]


@pytest.mark.parametrize("rules", ["classic", "target=none,hands=4", "players=3,target=1000,hands=6"])
def test_it_is_as_likely_as_it_says_in_games_played_out(rules):
    assert by_expert(Rules.parse(rules), games=800, seed=1).error() < 0.04


def test_it_holds_for_games_that_steady_plays_in_the_engine():
    assert by_steady(Rules(), games=150, seed=1).error() < 0.07


@pytest.mark.parametrize("rules", RULES)
def test_more_points_never_lower_the_chance(rules):
    rules = Rules.parse(rules)
    for others in product((-300, 0, 250, 490), repeat=min(2, len(rules.sides) - 1)):
        found = chances(rules, *((own, *others) for own in range(-490, 500, 10)))
        assert np.diff(found).min() > -1e-6 and found[-1] > found[0] + 0.1


def test_it_knows_how_the_game_ends():
    def at(rules, *score, played=0):
        return chances(Rules.parse(rules), score, played=played)[0]

    assert at("classic", 0, 0) == pytest.approx(0.5, abs=0.02)
    assert at("players=5", 0, 0, 0, 0, 0) == pytest.approx(0.2, abs=0.02)
    assert at("classic", 490, 0) > at("win=contract", 490, 0) + 0.1
    assert at("classic", 490, 0) > at("target=1000", 490, 0) + 0.1
    assert at("target=none,hands=8", 300, 0, played=7) > at("target=none,hands=8", 300, 0) + 0.1
