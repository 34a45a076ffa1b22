import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest

from fivehundred import Bid, Card, Phase, Play, Ranking, Rules, Suit, cards
from fivehundred.bots import Expert
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.translation import as_known
from fivehundred.bots.search.playouts import Goal, Playouts
from fivehundred_words import m
from tests.engine.positions import (
    bid,
    dealt,
    play,
    playing,
    random_game,
    random_move,
    random_rules,
    refused,
    with_cards_swapped,
)

STRONG_HEARTS = "JK JH JD AH KH QH 9H AS 5C 6C"
LOW = "5S 6S 7S 4H 5H 6H 5C 6C 4D 5D"
# Each number of players, and a double misère.
GAMES = (*range(2, 7), "DMIS")


def choice(game, samples=16):
    return Expert(think=None, samples=samples, seed=1).choose(game.knowledge(game.to_act))


def at_once(game):
    return Expert(think=0).choose(game.knowledge(game.to_act))


def sampled(game, seat, count):
    """Each deal as a state, with the cards of each seat."""
    for deal in Playouts(as_known(game.knowledge(seat)), np.random.default_rng(1), Goal()).deals(count):
        masks = deal[f.HELD : f.HELD + game.rules.players]
        yield deal, [{card for bit, card in enumerate(game.rules.pack) if mask >> bit & 1} for mask in masks]


def positions(kind, seed):
    random = Random(f"{kind} {seed}")
    if kind == "DMIS":
        rules, choose = random_rules(random, players=4, double_misere=True, misere="any"), in_a_double_misere
    else:
        rules, choose = random_rules(random, players=kind), random_move
    return [game for game in random_game(random, rules, hands=1, choose=choose) if game.to_act is not None]


def in_a_double_misere(random, game):
    if game.phase is Phase.AUCTION:
        return {0: Bid.MISERE, 2: Bid.DOUBLE_MISERE}.get(len(game.hand.auction.calls), Bid.PASS)
    return random_move(random, game) if game.phase is Phase.EXCHANGE else at_once(game)


@pytest.mark.parametrize("kind", GAMES)
def test_its_move_is_legal_and_explained_under_any_rules(kind):
    for seed in range(8):
        bot = Expert(think=0) if seed else Expert(think=None, samples=4, seed=1)
        for game in positions(kind, seed):
            move, reason = bot.advise(game.knowledge(game.to_act))
            game.apply(move)
            assert 0 < len(str(reason)) < 280


def reshuffled(game, random):
    """The same position, but for where the cards lie that the seat to act cannot see."""
    hand, seat = game.hand, game.to_act
    seen = {*hand.deal.hands[seat], *(hand.open_hand or ()), *(p.card for p in hand.tricks.plays)}
    seen |= {pile.card for piles in hand.piles for pile in piles}
    seen |= set(hand.taken_by(seat))
    hidden = [card for card in game.rules.pack if card not in seen]
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def swapped(pile):
        return tuple(swap.get(card, card) for card in pile)

    hand = replace(
        hand,
        deal=with_cards_swapped(hand.deal, swap),
        held=tuple(map(swapped, hand.held)),
        discards=swapped(hand.discards),
        partner_discards=swapped(hand.partner_discards),
    )
    return replace(game, hand=hand)


@pytest.mark.parametrize("kind", GAMES)
def test_its_advice_is_the_same_when_the_cards_hidden_from_it_are_reshuffled(kind):
    random, differed, expert = Random(kind), 0, Expert(think=None, samples=6, seed=1)
    for game in [*positions(kind, 0), *positions(kind, 1)][::4]:
        other = reshuffled(game, random)
        differed += other != game
        assert expert.advise(game.knowledge(game.to_act)) == expert.advise(other.knowledge(game.to_act))
    assert differed


