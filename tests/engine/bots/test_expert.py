from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from fivehundred import Bid, Card, Deal, Game, Phase, Play, Ranking, Rules, Suit, cards
from fivehundred.bots import Expert
from fivehundred.bots.expert.sampling import sample_deals
from fivehundred.bots.solver import CARDS
from fivehundred.bots.solver.search import GONE
from tests.engine.positions import bid, dealt, play, playing, random_game, random_move, released_rules

STRONG_HEARTS = "JK JH JD AH KH QH 9H AS 5C 6C"


def expert(samples=16):
    return Expert(think=None, samples=samples, seed=1)


def choice(game, samples=16):
    return expert(samples).choose(game.knowledge(game.to_act))


def sampled(game, seat, count=200):
    """Each deal, as the cards of each seat and then those out of play."""
    for owners in islice(sample_deals(game.knowledge(seat), Random(1)), count):
        yield [{CARDS[card] for card in np.flatnonzero(owners == owner)} for owner in range(GONE + 1)]


def positions(seed):
    random = Random(seed)
    games = random_game(random, released_rules(random), hands=1, choose=random_move)
    return [game for game in games if game.to_act is not None]


@pytest.mark.parametrize("seed", range(25))
def test_its_move_is_legal_and_explained_under_any_rules(seed):
    bot = expert(2)
    for game in positions(seed):
        move, reason = bot.advise(game.knowledge(game.to_act))
        game.apply(move)
        assert reason.endswith(".") and len(reason) < 120


@pytest.mark.parametrize("seed", range(6))
def test_its_choice_is_the_same_when_the_cards_hidden_from_it_are_reshuffled(seed):
    random, differed = Random(seed), 0
    for game in positions(seed)[::3]:
        hand, seat = game.hand, game.to_act
        seen = {*hand.deal.hands[seat], *(hand.open_hand or ()), *(p.card for p in hand.tricks.plays)}
        seen |= set(hand.deal.kitty) if hand.contract and hand.contract.seat == seat else set()
        hidden = [card for card in game.rules.pack if card not in seen]
        swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        *hands, kitty, discards = (
            tuple(swap.get(card, card) for card in pile)
            for pile in (*hand.deal.hands, hand.deal.kitty, hand.discards)
        )
        held = tuple(tuple(swap.get(card, card) for card in pile) for pile in hand.held)
        other = replace(hand, deal=Deal(hand.deal.dealer, tuple(hands), kitty), held=held, discards=discards)
        differed += other != hand
        assert choice(game, 6) == choice(replace(game, hand=other), 6)
    assert differed


@pytest.mark.parametrize("seed", range(12))
def test_every_deal_that_it_imagines_fits_what_it_knows(seed):
    for game in positions(seed):
        if game.phase is Phase.AUCTION:
            continue
        hand, ranking = game.hand, game.hand.tricks.ranking
        deals = list(sampled(game, game.to_act, 5))
        assert len(deals) == 5
        for piles in deals:
            assert piles[game.to_act] == set(hand.held[game.to_act])
            assert [len(pile) for pile in piles[:4]] == [len(held) for held in hand.held]
            assert hand.open_hand is None or piles[hand.contract.seat] == set(hand.open_hand)
            for seat in range(4):
                assert not {ranking.suit_of(card) for card in piles[seat]} & hand.tricks.renounced(seat)


def test_it_reads_a_bid_as_a_suit_a_raise_as_support_and_discards_as_chosen():
    game = bid(dealt(east="AS KS QS AC KC QC 5D 6D 7D 4H"), "7H PASS 8H PASS PASS")
    game = game.apply(random_move(Random(1), game))
    hearts = {card for card in Card if Ranking.of(Suit.HEARTS).suit_of(card) is Suit.HEARTS}
    opener, _, raiser, passer, put_away = np.mean(
        [[len(pile & hearts) for pile in piles] for piles in sampled(game, 1)], axis=0
    )
    assert opener > 4.4 and raiser > 3.5 and passer < 2.5 and put_away < 0.1


def test_it_bids_no_higher_than_it_needs_to_go_out():
    assert choice(dealt(north=STRONG_HEARTS)).tricks >= 8
    assert choice(dealt(north=STRONG_HEARTS, scores=(420, 0))) is Bid.SIX_HEARTS


def test_it_sacrifices_only_when_the_others_are_about_to_go_out():
    hand = "JS AS TS 9S 5S QC 9C TD 8H 9H"
    assert choice(bid(dealt(east=hand), "7H")) is Bid.PASS
    assert choice(bid(dealt(east=hand, scores=(320, 200)), "7H")) is Bid.EIGHT_SPADES


def test_among_equal_cards_it_plays_the_natural_one():
    game = playing("7H", north="JK JH JD AH KH QH TH 9H 8H 7H", east="4H 5H 6H")
    assert choice(game) == Play(Card.JOKER)
    assert choice(play(game, "JK")) == Play(*cards("4H"))


def test_with_no_time_at_all_it_still_moves():
    game = Game(Rules()).deal(Deal.shuffled(Random(1)))
    while game.to_act is not None:
        game = game.apply(Expert(think=0).choose(game.knowledge(game.to_act)))
    assert game.hand.ended_by == "play"


def test_where_bidding_starts_at_seven_it_opens_a_strong_hand_and_passes_a_weak_one():
    rules = Rules(minimum_bid=7)
    assert choice(dealt(rules, north=STRONG_HEARTS)).trumps is Suit.HEARTS
    assert choice(dealt(rules, north="JH AH 9H 7H 5S 8S QS 6C 9C TD")) is Bid.PASS
