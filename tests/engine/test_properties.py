"""What must hold in every position of random games, under random house rules."""

import pickle
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from fivehundred import (
    Bid,
    Card,
    Deal,
    Discard,
    Game,
    IllegalMove,
    Phase,
    Pile,
    Play,
    Suit,
    cards,
    replay,
    to_record,
)
from tests.engine.positions import play, playing, random_game, random_rules

SEEDS = range(120)


@cache
def games():
    return [list(random_game(Random(seed), random_rules(Random(seed)))) for seed in SEEDS]


def positions(every=1):
    return [game for positions in games() for game in positions][::every]


def test_the_random_games_reach_every_kind_of_hand():
    hands = [line.hand for positions in games() for line in positions[-1].sheet]
    assert {Bid.MISERE, Bid.OPEN_MISERE, Bid.DOUBLE_MISERE, Bid("6NT"), Bid("7H")} <= {
        h.contract.bid for h in hands if h.contract
    }
    assert {hand.ended_by for hand in hands if not hand.contract} == {"passes", "play"}
    assert {hand.rules.players for hand in hands} == {2, 3, 4, 5, 6} and any(h.tricks.partner for h in hands)
    assert any(hand.auction.redealer is not None for hand in hands)
    assert any(hand.contract and not hand.discards for hand in hands)
    assert any(hand.tricks.joker_suit for hand in hands)
    assert any(played.suit for hand in hands for played in hand.tricks.plays)


def test_cards_are_conserved():
    for game in positions():
        hand = game.hand
        aside = hand.aside
        everywhere = [*sum(hand.held, aside), *(played.card for played in hand.tricks.plays)]
        for dealt, seen in zip(sum(hand.deal.piles, ()), sum(hand.piles, ()), strict=True):
            everywhere += [seen.card] * bool(seen.card) + [dealt.under] * seen.covered
        assert sorted(everywhere) == sorted(game.rules.pack)


def test_the_player_to_act_has_a_legal_move():
    for game in positions():
        if game.phase is not Phase.EXCHANGE:
            assert bool(game.legal_moves()) == (game.to_act is not None)


def test_exactly_the_moves_on_offer_are_accepted():
    for game in positions(every=17):
        if game.phase in (Phase.AUCTION, Phase.PLAY):
            accepted = set()
            for move in (
                *Bid,
                *map(Play, Card),
                *(Play(joker, suit) for joker in cards("JK JL") for suit in Suit),
            ):
                with suppress(IllegalMove):
                    game.apply(move)
                    accepted.add(move)
            assert accepted == set(game.legal_moves())


def test_every_hand_ends_and_the_sheet_adds_up():
    for *_, game in games():
        assert game.scores == tuple(map(sum, zip(*(line.result.points for line in game.sheet), strict=True)))
        for hand, _ in game.sheet:
            side_of = game.rules.variant.side_of
            lost_misere = hand.tricks.is_misere and hand.tricks_won[side_of[hand.contract.seat]] == 1
            assert sum(hand.tricks_won) == 10 or hand.ended_by == "passes" or lost_misere


@pytest.mark.parametrize("auction", ["open", "reentry", "suit_change"])
def test_an_auction_that_raises_reopen_ends_though_everyone_bids_the_least_that_they_can(auction):
    random = Random(auction)
    for _ in range(100):
        rules = random_rules(random, auction=auction, last_raise=True, raise_to="any")
        game = Game(rules).deal(Deal.shuffled(random, rules))
        for _ in range((len(rules.ladder) + 1) * (rules.players + 1)):
            if game.phase is Phase.AUCTION:
                bids = game.legal_moves()
                game = game.apply(
                    bids[game.hand.auction.is_last_raise or random.random() < 0.1 < len(bids) - 1]
                )
        assert game.phase is not Phase.AUCTION


def test_replay_gives_the_same_game():
    for game in [*positions(every=101), *(positions[-1] for positions in games())]:
        assert replay(to_record(game)) == game


def reveals(before, after):
    covered = [[pile.covered for pile in sum(hand.piles, ())] for hand in (before, after)]
    return covered[0] != covered[1] or before.tricks.partner != after.tricks.partner


def test_taking_back_a_card_gives_the_position_before_it():
    for positions in games()[:25]:
        for before, after in zip(positions[::3], positions[1::3], strict=False):
            if before.phase is after.phase is Phase.PLAY and not reveals(before.hand, after.hand):
                assert after.take_back(before.to_act) == before


@pytest.mark.parametrize("seat", range(4))
def test_a_seat_knows_the_same_when_the_cards_hidden_from_it_are_reshuffled(seat):
    random, compared = Random(seat), 0
    for game in positions(every=23):
        # Most shuffles would make some earlier play a revoke, and those are not the same game.
        with suppress(IllegalMove):
            own = seat % game.rules.players
            other = reshuffled(game, own, random)
            assert other.knowledge(own) == game.knowledge(own)
            compared += other.hand.deal != game.hand.deal
    assert compared > 150


def reshuffled(game, seat, random):
    """The same moves from another deal, which differs only in cards that `seat` has not seen."""
    hand = game.hand
    seen = {*hand.deal.hands[seat], *(played.card for played in hand.tricks.plays), *(hand.open_hand or ())}
    seen.update(pile.card for pile in sum(hand.piles, ()))
    seen.update(hand.taken_by(seat))
    hidden = [card for card in game.rules.pack if card not in seen]
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    other = Game(game.rules).deal(
        Deal(
            hand.deal.dealer,
            tuple(map(swapped, hand.deal.hands)),
            swapped(hand.deal.kitty),
            tuple(tuple(Pile(*swapped(pile)) for pile in piles) for piles in hand.deal.piles),
        )
    )
    for _, move, _ in hand.moves:
        other = other.apply(replace(move, cards=swapped(move.cards)) if isinstance(move, Discard) else move)
    return replace(game, hand=other.hand)


@pytest.mark.parametrize("seed", range(40))
def test_what_is_cached_from_move_to_move_is_what_would_be_worked_out_afresh(seed):
    for game in random_game(Random(seed), random_rules(Random(seed))):
        for value in (game, game.hand, game.hand.tricks):
            fresh = replace(value)
            assert vars(value) == {name: getattr(fresh, name) for name in vars(value)}


def test_a_position_is_pickled_without_its_cached_tables():
    tricks = play(playing("7H", north="AS"), "AS").hand.tricks
    copy = pickle.loads(pickle.dumps(tricks))
    assert copy == tricks and copy.ranking is tricks.ranking
