import pytest

from fivehundred import Rules
from fivehundred.options import OPTIONS
from fivehundred.rulebook import GLOSSARY, describe, explain
from tests.engine.positions import EAST, NORTH, SLAM, auction, play, play_out, playing


def text(**options):
    return " ".join(describe(Rules.of(**options)).values())


# These are told in words that depend on other options.
COMPOSED = ("players", "target", "win")
NEEDS = {"inkles": {"auction": "one_round"}, "teams": {"players": 6}, "thrown_in": {"hands": 4}}


@pytest.mark.parametrize("option", [o for o in OPTIONS if o.name not in COMPOSED], ids=lambda o: o.name)
def test_the_rules_say_what_was_chosen_and_nothing_else(option):
    for choice in option.choices[1:]:
        words = text(**NEEDS.get(option.name, {}), **{option.name: choice.value})
        assert [other for other in option.choices if other.description in words] == [choice]


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"win": "contract"}, "wins only by making a contract that leaves them on 500", "490"),
        ({"win": "contract_capped", "target": 1000}, "Trick points stop at 990", "on 500"),
        ({"target": "none", "hands": 4}, "ends after 4 hands", "reaching"),
        ({"players": 2}, "five piles", "partner"),
        ({"players": 3}, "against the other two", "partner"),
        ({"players": 5}, "calls a card", "team"),
        ({"players": 6}, "their partners sit out", "piles"),
    ],
)
def test_the_rules_describe_this_game_alone(options, said, unsaid):
    assert said in text(**options) and unsaid not in text(**options)


def test_a_table_without_miseres_is_not_told_how_to_play_one():
    assert "Misère" not in describe(Rules(misere="off", open_misere="off"))
    assert "shown after the first trick" in text()
    assert "shown after the first trick" not in text(open_misere="off")


def test_the_exchange_gives_the_size_of_the_kitty():
    assert "discards any 5 cards" in text(preset="american")


def test_the_glossary_has_the_words_that_puzzle_newcomers():
    assert {"Bower", "Kitty", "Misère", "Inkle", "Slam"} <= GLOSSARY.keys()


@pytest.mark.parametrize(
    ("game", "reasons"),
    [
        (
            play_out(playing("6H", north=SLAM)),
            ("6♥ made with 10 tricks: a slam scores 250", "0 tricks at 10 each"),
        ),
        (playing("9H").claim(NORTH), ("9♥ made with 10 tricks", "0 tricks at 10 each")),
        (playing("7H").claim(EAST), ("7♥ lost with 0 tricks", "10 tricks at 10 each")),
        (
            playing("7H", Rules(win="contract_capped"), (0, 450)).claim(EAST),
            ("7♥ lost with 0 tricks", "10 tricks at 10 each, stopping at 490"),
        ),
        (
            playing("7H", Rules(trick_points=False)).claim(EAST),
            ("7♥ lost with 0 tricks", "No trick points at this table"),
        ),
        (
            play(playing("MIS", north="AS", east="5S", west="6S"), "AS 5S 6S"),
            ("Misère lost on trick 1", "No trick points against a misère"),
        ),
        (auction("PASS PASS PASS PASS"), ("No contract: thrown in",) * 2),
        (playing("7H").concede(0), ("Not played out",) * 2),
    ],
)
def test_each_score_has_its_reason(game, reasons):
    assert explain(game.sheet[-1]) == reasons


def test_a_table_that_starts_at_seven_is_told_of_no_bid_of_six():
    assert "6♠ is worth 40" in text()
    assert "7♠ is worth 140" in text(minimum_bid=7) and "6♠" not in text(minimum_bid=7)
