from fivehundred.bots import Steady
from tests.engine.positions import play, playing


def card(contract, plays="", **hands):
    """What the next player plays. North is the contractor, and led first."""
    game = play(playing(contract, **hands), plays)
    return Steady().choose(game.knowledge(game.to_act)).card


def test_the_contractor_draws_trumps_from_the_top():
    hands = {"north": "JK JH 7H 6H 5H AS", "east": "8H 9H", "south": "4H", "west": "TH QH"}
    assert card("7H", **hands) == "JK"
    assert card("7H", "JK 8H 4H TH", **hands) == "JH"


def test_both_bowers_drive_out_the_joker():
    assert card("7H", north="JH JD 7H 6H 5H") == "JH"


def test_trumps_are_left_alone_once_the_defenders_have_none():
    hands = {"north": "JK JH JD AH KH AS 7S 8S 9S TS", "south": "QH TH 9H 8H 7H 6H 5H", "kitty": "4H"}
    assert card("7H", "JK 5S 5H 5D", east="5S", west="5D", **hands) == "AS"


def test_a_partners_ace_is_not_trumped():
    south = "4H 5H 5C 6C 7C 8C 4D 5D 6D 7D"
    assert card("7H", "AS 5S", north="AS", east="5S", south=south) in ("4D", "5C")


def test_a_partners_winner_is_not_overtaken():
    assert card("7H", "5S KS 6S", north="5S", east="KS", south="6S", west="AS 7S") == "7S"
    assert card("7H", "JH 4H", north="JH", east="4H", south="JK 5H") == "5H"


def test_the_joker_is_not_spent_on_a_partners_winner():
    south = "JK 5H 5C 6C 7C 8C 4D 5D 6D 7D"
    assert card("7NT", "AS 5S", north="AS", east="5S", south=south) != "JK"


def test_the_last_player_wins_as_cheaply_as_possible():
    assert card("7H", "9S 5S 6S", north="9S", east="5S", south="6S", west="AS TS 7S") == "TS"


def test_an_opponents_ace_is_trumped_low():
    assert card("7H", "AS", north="AS", east="JK 4H 5C 6C 7C 8C 4D 5D 6D 7D") == "4H"


def test_second_hand_plays_low_and_third_hand_high():
    hands = {"north": "5S", "east": "QS 6S 5C 6C 7C 8C 4D 5D 6D 7D", "south": "KS 7S"}
    assert card("7H", "5S", **hands) == "6S"
    assert card("7H", "5S 6S", **hands) == "KS"


def test_without_trumps_a_solid_suit_is_run():
    assert card("7NT", north="AH KH QH JH 5H AS 5S 5C 6C 4D") == "AH"


def test_second_to_a_low_trump_a_lone_top_trump_waits():
    assert card("7H", "5H", north="5H", east="JK 6H 5C 6C 7C 8C 4D 5D 6D 7D") == "6H"
