import pytest

from fivehundred import Bid, Contract, Rules
from fivehundred.scoring import Tally, score


def scored(bid, tricks, before=(0, 0), number=1, **options):
    """North's team bid `bid`, or nobody did, and it took `tricks`."""
    contract = Contract(0, Bid(bid)) if bid else None
    return score(Rules.of(**options), Tally(contract, (tricks, 10 - tricks)), before, number - 1)


def ending(*hand, **options):
    result = scored(*hand, **options)
    return (*result.scores, result.winner)


def test_the_table_of_values():
    assert [[Bid(f"{n}{suit}").points for suit in ("S", "C", "D", "H", "NT")] for n in range(6, 11)] == [
        [40, 60, 80, 100, 120],
        [140, 160, 180, 200, 220],
        [240, 260, 280, 300, 320],
        [340, 360, 380, 400, 420],
        [440, 460, 480, 500, 520],
    ]


@pytest.mark.parametrize(
    ("bid", "tricks", "points"),
    [
        ("8S", 10, (250, 0)),
        ("8C", 10, (260, 0)),
        ("7H", 6, (-200, 40)),
        ("7H", 7, (200, 30)),
        ("7H", 9, (200, 10)),
        ("MIS", 0, (250, 0)),
        ("MIS", 1, (-250, 0)),
        ("OMIS", 0, (500, 0)),
        ("OMIS", 1, (-500, 0)),
        ("6S", 0, (-40, 100)),
        (None, 4, (40, 60)),
        (None, 10, (100, 0)),
    ],
)
def test_points(bid, tricks, points):
    assert scored(bid, tricks).points == points


def test_the_second_team_scores_in_its_own_column():
    assert score(Rules(), Tally(Contract(3, Bid("7H")), (3, 7)), (0, 0), 0).points == (30, 200)


def test_when_both_teams_reach_500_the_contractors_win():
    assert ending("6S", 7, (460, 490)) == (500, 520, 0)


def test_defenders_can_win_on_trick_points():
    assert ending("7S", 9, (100, 490)) == (240, 500, 1)


def test_a_team_at_minus_500_loses():
    assert ending("7H", 6, (-300, 0)) == (-500, 40, 1)
    assert ending("7H", 6, (-290, 0)) == (-490, 40, None)


def test_under_win_contract_trick_points_do_not_win():
    assert ending("7S", 9, (100, 490), win="contract") == (240, 500, None)
    assert ending("6S", 6, (520, 0), win="contract") == (560, 40, 0)
    assert ending("6S", 5, (560, 0), win="contract") == (520, 50, None)
    assert ending("7H", 6, (-300, 0), win="contract") == (-500, 40, 1)


def test_under_contract_capped_trick_points_stop_at_490():
    assert ending("7S", 7, (0, 470), win="contract_capped") == (140, 490, None)
    assert ending(None, 5, (480, 0), win="contract_capped") == (490, 50, None)
    assert ending("6S", 6, (490, 0), win="contract_capped") == (530, 40, 0)


def test_without_the_slam_bonus_ten_tricks_earn_the_bid():
    assert scored("6S", 10, slam=False).points == (40, 0)


def test_without_trick_points_defenders_score_nothing():
    assert scored("7H", 6, trick_points=False).points == (-200, 0)


def test_a_hand_with_no_contract_is_won_by_the_higher_score_and_a_tie_plays_on():
    assert ending(None, 4, (470, 460)) == (510, 520, 1)
    assert ending(None, 5, (460, 460)) == (510, 510, None)
    assert ending(None, 9, (470, 0), win="contract") == (560, 10, None)


def test_a_limit_of_hands_ends_the_game_and_a_tie_stands():
    assert scored("6S", 7, number=1, hands=2).outcome is None
    assert ending("6S", 7, number=2, hands=2) == (40, 30, 0)
    tie = scored("6S", 6, number=2, hands=2)
    assert (tie.scores, tie.outcome, tie.winner) == ((40, 40), "tied", None)
