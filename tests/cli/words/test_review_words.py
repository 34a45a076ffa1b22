import pytest

from fivehundred_cli.words.review import describe_decision

CHANCE = {"win_chance": {"better": 0.52, "made": 0.27, "noise": 0.03}}


@pytest.mark.parametrize(
    ("found", "told"),
    [
        ({"cost": 328}, "a blunder of 328 points (± 39)."),
        (
            {"cost": 328, **CHANCE},
            "a blunder of 328 points (± 39), which cut the chance of winning from 52% to 27%.",
        ),
        ({"cost": 0, **CHANCE}, "a blunder, which cut the chance of winning from 52% to 27%."),
    ],
)
def test_a_verdict_gives_points_only_where_some_were_clearly_lost(found, told):
    moves = {"move": {"label": "7♥", "bid": "7H"}, "better": {"label": "8♥", "bid": "8H"}}
    decision = moves | found | {"grade": "blunder", "noise": 39, "reason": "Why."}
    assert describe_decision(decision, "Ada") == f"Ada's bid 7♥ was {told} Better: 8♥. Why."
