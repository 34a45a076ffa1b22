from fivehundred import Discard, Rules, Suit, cards
from fivehundred.bots import Steady
from fivehundred.bots.heuristics.memory import Memory
from tests.engine.positions import EAST, NORTH, SOUTH, bid, dealt, play, playing

NORTH_HAND = "5S 7S 9S 5C 6C 7C 8C 4D 5D 8H"


def card(contract, plays="", north=NORTH_HAND, **hands):
    """What the next player plays. North plays the misère, and South sits out."""
    game = play(playing(contract, north=north, **hands), plays)
    return Steady().choose(game.knowledge(game.to_act)).card


def test_the_contractor_plays_the_highest_card_that_loses():
    assert card("MIS", "4D 6D AD 8S", east="6D", west="AD 8S") == "7S"


def test_the_contractor_throws_the_most_dangerous_card():
    north = "5S 6S 7S KS 5C 6C 7C 8C 4D 9H"
    assert card("MIS", "4D 6D AD KD", north, east="6D", west="AD KD") == "9H"


def test_a_defender_stays_under_the_contractor():
    assert card("MIS", "9S", east="AS 8S 6S") == "8S"


def test_a_defender_throws_a_high_card_once_the_contractor_is_safe():
    assert card("MIS", "7S TS", east="TS", west="AS 6S") == "AS"


def test_the_joker_never_takes_a_partners_trick():
    assert card("MIS", "5S TS", east="TS", west="JK AC KC QC AD KD QD AH KH 4H") != "JK"


def test_the_joker_never_rescues_the_contractor():
    assert card("MIS", "9S 6S", east="6S", west="JK AC KC QC AD KD QD AH KH 4H") != "JK"


def test_against_an_open_misere_the_lead_that_beats_it_is_found():
    north = "5S 6S 7S 8S 5C 6C 7C 8C 9C 9H"
    assert card("OMIS", "5S 9S AS", north, east="9S", west="AS 4D 5D 6D 7D 8D AC KC KH 7H") == "7H"


def test_the_partner_ducks_that_lead():
    north = "5S 6S 7S 8S 5C 6C 7C 8C 9C 9H"
    assert card("OMIS", "5S 9S AS 7H 9H", north, east="9S AH 8H", west="AS 7H") == "8H"


def test_a_suit_that_the_contractor_has_shown_out_of_is_not_led_again():
    north = "5S 6S 7S 8S 5C 6C 7C 8C 9C 9H"
    hands = {"east": "9S 5D", "west": "AS 6D 4D 7D 8D 9D TD JD AC KC"}
    assert card("MIS", "5S 9S AS 6D 9H 5D", north, **hands) == "KC"


def double(plays="", passed="AC KC QC", **hands):
    """South leads in a double misère. The kitty went to North, who put it away."""
    game = bid(dealt(Rules(double_misere=True), kitty=passed, **hands), "MIS PASS DMIS PASS PASS")
    return play(game.apply(Discard(cards(passed))).apply(Discard(cards(passed))), plays)


def next_card(game):
    return Steady().choose(game.knowledge(game.to_act)).card


def test_the_partner_in_a_double_misere_ducks_too():
    assert next_card(double("4H TH", north="5H 9H KH", south="4H", west="TH")) == "9H"


def test_a_defender_of_a_double_misere_leaves_either_partner_winning():
    assert next_card(double("4H 5H 9H", north="9H", east="8H AH", south="4H", west="5H")) == "8H"


def test_passed_cards_may_be_the_partners_and_are_not_the_defenders():
    game = double(passed="7H 6H 5H", south="AH KH QH JH TH 9H 8H 4H")
    memory = Memory(game.knowledge(SOUTH))
    assert memory.may_hold(NORTH, Suit.HEARTS) and not memory.may_hold(EAST, Suit.HEARTS)
