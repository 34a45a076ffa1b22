import pytest

from fivehundred import Rules
from fivehundred.bots import Steady
from tests.engine.positions import bid, dealt

NOTHING = "5S 8S QS 6C 9C TC 7D QD 6H 9H"
FAIR_HEARTS = "JH AH 9H 7H 5S 8S KS 6C 9C 7D"
GOOD_HEARTS = "JK JH JD AH 9H 7H AS 5S 6C 7D"
SUPPORT = "JK JD 8H 5H AS 6S AC 6C 7D 8D"
LOW_CARDS = "5S 7S 9S 6C 8C 4D 6D 5H 7H TH"


WEAK = "TS 9S 8S 7C 9C TC TD 9D 9H TH"


def call(hand, calls="", scores=(0, 0), **options):
    """What the next player says with `hand` after `calls`. North speaks first."""
    rules = Rules.of(**options)
    seat = bid(dealt(rules), calls).to_act
    game = bid(dealt(rules, scores, **{("north", "east", "south", "west")[seat]: hand}), calls)
    return Steady().choose(game.knowledge(seat))


@pytest.mark.parametrize(
    ("hand", "opening"),
    [
        (NOTHING, "PASS"),
        (FAIR_HEARTS, "6H"),
        (GOOD_HEARTS, "8H"),
        ("JK AS KS 5S AC QC 6C AD KH 7H", "8NT"),
        (LOW_CARDS, "MIS"),
        ("5S 6S 7S 5C 6C 4D 5D 6D 4H 5H", "OMIS"),
    ],
)
def test_openings(hand, opening):
    assert call(hand) == opening


def test_an_inkle_shows_a_suit_and_the_partner_takes_it_to_seven():
    assert call("JH 9H 7H 6H 5S 8S 9S 6C 9C 7D", preset="american") == "6H"
    assert call("JD 8H 5H AS 6S 7S 5C 6C 7D 8D", "6H PASS", preset="american") == "7H"


def test_a_raise_shows_support():
    assert call(SUPPORT, "6H PASS") == "8H"


@pytest.mark.parametrize("scores", [(0, 0), (0, 400)])
def test_no_raise_without_support(scores):
    assert not call("AS KS 5S AC KC 6C AD KD 7D 5H", "6H 7S", scores).endswith("H")


def test_a_hand_is_not_bid_twice():
    assert call(FAIR_HEARTS, "6H PASS 7H PASS") == "PASS"
    assert call(SUPPORT, "6H 6NT 8H PASS 9H 9NT") == "PASS"


def test_no_ten_without_the_joker():
    assert call("JH JD AH KH QH TH 9H 8H AS AC") == "9H"
    assert call("JH JD AH KH QH TH 9H 8H AS AC", "9NT") == "PASS"
    assert call("JK JH JD AH KH QH TH 9H AS AC") == "10H"


def test_no_trumps_needs_every_suit_stopped():
    assert not call("AS KS QS AC KC QC AD KD 5H 6H").endswith("NT")


def test_a_partners_bid_that_wins_the_game_is_left_alone():
    assert call(SUPPORT, "6H PASS", scores=(400, 0)) == "PASS"
    assert call(LOW_CARDS, "6H PASS", scores=(400, 0)) == "PASS"


def test_a_partners_misere_is_left_alone():
    assert call(GOOD_HEARTS, "MIS PASS") == "PASS"


def test_no_more_is_bid_than_the_game_needs():
    assert call(GOOD_HEARTS, scores=(420, 0)) == "6H"


def test_a_hand_is_stretched_to_take_the_contract_from_the_others():
    hand = "JH JD AH 9H 7H 5S 8S KS 6C 7D"
    assert call(hand, "7S") == "7H"
    assert call(hand, "8S") == "PASS"


def test_a_sacrifice_keeps_the_others_from_going_out_unless_it_would_lose_the_game():
    hand = "JH JD AH 9H 7H 5S 8S KS 6C 7D"
    assert call(hand, "8S", scores=(400, 0)) == "8H"
    assert call(hand, "8S", scores=(400, -300)) == "PASS"
    assert call(hand, "8S", scores=(480, 0)) == "PASS"


def test_the_last_raise_is_taken_when_the_hand_is_worth_it():
    assert call(GOOD_HEARTS, "6H PASS PASS PASS", last_raise=True) == "8H"
    assert call(FAIR_HEARTS, "6H PASS PASS PASS", last_raise=True) == "PASS"
    assert call(GOOD_HEARTS, "6H PASS PASS PASS", (400, 0), last_raise=True) == "PASS"


def test_where_bidding_starts_at_seven_a_hand_worth_six_passes():
    assert call(FAIR_HEARTS, minimum_bid=7) == "PASS"
    assert call(GOOD_HEARTS, minimum_bid=7) == "8H"
    assert call(SUPPORT, "7H PASS", minimum_bid=7) == call(SUPPORT, "7H PASS") != "PASS"


RISKY = "5S 9S JS 6C 8C 4D 7D 6H 7H TH"


@pytest.mark.parametrize("options", [{"misere_value": 130}, {"misere_kitty": False}])
def test_a_misere_must_be_safer_when_it_is_cheap_or_has_no_kitty(options):
    assert call(RISKY) == "MIS" != call(RISKY, **options)
    assert call("5S 6S 8S 5C 7C 4D 5D 7D 4H 6H", open_misere="off", **options) == "MIS"


def test_without_the_kitty_a_joker_rules_out_a_misere():
    hand = "JK 5S 6S 7S 5C 6C 4D 5D 4H 5H"
    assert call(hand).is_misere and not call(hand, misere_kitty=False).is_misere


@pytest.mark.parametrize(
    ("hand", "calls", "scores", "answer"),
    [
        (LOW_CARDS, "MIS PASS", (0, 0), "DMIS"),
        (LOW_CARDS, "MIS 8H", (0, 0), "DMIS"),
        (LOW_CARDS, "MIS PASS", (250, 0), "PASS"),
        (GOOD_HEARTS, "MIS PASS", (0, 0), "PASS"),
    ],
)
def test_low_cards_double_a_partners_misere_unless_it_already_wins(hand, calls, scores, answer):
    assert call(hand, calls, scores, double_misere=True) == answer


@pytest.mark.parametrize(
    ("hand", "calls", "options", "answer"),
    [
        (WEAK, "", {}, "REDEAL"),
        (WEAK, "8H", {}, "REDEAL"),
        (WEAK, "7H PASS", {}, "REDEAL"),
        (WEAK, "PASS PASS PASS", {"all_pass": "dealer_bids"}, "REDEAL"),
        (WEAK, "7S PASS", {}, "PASS"),
        (WEAK, "MIS PASS", {}, "PASS"),
        (LOW_CARDS, "", {}, "MIS"),
        (WEAK, "", {"hands": 1, "thrown_in": "counts", "scores": (0, 100)}, "PASS"),
    ],
)
def test_a_weak_hand_is_thrown_in_unless_it_has_a_use_or_that_would_lose(hand, calls, options, answer):
    assert call(hand, calls, weak_hand="redeal", **options) == answer