@pytest.mark.parametrize("kind", GAMES)
def test_every_deal_that_it_imagines_fits_what_it_knows(kind):
    for game in (game for seed in range(4) for game in positions(kind, seed)):
        hand, tricks = game.hand, game.hand.tricks
        deals = list(sampled(game, game.to_act, 3))
        assert len(deals) == 3
        for deal, held in deals:
            assert held[game.to_act] == set(hand.held[game.to_act])
            assert [len(cards) for cards in held] == [len(cards) for cards in hand.held]
            defenders = held[1 - game.to_act % 2 :: 2]
            assert not set(game.knowledge(game.to_act).passed) & set().union(*defenders)
            assert f.UNKNOWN not in deal[f.UNDER : f.UNDER + f.PILES]
            assert hand.open_hand is None or held[hand.contract.seat] == set(hand.open_hand)
            if tricks.called and tricks.partner is None:
                assert tricks.called.card in set().union(*held) - held[hand.contract.seat]
            for seat, cards_held in enumerate(held if game.rules.joker_follow != "any" else ()):
                assert not {tricks.ranking.suit_of(card) for card in cards_held} & tricks.renounced(seat)


def test_it_reads_a_bid_as_a_suit_a_raise_as_support_and_discards_as_chosen():
    game = bid(dealt(east="AS KS QS AC KC QC 5D 6D 7D 4H"), "7H PASS 8H PASS PASS")
    for _ in ("discard", "lead"):
        game = game.apply(at_once(game))
    hearts = Ranking.of(Suit.HEARTS).trump_cards
    opener, own, raiser, passer = np.mean(
        [[len(cards & hearts) for cards in held] for _, held in sampled(game, 1, 200)], axis=0
    )
    unplayed = len(hearts & set(game.rules.pack) - {played.card for played in game.hand.tricks.plays})
    assert opener > 3.4 and raiser > 3 and passer < 2.8
    assert opener + own + raiser + passer > unplayed - 0.2


def test_it_takes_no_risk_that_it_need_not_to_go_out():
    assert choice(dealt(north=STRONG_HEARTS, scores=(420, 0))) is Bid.EIGHT_HEARTS  # All eight are sure.


@pytest.mark.parametrize("trumps", Suit)
def test_it_never_stops_short_of_a_sure_ten_that_wins_the_game(trumps):
    top = Ranking.of(trumps).sorted(Rules().pack)[:8]
    for side_suits in combinations([suit for suit in Suit if suit is not trumps], 2):
        south = " ".join([*top, *(f"A{suit}" for suit in side_suits)])
        for calls in ("PASS PASS", "6S PASS", "7NT PASS", "PASS 8D"):
            assert at_once(bid(dealt(south=south, scores=(60, 140)), calls)) is Bid(f"10{trumps}")


def test_one_long_suit_is_bid_in_no_trumps_only_when_that_is_sure_at_a_high_level():
    hands = {"JK AH KH QH JH TH 5S 6S 5C 6C": False, "JK AH KH QH JH TH 9H 8H 5C 6S": True}
    for north, is_no_trumps in hands.items():
        call = at_once(bid(dealt(north=north, scores=(400, 0)), ""))
        assert call.tricks and (call.trumps is None) is is_no_trumps


def test_it_does_not_stake_a_level_game_on_a_doubtful_open_misere():
    doubtful = dealt(east="KS 9S 5S QH JH 6H 5H QC 8D 4D")
    assert at_once(bid(doubtful, "6C 6H 7C PASS 8C")) is not Bid.OPEN_MISERE
    assert at_once(bid(dealt(east="5S 6S 7S 4H 5H 6H 5C 6C 4D 5D"), "8NT")) is Bid.OPEN_MISERE


@pytest.mark.parametrize("choose", [at_once, choice])
@pytest.mark.parametrize("options", [{"misere_value": 130}, {"misere_kitty": False}])
def test_a_misere_that_pays_less_or_has_no_kitty_takes_a_safer_hand(choose, options):
    rules, doubtful = Rules(open_misere="off", **options), "5S 6S 9S 4H 6H TH 5C 8C 4D KD"
    assert choose(bid(dealt(east=doubtful), "7S")) is Bid.MISERE
    assert choose(bid(dealt(rules, east=doubtful), "7S")) is Bid.PASS
    assert choose(bid(dealt(rules, east=LOW), "7S")).is_misere


