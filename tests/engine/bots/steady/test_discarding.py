from fivehundred import Rules, Suit, cards
from fivehundred.bots import Steady
from tests.engine.positions import NORTH, bid, dealt


def discard(contract, north, kitty, **options):
    game = bid(dealt(Rules.of(**options), north=north, kitty=kitty), f"{contract} PASS PASS PASS")
    return Steady().choose(game.knowledge(NORTH))


def test_with_trumps_short_suits_are_emptied_and_aces_kept():
    move = discard("7H", "JK JH JD 5H 4H AS 7S 6S 5S AD", "9C 8C 9D")
    assert set(move.cards) == set(cards("9C 8C 9D"))


def test_the_lowest_trump_goes_only_when_there_is_nothing_else():
    assert set(discard("7H", "JK JH JD AH KH QH TH 9H 8H 7H", "4H 5S 5C").cards) == set(cards("4H 5S 5C"))


def test_without_trumps_a_king_keeps_its_guard():
    assert "5S" not in discard("7NT", "KS 5S AH KH QH 9H AD 8D 7D AC", "9C 8C 7C").cards


def test_a_misere_puts_away_the_joker_and_the_cards_that_cannot_duck():
    move = discard("MIS", "5S 6S 7S KS 4D 5D 6D 4H 5H 6H", "JK 9C QC")
    assert set(move.cards) == set(cards("JK 9C QC"))


def test_a_five_card_kitty_gives_five_discards():
    move = discard("7H", "JK JH JD AH KH QH AS AD KD AC", "4S 4C 5S 5C 4D", preset="american")
    assert set(move.cards) == set(cards("4S 4C 5S 5C 4D"))


def test_the_joker_heads_a_long_suit_unless_it_is_needed_to_stop_another():
    stopped = discard("7NT", "JK AH KH 9H 8H 7H AS AC AD KD", "5S 5C 4D", joker_nomination=True)
    unstopped = discard("7NT", "JK AH KH QH AS KS QS AD KD QD", "5S 5C 4D", joker_nomination=True)
    assert (stopped.joker_suit, unstopped.joker_suit) == (Suit.HEARTS, None)
