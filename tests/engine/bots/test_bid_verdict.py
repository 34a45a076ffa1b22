"""A bid's verdict speaks of the score and of partner where they bore on it, and nowhere else."""

from itertools import product
from random import Random

from fivehundred import Bid, Contract, Deal, Game, Phase, Rules
from fivehundred.bots.coach import bid_verdict
from fivehundred.bots.coach.grading import grade
from fivehundred.bots.search.playouts import Goal
from fivehundred.bots.search.verdict import Gain
from fivehundred.scoring import Tally, is_made, score
from fivehundred_words import Message, m
from tests.engine.positions import SLAM, bid, dealt, random_move, random_rules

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


def _always_loses(game, bid):
    rules, side = game.rules, game.rules.variant.side_of[game.to_act]
    contract, sides = Contract(game.to_act, bid), range(len(rules.sides))
    splits = (tricks for tricks in product(range(11), repeat=len(sides)) if sum(tricks) == 10)
    failures = (Tally(contract, tricks) for tricks in splits if not is_made(rules, contract, tricks))
    results = (score(rules, tally, game.scores, game.hands_played) for tally in failures)
    return all(result.outcome and side not in result.winners for result in results)


def _is_the_score(game, ours, theirs):
    others = list(game.scores)
    own = others.pop(game.rules.variant.side_of[game.to_act])
    return any(game.scores) and ours == own and theirs == (others[0] if len(others) == 1 else None)


# Each takes the game, the better bid, the one made, and the sentence's arguments.
CONDITIONS = {
    "coach.failure_loses_game": lambda game, better, made, bid: bid is made and _always_loses(game, bid),
    "coach.score_decides": lambda game, better, made, ours, theirs, bid: (
        bid is better and _is_the_score(game, ours, theirs)
    ),
    "coach.partner_decides": lambda game, better, made, seat, call, bid: (
        bid is better
        and seat in game.rules.variant.partners_of(game.to_act)
        and (seat, call, None) in game.hand.auction.calls
    ),
    "coach.leave_it": lambda game, better, made, bid: (
        better is Bid.PASS and game.hand.auction.contract.bid is bid
    ),
}


def test_what_a_verdict_says_of_the_auction_and_the_score_is_true(monkeypatch, auctions=16):
    monkeypatch.setattr(bid_verdict, "_DEALS", 4)
    reached = set()
    for seed in range(auctions):
        random = Random(seed)
        rules = random_rules(random) if seed % 2 else Rules()
        game = Game(rules, tuple(random.randrange(-450, 450, 10) for _ in rules.sides))
        game = game.deal(Deal.shuffled(random, rules))
        while game.phase is Phase.AUCTION:
            better, made = random_move(random, game), random_move(random, game)
            # A loss so large that nothing is left of it, and one so small that all is.
            loss = random.choice([Gain(1, 0), Gain(-2, 0)])
            reason = bid_verdict.why_better(game.knowledge(game.to_act), better, made, loss, Goal())
            for each in (each for each in said(reason) if each.id in CONDITIONS):
                assert CONDITIONS[each.id](game, better, made, **each.arguments), (seed, each)
                reached.add(each.id)
            game = game.apply(made)
    assert reached == set(CONDITIONS)
