"""The rules from clubs' and families' own sheets."""

import ast
from pathlib import Path

import pytest

import fivehundred
from fivehundred import (
    Bid,
    Card,
    Contract,
    Deal,
    Discard,
    Game,
    InvalidRules,
    Phase,
    Rules,
    Suit,
    cards,
    replay,
    to_record,
)
from fivehundred.rulebook import explain_tally
from fivehundred.scoring import Tally, score
from fivehundred_words import m
from tests.engine.positions import EAST, NORTH, SOUTH, WEST, auction, bid, dealt, play, refused

WEAK = "TS 9S 8S 7C 6C 5C TD 4D 5H 4H"


@pytest.mark.parametrize(
    ("options", "runs"),
    [
        (
            "misere 130, open misere 230, misere by points, open misere by points",
            ["6NT MIS 7S", "7NT OMIS 8S"],
        ),
        ("misere 140, misere by points", ["6NT MIS 7S"]),
        ("misere 50, misere by points, minimum bid 7", ["MIS 7S"]),
        ("misere 130", ["7NT MIS 8S"]),
        ("double nullo", ["10D DMIS 10H"]),
        ("double nullo, open_misere=below_ten_hearts", ["10D OMIS DMIS 10H"]),
        ("double nullo, misere 500, misere by points, open misere by points", ["10D MIS OMIS DMIS 10H"]),
        (
            "no_trumps=no, misere 130, open misere 110, misere by points, open misere by points",
            ["6H MIS OMIS 7S"],
        ),
    ],
)
def test_the_ladder(options, runs):
    assert all(run in " ".join(Rules.parse(options).ladder) for run in runs)


