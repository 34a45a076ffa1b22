from random import Random

import pytest

from fivehundred import Bid, Deal, Discard, Game, Phase
from fivehundred.bots import Steady
from fivehundred.bots.advice import advise, bidding, trials
from fivehundred.question import Question
from tests.engine.positions import random_rules

HEARTS = "JK JH JD AH KH 7H AS 8S 6C 5D"


def chances(advice):
    return {choice.bid: choice.makes for choice in advice.choices}


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 24)
    yield
    bidding.searched.cache_clear()


@pytest.mark.parametrize("search", [True, False])
def test_plain_hands_get_plain_advice(search):
    sure = advise(Question.read("JK JH JD AH KH QH TH AS AC AD"), search=search)
    assert (sure.bid.tricks, chances(sure)[sure.bid], sure.estimate) == (10, 1, not search)
    poor = advise(Question.read("QS 9S 7S QC 8C 7C TD 9D TH 8H", "8D"), search=search)
    assert poor.bid is Bid.PASS
    assert all(makes < 0.3 for makes in chances(poor).values() if makes is not None)


def test_a_strong_hand_is_shown_how_high_it_can_go():
    assert {Bid.NINE_HEARTS, Bid.TEN_HEARTS} <= set(chances(advise(Question.read(HEARTS), search=False)))


def test_the_same_question_gets_the_same_answer_and_a_kitty_does_not_change_the_bid():
    first = advise(Question.read(HEARTS, "6S"))
    bidding.searched.cache_clear()
    again = advise(Question.read(HEARTS.split()[::-1], "6 spades", kitty="QH 9C 5S"))
    assert (again.bid, again.reason, again.choices) == (first.bid, first.reason, first.choices)
    assert (first.discard, again.discard.contract, again.bid.trumps) == (None, first.bid, "H")
    assert set(again.discard.cards) <= {"8S", "5S", "9C", "6C", "5D"}


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_the_advice_is_legal_and_agrees_with_its_chances(seed):
    check_at_random(Random(seed))


def check_at_random(random):
    rules = random_rules(random)
    game = Game(rules).deal(deal := Deal.shuffled(random, rules))
    for _ in range(random.randrange(7)):
        after = game.apply(Steady().choose(game.knowledge(game.to_act)))
        game = after if after.phase is Phase.AUCTION else game
    known = game.knowledge(seat := game.to_act)
    tops = (
        [[pile.card for pile in known.piles[each]] for each in (seat, 1 - seat)] if known.piles else ["", ""]
    )
    kitty = deal.kitty if any(bid.tricks > 6 for bid in known.legal_bids) else ""
    bids = [call.bid for call in known.auction.calls]
    question = Question.read(known.held, bids, "", rules, kitty=kitty, piles=tops[0], their_piles=tops[1])
    for search in (False, True):
        advice = advise(question, search=search)
        shown = chances(advice)
        assert advice.bid in shown
        assert set(shown) <= set(known.legal_bids)
        assert all((makes is not None) == bid.is_contract for bid, makes in shown.items())
        assert advice.reason.text("fr") != advice.reason.text("en")
        if discard := advice.discard:
            won = game
            for call in question.exchange(discard.contract).auction.calls[len(bids) :]:
                won = won.apply(call.bid)
            assert won.to_act == seat
            won.apply(Discard(discard.cards, discard.joker_suit, discard.call))
    if advice.bid.is_contract and shown[advice.bid] < 0.45 and Bid.PASS in shown:
        assert rules.is_inkle(advice.bid) or "ask.gamble" in repr(advice.reason)
    return advice
