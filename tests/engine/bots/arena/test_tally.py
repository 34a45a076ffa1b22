from random import Random

import pytest

from fivehundred.bots.arena.games import GameResult, SideStats
from fivehundred.bots.arena.tally import Tally


def figures(games):
    """Each game is what the first side won, its lead and the number of hands."""
    tally = Tally()
    for number, (won, lead, hands) in reversed(list(enumerate(games))):
        tally.add(GameResult(number, won, lead, hands, 1, True, (SideStats(), SideStats())))
    return tally.figures(["a", "b"])


def test_a_tie_is_half_a_win():
    found = figures([(1, 500, 4), (0.5, 0, 6), (0, -200, 5), (1, 100, 5)])
    assert (found["wins"], found["ties"], found["losses"], found["win_rate"]) == (2, 1, 1, 0.625)
    assert (found["points_per_hand"], found["passed_out_rate"]) == (20, 0.2)


def test_luck_that_a_pair_shares_does_not_widen_the_intervals():
    win, loss = (1, 500, 5), (0, -500, 5)
    split, swept = figures([win, loss] * 100), figures([win, win, loss, loss] * 50)
    assert split["points_per_hand_interval"] == [0, 0]
    assert split["win_rate_interval"] == pytest.approx([0.48, 0.52], abs=0.002)
    assert swept["win_rate_interval"] == pytest.approx([0.404, 0.596], abs=0.002)


def test_one_pair_proves_little():
    found = figures([(1, 500, 5)] * 2)
    assert found["win_rate_interval"][0] < 0.5
    assert found["points_per_hand_interval"] is None


def test_the_intervals_hold_the_truth_about_nineteen_times_in_twenty():
    random, covered = Random(1), {"win_rate_interval": 0, "points_per_hand_interval": 0}
    for _ in range(400):
        wins = [random.random() < 0.7 for _ in range(80)]
        found = figures([(won, 500 if won else -500, random.randint(2, 8)) for won in wins])
        for name, truth in zip(covered, (0.7, 40), strict=True):
            covered[name] += found[name][0] <= truth <= found[name][1]
    assert all(368 <= count <= 396 for count in covered.values()), covered