@pytest.mark.parametrize("choose", [at_once, choice])
def test_it_doubles_a_partners_misere_only_with_low_cards_of_its_own(choose):
    rules = Rules(double_misere=True)
    assert choose(bid(dealt(rules, south=LOW), "MIS PASS")) is Bid.DOUBLE_MISERE
    assert choose(bid(dealt(rules, south=STRONG_HEARTS), "MIS PASS")) is not Bid.DOUBLE_MISERE


@pytest.mark.parametrize("choose", [at_once, choice])
def test_it_throws_in_a_weak_hand_unless_it_is_a_misere_or_the_game_would_be_lost(choose):
    rules, weak = Rules(weak_hand="redeal"), "TS 9S 8S TC 9C 8C TD 9D TH 9H"
    assert choose(bid(dealt(rules, east=weak), "7H")) is Bid.REDEAL
    assert choose(bid(dealt(rules, east=LOW), "7H")).is_misere
    last_hand = replace(rules, hands=1, thrown_in="counts")
    assert choose(bid(dealt(last_hand, scores=(20, 0), east=weak), "7H")) is not Bid.REDEAL


def test_it_sacrifices_only_when_the_others_are_about_to_go_out():
    hand = "JS QS TS 9S 5S 6S 9C TD 8D 9D"
    assert choice(bid(dealt(east=hand), "9H")) is Bid.PASS
    assert choice(bid(dealt(east=hand, scores=(320, 200)), "7H")) is not Bid.PASS


def test_among_equal_cards_it_plays_the_natural_one():
    game = playing("7H", north="JK JH JD AH KH QH TH 9H 8H 7H", east="4H 5H 6H")
    assert choice(game) == Play(Card.JOKER)
    assert choice(play(game, "JK")) == Play(*cards("4H"))


@pytest.mark.parametrize("suit", Suit)
def test_it_unblocks_the_suit_that_its_partner_is_running(suit):
    side, other = [each for each in Suit if each is not suit][:2]

    def held(ranks, of):
        return " ".join(f"{rank}{of}" for rank in ranks)

    game = playing(
        "8NT",
        north=f"JK {held('AKJT987', suit)} 4D 4H",
        east=f"{held('AKQJT', side)} {held('AKQJT', other)}",
        south=f"{held('Q65', suit)} {held('987', side)} {held('9876', other)}",
    )
    while len(game.hand.tricks.plays) < 6:
        lead = {0: f"A{suit}", 4: f"K{suit}"}.get(len(game.hand.tricks.plays))
        game = play(game, lead) if lead else game.apply(game.legal_moves()[-1])
    assert Card.parse(f"Q{suit}") in game.hand.held[2]
    assert at_once(game) == choice(game, samples=100) == Play(Card.parse(f"Q{suit}"))


def test_with_no_time_to_search_it_plays_a_hand_without_numba():
    program = (
        "import sys, random; from fivehundred import *; from fivehundred.bots import Expert\n"
        "game = Game().deal(Deal.shuffled(random.Random(1)))\n"
        "while game.to_act is not None: game = game.apply(Expert(0).choose(game.knowledge(game.to_act)))\n"
        "print(game.hand.ended_by, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "play False\n"


def test_it_refuses_to_move_out_of_turn():
    with refused(m.error.not_to_act()):
        Expert(think=0).choose(dealt().knowledge(2))


def test_where_bidding_starts_at_seven_it_opens_a_strong_hand_and_passes_a_weak_one():
    rules = Rules(minimum_bid=7)
    assert choice(dealt(rules, north=STRONG_HEARTS)).trumps is Suit.HEARTS
    assert choice(dealt(rules, north="QH KH 9H 7H 5S 8S QS 6C 9C TD")) is Bid.PASS
