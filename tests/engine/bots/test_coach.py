import json
from random import Random

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, Phase, Rules, cards, to_record
from fivehundred.bots import Expert, Steady, coach
from fivehundred.records.review import from_stored, gather, to_stored
from fivehundred_words import m
from tests.deals import deal
from tests.engine.positions import bid, card_move, dealt, play

STRONG = {"north": "JK JH JD AH KH QH AS KS AC 5C", "kitty": "5S 6S 4D"}


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(coach.grading, "_SAMPLES", 64)


def reviewed(cards_dealt, *moves, rules=None):
    game = Game(rules or Rules()).deal(cards_dealt)
    for move in moves:
        game = game.apply(move)
    record = to_record(game)
    return gather(record, [coach.review_hand(record, 1)])


def test_a_wild_bid_is_a_blunder_with_its_reason_in_figures():
    review = reviewed(deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H"), Bid.NINE_HEARTS)
    (worst,) = review["costliest"]
    assert worst["grade"] == "blunder" and Bid(worst["better"]["bid"]).tricks <= 6
    chance = worst["reason"].arguments["last"]
    assert worst["cost"] > worst["noise"] > 0 and (chance.id, chance.arguments["bid"]) == (
        "reason.would_make",
        "9H",
    )
    assert review["lost"] == [worst["cost"], 0, 0, 0]


def test_a_mistake_keeps_the_other_moves_that_were_as_good():
    game = bid(
        Game().deal(deal(north="JK JH JD AH KH QH TH 9H AS AC", kitty="AD 5C 6C")), "10H PASS PASS PASS"
    )
    keeps_losers = coach.grading.grade(game.knowledge(0), Discard(cards("AS AC AD")), 1, 5)
    assert keeps_losers["as_good"]
    assert all({"5C", "6C"} <= set(move["cards"]) for move in keeps_losers["as_good"])
    game = Game().deal(deal(north="JK JH JD AH KH QH TH 9H 8H 7H"))
    wild = coach.grading.grade(game.knowledge(0), Bid.OPEN_MISERE, 1, 1)
    bids = {move["bid"] for move in (wild["better"], *wild["as_good"])}
    assert Bid.TEN_HEARTS in bids and not {Bid.PASS, Bid.TEN_SPADES, Bid.OPEN_MISERE} & bids


def test_a_card_that_costs_only_experts_is_no_mistake(monkeypatch):
    monkeypatch.setattr(coach.grading, "_SAMPLES", 256)
    hands = {"east": "7S TS 6D 9D 8H QH JK TH 8S 4D", "south": "4H 9C 7C 7D JS QS AS AH 5H KS"}
    game = Game().deal(deal(2, north="5D JC QD AD 6S AC KH TD 9H 6C", kitty="QC 8C 8D", **hands))
    game = bid(game, "6H PASS 7H PASS PASS").apply(Discard(cards("8C QC 7S")))
    game = play(game, "JK 4H 6H 9H 8H 5H JD KH")
    decision = coach.grading.grade(game.knowledge(3), card_move("5S"), 1, 15)
    assert decision["grade"] == "sound" and decision["cost"] > decision["noise"]
    assert decision["reason"].id == "coach.only_for_experts"


def test_a_mistake_is_credited_to_whoever_made_it():
    weak = deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H")
    (hand,) = reviewed(weak, Bid.NINE_HEARTS)["hands"]
    for by, name in ((None, "North"), ("bot", m.name.a_bot()), ("7", "Late")):
        record = to_record(Game().deal(weak).apply(Bid.NINE_HEARTS, by=by))
        review = gather(record | {"substitutes": [{"id": "7", "name": "Late"}]}, [hand])
        assert (review["costliest"][0]["name"], any(review["lost"])) == (name, by is None)
    assert gather(to_record(Game().deal(weak).apply(Bid.NINE_HEARTS)) | {"players": None}, [hand])["lost"][0]


def test_throwing_away_trumps_is_a_blunder_and_open_cards_are_told_apart():
    moves = (Bid.NINE_HEARTS, Bid.PASS, Bid.PASS, Bid.PASS, Discard(cards("JK JH JD")))
    (hand,) = reviewed(deal(**STRONG), *moves)["hands"]
    discard = hand["decisions"][-1]
    assert discard["grade"] == "blunder" and not {"JK", "JH", "JD"} & set(discard["better"]["cards"])
    told = hand["open_cards"]["summary"].arguments
    assert (told["bid"], told["made"], hand["open_cards"]["points"][0]) == ("9H", False, -400)


def test_a_first_look_has_one_players_own_ideas_and_the_whole_review_keeps_its_verdicts():
    game = bid(Game().deal(deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H")), "9H")
    game = game.apply(Expert(think=0).choose(game.knowledge(1)))
    record = to_record(bid(game, "10NT"))
    north, east = (coach.first_look(record, 1, user) for user in ("north", "east"))
    assert [each["grade"] for each in north["decisions"]] == ["blunder"] and east["decisions"] == []
    assert gather(record, [north])["done"] == 0
    whole, judged = coach.review_hand(record, 1), from_stored(json.loads(json.dumps(to_stored(north))))
    assert whole["decisions"][:1] == north["decisions"] and len(whole["decisions"]) == 3
    assert to_stored(coach.review_hand(record, 1, judged["decisions"])) == to_stored(whole)


def test_a_verdict_does_not_depend_on_cards_that_the_player_could_not_see():
    one = deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H", south="JK JH JD AH KH QH TH AS AC AD")
    other = deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H", east="JK JH JD AH KH QH TH AS AC AD")
    assert reviewed(one, Bid.NINE_HEARTS)["costliest"] == reviewed(other, Bid.NINE_HEARTS)["costliest"] != []


def test_equal_cards_are_no_choice_and_noise_is_never_a_mistake():
    game = Game().deal(deal(north="JK JH JD AH KH QH TH 9H 8H 7H"))
    while game.to_act is not None:
        game = game.apply(Steady().choose(game.knowledge(game.to_act)))
    decisions = coach.review_hand(to_record(game), 1)["decisions"]
    assert len(decisions) == len(game.hand.moves)
    assert next(each for each in decisions if "card" in each["move"])["grade"] == "forced"
    assert all(each["cost"] >= each["noise"] for each in decisions if "better" in each)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (Rules(all_pass="no_trumps"), [Bid.PASS] * 4 + [Card.ACE_OF_SPADES]),
        (Rules(), [Bid.PASS] * 4),
        (Rules(), [Bid.OPEN_MISERE, *[Bid.PASS] * 3, Discard(cards("JK AS AC")), Card.FOUR_OF_DIAMONDS]),
        (Rules.of("american"), [Bid.SIX_HEARTS, Bid.PASS]),
    ],
)
def test_every_kind_of_hand_can_be_reviewed(rules, moves):
    (hand,) = reviewed(deal(**STRONG, rules=rules), *moves, rules=rules)["hands"]
    assert [each["step"] for each in hand["decisions"]] == list(range(1, len(moves) + 1))
    assert all(each["reason"].text("fr") for each in hand["decisions"])


@pytest.mark.parametrize(
    ("options", "calls", "made"),
    [
        ({"double_misere": True}, "MIS PASS DMIS PASS PASS", False),
        ({"misere_kitty": False}, "MIS PASS PASS PASS", True),
        ({"misere_joker": "discarded", "misere_value": 130}, "PASS PASS MIS PASS", False),
        ({"weak_hand": "redeal", "all_pass": "no_trumps"}, "REDEAL", None),
    ],
)
def test_a_hand_under_the_rules_from_sheets_is_reviewed(options, calls, made):
    rules = Rules(**options)
    cards_dealt = deal(north="5S 6S 7S 4H 5H 6H 5C 6C 4D 5D", south="JK AS KS AH KH QH AC KC AD KD")
    game = bid(Game(rules).deal(cards_dealt), calls)
    while game.phase is Phase.EXCHANGE:
        game = game.apply(Expert(think=0).choose(game.knowledge(game.to_act)))
    moves = [move for _, move, _ in game.hand.moves]
    (hand,) = reviewed(cards_dealt, *moves, rules=rules)["hands"]
    assert len(hand["decisions"]) == len(moves)
    if made is None:
        assert hand["open_cards"] is None
    else:
        contract = game.hand.contract.bid
        assert hand["open_cards"]["summary"] == m.coach.open_misere(bid=contract, made=made)
        assert hand["open_cards"]["points"] == (rules.value_of(contract) * (1 if made else -1), 0)


@pytest.mark.parametrize("rules", ["players=2", "players=5", "quebec"])
def test_the_coach_finds_no_blunder_in_the_experts_play_of_any_game(rules):
    rules, expert = Rules.parse(rules), Expert(think=None, samples=64, seed=1)
    game = Game(rules).deal(Deal.shuffled(Random(3), rules))
    while game.to_act is not None:
        game = game.apply(expert.choose(game.knowledge(game.to_act)))
    review = coach.review_hand(to_record(game), 1)
    assert {each["grade"] for each in review["decisions"]} <= {"forced", "sound", "mistake"}
    assert any(each["deals"] for each in review["decisions"]) and review["open_cards"] is None


def test_the_coach_agrees_with_the_experts_bid_over_a_long_auction():
    game = dealt(Rules.of("australian"), (230, 360), east="JS 7S AH KH 9H 5H JC TC 8C 7D")
    known = bid(game, "6D 7C 7D 7H 8D").knowledge(1)
    move = Expert(think=None, seed=1).choose(known)
    assert move is not Bid.NINE_CLUBS and coach.grading.grade(known, move, 1, 6)["grade"] == "sound"