def test_only_the_contracts_read_a_bids_classic_points():
    """Any other reader would miss a table's own values. A hand's result has `points` too."""
    readers = {
        path.name
        for path in Path(fivehundred.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "points"
        if not ast.unparse(node.value).endswith(("result", "self")) and not isinstance(node.value, ast.Call)
    }
    assert readers == {"contracts.py"}


def test_any_raise_lets_everyone_back_in_once():
    game = auction("6H PASS PASS PASS 7S", preset="new_zealand")
    assert (game.phase, game.to_act) == (Phase.AUCTION, EAST)
    assert bid(game, "PASS PASS PASS").hand.contract == (NORTH, "7S")
    assert auction("6H PASS PASS PASS PASS", preset="new_zealand").hand.contract == (NORTH, "6H")


def test_a_winner_raises_again_only_after_someone_else_has_bid():
    game = auction("6H PASS PASS PASS 7S 7C PASS PASS 8S PASS", last_raise=True, raise_to="any")
    assert game.to_act == NORTH and game.hand.auction.is_last_raise
    assert auction("MIS PASS PASS PASS OMIS", last_raise=True, raise_to="any").to_act == EAST
    assert auction("10NT PASS PASS PASS", last_raise=True, raise_to="any").phase is Phase.EXCHANGE


def test_new_zealands_raise_gives_way_to_a_conflict_and_to_rules_that_were_stored_without_it():
    # As the last release wrote them.
    stored = {
        "misere": "off", "open_misere": "off", "win": "contract_capped", "joker_lead": "any",
        "joker_nomination": False, "joker_forced": False, "kitty": 3, "auction": "suit_change",
        "inkles": False, "last_raise": True, "all_pass": "no_trumps", "slam": True, "trick_points": True,
        "hands": None,
    }  # fmt: skip
    for given in (stored, {"last_raise": False}, {"auction": "one_round"}):
        assert Rules.from_dict({"preset": "new_zealand"} | given).raise_to == "same_suit"


def test_a_weak_hand_is_thrown_in_at_its_first_turn_alone():
    rules = Rules(weak_hand="redeal", all_pass="no_trumps")
    game = dealt(rules, east=WEAK)
    with refused(m.error.hand_not_weak(has_piles=False)):
        bid(dealt(rules, north=WEAK.replace("TS", "JS")), "REDEAL")
    assert Bid.REDEAL in bid(game, "7H").legal_moves()
    thrown = bid(game, "7H REDEAL")
    assert (thrown.hand.ended_by, thrown.hand.contract, thrown.scores) == ("passes", None, (0, 0))
    assert replay(to_record(thrown)) == thrown
    with refused(m.error.late_redeal()):
        bid(game, "6S 6H PASS PASS 7S REDEAL")
    with refused(m.error.no_redeals()):
        bid(dealt(north=WEAK), "REDEAL")


def test_with_two_players_the_tops_of_the_piles_count():
    rules = Rules(players=2, weak_hand="redeal")
    pack = sorted(rules.pack, key=lambda card: card.rank)
    low_piles = [*pack[:10], *pack[-10:], *pack[10:-10]]
    assert Bid.REDEAL in Game(rules).deal(Deal.from_pack(low_piles, 1, rules)).legal_moves()
    with refused(m.error.hand_not_weak(has_piles=True)):
        Game(rules).deal(Deal.from_pack(pack[:10] + pack[:9:-1], 1, rules)).apply(Bid.REDEAL)


@pytest.mark.parametrize(("redealer", "dealer"), [("same", WEST), ("next", NORTH)])
def test_who_deals_after_a_hand_is_thrown_in(redealer, dealer):
    assert auction("PASS PASS PASS PASS", redealer=redealer).next_dealer == dealer
    assert auction("7H PASS PASS PASS", redealer=redealer).next_dealer == NORTH


@pytest.mark.parametrize(("contract", "points"), [("8C", 360), ("6S", 140), ("10S", 440)])
def test_a_slam_adds_100(contract, points):
    rules, tally = Rules(slam_score="plus_100"), Tally(Contract(NORTH, Bid(contract)), (10, 0))
    result = score(rules, tally, (0, 0), 0)
    assert result.points == (points, 0)
    assert explain_tally(rules, tally, result)[0].arguments["slam"] == (None if contract == "10S" else points)


def test_a_misere_without_the_kitty_is_led_from_the_cards_that_were_dealt():
    game = auction("MIS PASS PASS PASS", misere_kitty=False)
    known = game.knowledge(NORTH)
    assert (game.phase, game.to_act, known.kitty) == (Phase.PLAY, NORTH, ())
    assert sorted(known.held) == sorted(game.hand.deal.hands[NORTH])
    assert auction("OMIS PASS PASS PASS", misere_kitty=False, open_hand="before_lead").hand.open_hand
    assert auction("7H PASS PASS PASS", misere_kitty=False).phase is Phase.EXCHANGE


def test_a_misere_may_have_to_put_the_joker_away():
    rules = Rules(misere_joker="discarded", joker_nomination=True)
    game = bid(dealt(rules, north=WEAK, kitty="JK AS AC"), "MIS PASS PASS PASS")
    with refused(m.error.must_discard(cards=["JK"])):
        game.apply(Discard(cards("AS AC TS")))
    assert all(Card.JOKER in move.cards and not move.joker_suit for move in game.legal_moves())


def double_misere(**options):
    hands = {"north": WEAK, "south": "5S 6S 7S 8C 9C 5D 6D 6H 7H AH", "kitty": "JK AS AC"}
    return bid(dealt(Rules(double_misere=True, **options), **hands), "MIS PASS DMIS PASS PASS")


def test_in_a_double_misere_the_discards_pass_to_the_partner_and_both_play():
    game = double_misere()
    assert (game.hand.contract, game.to_act) == ((SOUTH, "DMIS"), SOUTH)
    passed = game.apply(Discard(cards("JK AS AH")))
    assert (passed.phase, passed.to_act, len(passed.hand.held[NORTH])) == (Phase.EXCHANGE, NORTH, 13)
    assert set(passed.knowledge(NORTH).kitty) == set(passed.knowledge(SOUTH).passed) == set(cards("JK AS AH"))
    with refused(m.error.take_back_after_passing()):
        passed.take_back(SOUTH)
    led = passed.apply(Discard(cards("JK AS TS")))
    assert (led.phase, led.to_act, len(led.hand.tricks.order(SOUTH))) == (Phase.PLAY, SOUTH, 4)
    assert led.take_back(NORTH) == passed and replay(to_record(led)) == led
    assert led.claim(NORTH).scores == led.claim(SOUTH).scores == (500, 0)
    with refused(m.error.claim_against_misere()):
        led.claim(EAST)

    lost = play(led, "6H")
    while lost.to_act is not None:
        lost = lost.apply(Card("AH") if lost.to_act == NORTH else lost.legal_moves()[-1])
    assert (lost.hand.tricks_won, lost.scores) == ((1, 0), (-500, 0))


def test_only_a_double_miseres_contractor_may_nominate_the_joker():
    game = double_misere(joker_nomination=True)
    assert game.apply(Discard(cards("AS AC AH"), Suit.CLUBS)).hand.tricks.joker_suit is Suit.CLUBS
    with refused(m.error.cannot_nominate()):
        game.apply(Discard(cards("JK AS AH"))).apply(Discard(cards("AS AH TS"), Suit.CLUBS))


@pytest.mark.parametrize("calls", ["6S PASS", "PASS MIS", "OMIS PASS"])
def test_a_double_misere_answers_partners_misere(calls):
    with refused(m.error.double_misere_needs_partner()):
        auction(f"{calls} DMIS", double_misere=True)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"open_misere": "by_points", "open_misere_value": 200}, "open_misere misere_rank"),
        ({"misere": "after_seven", "misere_rank": "by_points", "misere_value": 140}, "misere misere_value"),
        ({"misere_kitty": False, "misere_joker": "discarded"}, "misere_kitty misere_joker"),
        ({"misere_kitty": False, "double_misere": True}, "misere_kitty double_misere"),
        ({"double_misere": True, "misere": "off"}, "double_misere misere"),
        ({"double_misere": True, "players": 6}, "double_misere players"),
        (
            {"double_misere": True, "misere_rank": "by_points", "misere_value": 510, "open_misere": "off"},
            "double_misere misere_value",
        ),
        ({"raise_to": "any"}, "raise_to last_raise"),
        ({"raise_to": "any", "last_raise": True, "auction": "one_round"}, "raise_to auction"),
        ({"slam_score": "plus_100", "slam": False}, "slam_score slam"),
        *(({"misere_value": value}, "misere_value 50 1,000") for value in (40, 135, 1010, True, "130")),
    ],
)
def test_options_that_conflict_or_are_out_of_range_are_named(options, named):
    with pytest.raises(InvalidRules) as raised:
        Rules.of(**options)
    assert set(named.split()) <= {word.strip(".,:()") for word in str(raised.value).split()}


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("misere 130", {"misere_value": 130}),
        ("Misère = 130, open misère for 230", {"misere_value": 130, "open_misere_value": 230}),
        ("double nullo", {"double_misere": True}),
        ("same dealer, no ace no face", {"redealer": "same", "weak_hand": "redeal"}),
        ("slam adds 100", {"slam_score": "plus_100"}),
        (
            "misère à 130, misère double, même brasseur",
            {"misere_value": 130, "double_misere": True, "redealer": "same"},
        ),
    ],
)
def test_rules_as_people_say_them(typed, options):
    assert Rules.parse(typed) == Rules(**options)
