import pytest

from fivehundred_cli.tui.table.selection import Selection

OVER_SEVEN_DIAMONDS = {"bids": ["PASS", "7H", "7NT", "MIS", "8S", "8C", "8H", "10S", "10NT"]}


@pytest.mark.parametrize(
    ("keys", "picked"),
    [
        ("7 h", "7H"),
        ("1 0 n", "10NT"),
        ("s", "8S"),
        ("7 s", None),
        ("m", "MIS"),
        ("o", None),
        ("2", None),
        ("x", None),
        ("right down", "8H"),
        ("right up", "PASS"),
    ],
)
def test_keys_pick_only_open_bids(keys, picked):
    choice = Selection()
    for key in keys.split():
        assert choice.steer(key, OVER_SEVEN_DIAMONDS, [])
    assert choice.picked == picked


def test_arrows_pass_over_cards_that_cannot_be_played():
    choice, picks = Selection(), []
    for _ in range(3):
        choice.steer("right", {"cards": ["5S", "AS"]}, ["JK", "AS", "KH", "5S"])
        picks.append(choice.picked)
    assert picks == ["AS", "5S", "AS"]


@pytest.mark.parametrize(
    ("keys", "picked"),
    [("9d", "9D"), ("10d", "TD"), ("jd", "JD"), ("j", "JK"), ("8d", None), ("kh", None), ("9dd", "AD")],
)
def test_a_card_typed_in_full_is_that_card_or_nothing(keys, picked):
    choice, playable = Selection(), ["JK", "AD", "JD", "TD", "9D"]
    for key in keys:
        assert choice.steer(key, {"cards": playable}, [*playable, "KH"])
    assert choice.picked == picked
