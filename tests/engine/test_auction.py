import pytest

from fivehundred import Bid, Contract, Phase, Rules
from fivehundred_words import m
from tests.engine.positions import EAST, NORTH, SOUTH, WEST, auction, bid, dealt, refused

SIXES_AND_SEVENS = "6S 6C 6D 6H 6NT 7S 7C 7D 7H 7NT"


def ladder(**options):
    return " ".join(Rules.of(**options).ladder)


def offered(calls, **options):
    return " ".join(auction(calls, **options).legal_moves())


def test_the_classic_ladder():
    assert ladder() == f"{SIXES_AND_SEVENS} MIS 8S 8C 8D 8H 8NT OMIS 9S 9C 9D 9H 9NT 10S 10C 10D 10H 10NT"


def test_any_bid_may_open():
    assert offered("") == f"PASS {ladder()}"


@pytest.mark.parametrize("dealer", range(4))
def test_the_dealers_left_speaks_first(dealer):
    assert dealt(dealer=dealer).to_act == (dealer + 1) % 4


def test_eight_spades_beats_misere_though_it_is_worth_less():
    assert offered("MIS").startswith("PASS 8S 8C")


def test_nine_spades_beats_open_misere():
    assert offered("OMIS").startswith("PASS 9S 9C")


def test_who_has_passed_is_skipped():
    assert auction("PASS 6S 6C 6D").to_act == EAST


def test_three_passes_and_then_a_bid_end_the_auction():
    game = auction("PASS PASS PASS 6S")
    assert (game.phase, game.to_act, game.hand.contract) == (Phase.EXCHANGE, WEST, Contract(WEST, Bid("6S")))


def test_four_passes_throw_the_hand_in_and_the_deal_moves_on():
    game = auction("PASS PASS PASS PASS")
    assert (game.phase, game.scores, game.next_dealer, game.hands_played) == (Phase.SCORED, (0, 0), NORTH, 0)


def test_the_highest_bid_still_waits_for_three_passes():
    assert offered("10NT") == "PASS"


def test_misere_after_seven_needs_a_standing_seven():
    assert " MIS " not in offered("", misere="after_seven")
    assert " MIS " not in offered("6NT", misere="after_seven")
    assert " MIS " in offered("7S", misere="after_seven")


def test_after_seven_does_not_restrict_open_misere():
    assert "OMIS" in offered("", misere="after_seven")


def test_either_misere_can_be_turned_off():
    assert "7NT 8S" in ladder(misere="off")
    assert "OMIS" not in ladder(open_misere="off")


def test_open_misere_can_move_up_the_ladder():
    assert ladder(open_misere="below_ten_hearts").endswith("10D OMIS 10H 10NT")
    assert ladder(open_misere="highest").endswith("10NT OMIS")


def test_in_one_round_each_player_speaks_once():
    assert auction("6S 6C 7S 7C").phase is Phase.AUCTION
    assert auction("6S 6C 7S 7C", auction="one_round").hand.contract == Contract(WEST, Bid("7C"))


def test_only_the_first_two_may_inkle():
    assert offered("6S", preset="american").startswith("PASS 6C")
    assert offered("PASS PASS", preset="american").startswith("PASS 7S")


def test_an_inkle_never_becomes_the_contract():
    assert auction("6S 6H PASS PASS", preset="american").hand.ended_by == "passes"
    assert auction("6S PASS 7S PASS", preset="american").hand.contract == Contract(SOUTH, Bid("7S"))


def test_the_last_raise_is_one_more_turn_in_the_same_suit():
    game = auction("7H PASS PASS PASS", last_raise=True)
    assert (game.to_act, " ".join(game.legal_moves())) == (NORTH, "PASS 8H 9H 10H")
    assert bid(game, "9H").hand.contract == Contract(NORTH, Bid("9H"))
    assert bid(game, "PASS").hand.contract == Contract(NORTH, Bid("7H"))


def test_the_last_raise_also_follows_a_single_round():
    game = auction("7NT PASS PASS PASS 8NT", preset="american", last_raise=True)
    assert game.hand.contract == Contract(NORTH, Bid("8NT"))


@pytest.mark.parametrize("winning", ["MIS", "OMIS", "10S"])
def test_there_is_no_last_raise_of_a_misere_or_a_ten(winning):
    assert auction(f"{winning} PASS PASS PASS", last_raise=True).phase is Phase.EXCHANGE


@pytest.mark.parametrize("calls", ["PASS PASS PASS PASS", "6S PASS PASS PASS"])
def test_a_hand_with_no_contract_can_be_played_without_the_kitty(calls):
    game = auction(calls, preset="american", all_pass="no_trumps")
    assert (game.phase, game.to_act, game.hand.contract) == (Phase.PLAY, NORTH, None)
    assert [len(held) for held in game.hand.held] == [10, 10, 10, 10]


@pytest.mark.parametrize(
    ("calls", "options", "message"),
    [
        ("7H 6NT", {}, m.error.bid_does_not_beat(bid="6NT", standing="7H", can_bid=True)),
        ("7H 7H", {}, m.error.bid_does_not_beat(bid="7H", standing="7H", can_bid=True)),
        ("MIS MIS", {}, m.error.bid_does_not_beat(bid="MIS", standing="MIS", can_bid=True)),
        ("MIS 7NT", {}, m.error.bid_does_not_beat(bid="7NT", standing="MIS", can_bid=True)),
        ("OMIS 8NT", {}, m.error.bid_does_not_beat(bid="8NT", standing="OMIS", can_bid=True)),
        ("MIS", {"misere": "off"}, m.error.bid_not_played(bid="MIS")),
        ("6H MIS", {"preset": "australian"}, m.error.misere_needs_seven()),
        ("PASS PASS 6S", {"preset": "american"}, m.error.late_inkle()),
        ("7S PASS PASS PASS 8H", {"last_raise": True}, m.error.only_raise(bid="7S")),
        ("7NT PASS PASS PASS MIS", {"last_raise": True}, m.error.only_raise(bid="7NT")),
        ("10NT 10H", {}, m.error.bid_does_not_beat(bid="10H", standing="10NT", can_bid=False)),
        ("7S PASS PASS PASS 8S", {}, m.error.wrong_phase(phase="exchange")),
    ],
)
def test_a_refused_bid_teaches_the_rule(calls, options, message):
    with refused(message):
        auction(calls, **options)


def test_bidding_may_start_at_seven():
    assert offered("", minimum_bid=7) == f"PASS {ladder().removeprefix('6S 6C 6D 6H 6NT ')}"
    assert auction("7S PASS PASS PASS", minimum_bid=7).hand.contract == Contract(NORTH, Bid("7S"))
    with refused(m.error.bid_too_low(bid="6NT", lowest="7S")):
        auction("6NT", minimum_bid=7)
