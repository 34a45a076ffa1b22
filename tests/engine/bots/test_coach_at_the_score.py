"""Verdicts that the score decides, and that the hand's points would get wrong."""

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, Play, Ranking, Rules, Suit, cards, to_record
from fivehundred.bots import Expert, coach
from fivehundred.bots.coach.grading import grade
from fivehundred.records.review import gather
from tests.engine.positions import bid, dealt, playing

SIX_HEARTS = "KH QH JH TH 8H JD"


def graded(game, move):
    return grade(game.knowledge(game.to_act), move, 1, len(game.hand.moves) + 1)


@pytest.mark.parametrize(("side_cards", "calls"), [("KS 8S 7D 6D", "PASS PASS"), ("AS 5S 7C 6C", "")])
def test_a_bid_that_goes_out_is_sound_though_a_lower_one_scores_more(side_cards, calls):
    game = bid(
        dealt(scores=(240, 300), **{"south" if calls else "north": f"{SIX_HEARTS} {side_cards}"}), calls
    )
    decision = graded(game, Bid.EIGHT_HEARTS)
    assert decision["grade"] == "sound" and decision["reason"].id != "coach.only_for_experts"


def test_a_hint_goes_by_the_same_chance():
    game = dealt(scores=(240, 300), north=f"{SIX_HEARTS} JK 5S 7C 6C")
    assert Expert(think=None, seed=1).choose(game.knowledge(0)) is Bid.EIGHT_HEARTS


def test_stopping_short_of_a_sure_game_is_a_blunder_though_it_costs_few_points():
    decision = graded(dealt(scores=(240, 300), north=f"{SIX_HEARTS} JK AC 7C 6C"), Bid.SEVEN_HEARTS)
    assert (decision["grade"], decision["better"]["bid"]) == ("blunder", "8H") and decision["cost"] < 100


def test_a_card_that_costs_ten_points_and_the_game_is_a_blunder():
    game = playing("8H", scores=(100, 490), north="JK JH JD AH KH QH TH 9H AS 4H", kitty="5S 6S 5C")
    decision = graded(game, Play(Card.FOUR_OF_HEARTS))
    assert decision["grade"] == "blunder" and decision["cost"] <= 10
    assert decision["win_chance"]["made"] < decision["win_chance"]["better"] / 2


@pytest.mark.parametrize("rules", ["classic", "players=3", "players=5", "players=6", "target=1000"])
def test_so_is_a_discard(rules):
    rules = Rules.parse(rules)
    hearts = Ranking.of(Suit.HEARTS).sorted(rules.pack)[:9]
    scores = (rules.target - 400, *[rules.target - 10] * (len(rules.sides) - 1))
    north, kitty = (*hearts, Card.ACE_OF_SPADES), cards("7C 8C 7D")
    rest = [card for card in rules.pack if card not in (*north, *kitty)]
    others = (tuple(rest[seat :: rules.players - 1]) for seat in range(rules.players - 1))
    game = Game(rules, scores).deal(Deal(rules.players - 1, (north, *others), kitty))
    game = bid(game, "8H" + " PASS" * (rules.players - 1))
    decision = graded(game, Discard(cards("AS 7C 8C")))
    assert decision["cost"] <= 10 and set(decision["better"]["cards"]) == {"7C", "8C", "7D"}


def test_points_that_cannot_change_the_result_are_no_mistake():
    rules = Rules(target="none", hands=1)
    game = dealt(rules, (1500, 0), north="JK JH JD AH KH QH TH 9H 8H 7H")
    decision = graded(game, Bid.PASS)
    assert decision["grade"] == "sound" and decision["cost"] > 200


@pytest.mark.parametrize("played_for_points", [{}, {"daily": "2027-01-15"}, {"tournament": "k7m2xq9d"}])
def test_the_last_hand_is_for_the_game_unless_it_is_scored_by_itself(played_for_points):
    game = dealt(Rules(target="none", hands=1), (0, 350), north=f"{SIX_HEARTS} JK AS 5C 7D")
    (decision,) = coach.review_hand(to_record(bid(game, "8H")) | played_for_points, 1)["decisions"]
    assert decision.get("better", {}).get("bid") == (None if played_for_points else "9H")


def test_the_bid_that_would_win_is_weighed_though_the_policy_would_never_make_it():
    game = dealt(Rules(target="none", hands=1), (110, 450), north="JK QH JH TH JC 8C AD KD 9D 4D")
    assert graded(game, Bid.SEVEN_DIAMONDS)["better"]["bid"] == "9D"
    moves = [Expert(None, seed=1, to_win=to_win).choose(game.knowledge(0)) for to_win in (False, True)]
    assert moves[0].tricks < 9 and moves[1] is Bid.NINE_DIAMONDS


def test_mistakes_are_ranked_by_the_chance_that_they_lost():
    record = to_record(bid(dealt(), "6S 6C 6D"))
    made = [(300, 0.45), (0, 0.1), (40, 0.3)]
    decisions = [
        {"step": step, "cost": cost, "better": {}, "win_chance": {"better": 0.5, "made": chance, "noise": 0}}
        for step, (cost, chance) in enumerate(made, 1)
    ]
    review = gather(record, [{"hand": 1, "decisions": decisions}])
    assert [each["cost"] for each in review["costliest"]] == [0, 40, 300]
