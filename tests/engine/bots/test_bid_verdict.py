"""A bid's verdict speaks of the score and of partner where they bore on it, and nowhere else."""

from fivehundred import Bid
from fivehundred.bots.coach.grading import grade
from fivehundred_words import Message, m
from tests.engine.positions import SLAM, bid, dealt

OF_THE_SCORE = {"coach.score_decides", "coach.failure_loses_game", "reason.wins_game", "reason.stop_game"}
OF_PARTNER = {"coach.partner_decides", "reason.partner_bid", "reason.cheapest_raise"}


def said(value):
    if not isinstance(value, Message):
        return []
    return [value, *(each for argument in value.arguments.values() for each in said(argument))]


def verdict(game, move):
    decision = grade(game.knowledge(game.to_act), move, 1, len(game.hand.moves) + 1)
    return decision.get("better", {}).get("bid"), said(decision["reason"])


def ids(reason):
    return {each.id for each in reason}


def test_the_score_decides_a_bid_that_only_stops_the_others_going_out():
    def at(scores):
        return verdict(
            bid(dealt(scores=scores, west="AS QS 8S 5S 6H AC QC 7C 6C QD"), "6S PASS PASS"), Bid.PASS
        )

    better, reason = at((470, -210))
    assert m.coach.score_decides(ours=-210, theirs=470, bid=better) in reason
    assert m.reason.stop_game(seat=0, bid="6S") in reason and not ids(reason) & OF_PARTNER
    assert not ids(at((40, 60))[1]) & OF_THE_SCORE


def test_partner_decides_a_raise_that_the_hand_is_not_worth_alone():
    better, reason = verdict(bid(dealt(south="KS JS JH 7H 6H 5H 4H 8C 7C 9D"), "6H PASS"), Bid.PASS)
    assert m.coach.partner_decides(seat=0, call="6H", bid=better) in reason
    assert not ids(reason) & OF_THE_SCORE


def test_a_bid_whose_failure_would_lose_the_game_says_so():
    game = dealt(scores=(-220, -400), north="KH QH JH TH 8H JD AS 5S 7C 6C")
    assert m.coach.failure_loses_game(bid="8H") in verdict(game, Bid.EIGHT_HEARTS)[1]


def test_neither_is_named_where_the_cards_alone_decide():
    game = bid(dealt(scores=(40, 60), south=SLAM), "6H PASS")
    for move, is_mistake in ((Bid.PASS, True), (Bid.TEN_HEARTS, False)):
        better, reason = verdict(game, move)
        assert bool(better) == is_mistake and not ids(reason) & (OF_THE_SCORE | OF_PARTNER)
