"""The rarer house rules, and the New Zealand and Québec games."""

import pytest

from fivehundred import Bid, Contract, Discard, Rules
from fivehundred.scoring import Tally, score
from fivehundred_words import m
from tests.engine.positions import auction, legal, refused, winning_card


@pytest.mark.parametrize(
    ("kind", "calls", "to_act"),
    [
        ("suit_change", "6S PASS 6H 7C 7H", 1),
        ("suit_change", "6C PASS PASS 6D 7C", 3),
        ("suit_change", "6C PASS PASS 6D MIS", 1),
        ("reentry", "PASS 6S PASS PASS", 0),
        ("reentry", "PASS 6S PASS PASS 6H PASS PASS", 3),
    ],
)
def test_who_speaks_next(kind, calls, to_act):
    assert auction(calls, auction=kind).hand.auction.to_act == to_act


def test_with_reentry_the_auction_ends_when_all_the_others_pass_in_a_row():
    assert auction("PASS 6S PASS PASS PASS", auction="reentry").hand.contract == (1, "6S")
    assert auction("PASS PASS PASS PASS", auction="reentry").hand.ended_by == "passes"


def test_the_dealer_must_bid():
    game = auction("PASS PASS PASS", all_pass="dealer_bids")
    assert Bid.PASS not in game.legal_moves()
    with refused(m.error.dealer_must_bid()):
        game.apply(Bid.PASS)


@pytest.mark.parametrize(
    ("options", "run"),
    [
        ({"misere_rank": "by_points"}, "7NT 8S MIS 8C"),
        ({"open_misere": "below_ten"}, "9NT OMIS 10S"),
        ({"open_misere": "below_ten_no_trumps"}, "10H OMIS 10NT"),
        ({"no_trumps": False}, "7H MIS 8S 8C 8D 8H OMIS 9S"),
    ],
)
def test_the_ladder(options, run):
    assert run in " ".join(Rules.of(**options).ladder)


def test_open_misere_only_over_a_seven_or_a_misere():
    offered = [
        Bid.OPEN_MISERE in auction(calls, open_misere_after="seven").legal_moves()
        for calls in ("", "6NT", "7S", "MIS", "8H")
    ]
    assert offered == [False, False, True, True, True]


def test_an_open_misere_is_shown_before_the_lead_but_not_before_the_discard():
    game = auction("OMIS PASS PASS PASS", open_hand="before_lead")
    assert game.hand.open_hand is None
    assert len(game.apply(Discard(game.hand.deal.kitty)).hand.open_hand) == 10


def test_the_joker_beats_the_low_joker_which_beats_the_right_bower():
    assert winning_card("7NT", "AH JL 4H JK", kitty=6) == "JK"
    assert winning_card("7H", "JH JL 4H AH", kitty=6) == "JL"


@pytest.mark.parametrize(
    ("contract", "plays", "hand", "options", "allowed"),
    [
        ("7NT", "KH", "JK 4H 5S", {"joker_follow": "any"}, "JK 4H"),
        ("7NT", "AH 5S 4H 5H KH", "JK 6S", {"joker_follow": "not_renounced"}, "6S"),
        ("7NT", "AH 5S 4H 5H KH", "JK", {"joker_follow": "not_renounced"}, "JK"),
        ("7NT", "AH", "JK 6S", {"joker_follow": "not_renounced"}, "JK 6S"),
        (
            "MIS",
            "AH 5S 5H KH",
            "JK JL 6S",
            {"joker_follow": "not_renounced", "joker_forced": True, "kitty": 6},
            "JK JL",
        ),
        ("7NT", "", "JK JL 6S", {"joker_lead": "led", "kitty": 6}, "6S"),
        ("7NT", "", "JK JL", {"joker_lead": "led", "kitty": 6}, "JK JL"),
    ],
)
def test_when_a_joker_may_be_played(contract, plays, hand, options, allowed):
    assert legal(contract, plays, hand, **options) == allowed


@pytest.mark.parametrize(
    ("options", "contract", "tricks", "before", "scores", "winners"),
    [
        ({"preset": "quebec"}, "8H", (7, 3), (0, 0), (0, 300), ()),
        ({"preset": "quebec"}, "8H", (7, 3), (900, 700), (900, 1000), (1,)),
        ({"failed": "to_defenders"}, "8H", (7, 3), (0, 0), (0, 330), ()),
        ({"failed": "to_defenders"}, "MIS", (1, 2), (0, 0), (0, 250), ()),
        ({"open_misere_value": 330}, "OMIS", (0, 10), (0, 0), (330, 0), ()),
        ({"target": 1000, "win": "contract_capped"}, "6S", (6, 4), (-600, 980), (-560, 990), ()),
        ({"target": "none", "hands": 2, "win": "contract_capped"}, "7S", (7, 3), (400, 490), (540, 520), ()),
    ],
)
def test_the_score_and_the_end(options, contract, tricks, before, scores, winners):
    result = score(Rules.from_dict(options), Tally(Contract(0, Bid(contract)), tricks), before, 0)
    assert (result.scores, result.winners) == (scores, winners)


def test_a_thrown_in_hand_can_be_the_last():
    assert auction("PASS PASS PASS PASS", hands=1, thrown_in="counts").outcome == "tied"
    assert auction("PASS PASS PASS PASS", hands=1).outcome is None


def test_they_can_be_typed():
    assert Rules.parse("Québec, five players") == Rules.of("quebec", players=5)
    assert Rules.parse("new zealand, target none, 4 hands") == Rules.of("new_zealand", target="none", hands=4)
    assert Rules.parse("all_pass=no_trumps") == Rules(all_pass="no_trumps")
