"""The fast game is held to the engine, over random play under random rules."""

from functools import cache
from random import Random

import numpy as np

from fivehundred import Bid, Deal, Game, Phase
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.auction import may_bid
from fivehundred.bots.fast.play import apply, callable_cards, legal_cards, must_discard, nameable_suits
from fivehundred.bots.fast.scoring import ending
from fivehundred.bots.fast.tables import BIDS, SUITS
from fivehundred.bots.fast.translation import actions_of, as_known, dealt, mask_of, move_of
from fivehundred.bots.policy.network import networks_for
from fivehundred.bots.policy.observation import (
    HEADS,
    MOST_CANDIDATES,
    POSITION_WIDTH,
    ROW_WIDTH,
    candidates,
    describe,
    head_of,
)
from fivehundred.bots.search.batches import POINTS, Batch, choices
from fivehundred.bots.search.inference import best_candidates
from fivehundred.bots.search.win_chance import move_on
from fivehundred.cards import RANKS
from tests.engine.positions import random_move, random_rules, with_cards_swapped

DOUBLE = {"players": 4, "double_misere": True}
RARE = {0: {"players": 2, "weak_hand": "redeal"}, 1: DOUBLE, 2: DOUBLE, 3: DOUBLE}


def with_a_weak_hand(random, rules):
    """One seat has no high card, and with two players may have none showing either."""
    low_first = sorted(random.sample(rules.pack, len(rules.pack)), key=lambda card: card.rank >= RANKS["J"])
    deal, seat = Deal.shuffled(random, rules), random.randrange(rules.players)
    seen = [*deal.hands[seat], *(pile.top for pile in (deal.piles[seat] if deal.piles and seat else ()))]
    swap = dict(zip([*seen, *(card for card in rules.pack if card not in seen)], low_first, strict=True))
    return with_cards_swapped(deal, swap)


@cache
def hands():
    """For each hand: every position with its fast state and its move, and then the end of both."""
    found = []
    for seed in range(300):
        random = Random(seed)
        rules = random_rules(random, **RARE.get(seed % 15, {}))
        scores = tuple(random.choice((0, 460, 490, -450, 950, 120)) for _ in rules.sides)
        target = 0 if rules.target == "none" else rules.target
        game = Game(rules, tuple(score if not target or score < target else 0 for score in scores))
        deal = Deal.shuffled(random, rules) if seed % 3 else with_a_weak_hand(random, rules)
        state, game, steps = dealt(deal, rules, game.scores, 0), game.deal(deal), []
        while game.to_act is not None:
            move = random_move(random, game)
            steps.append((game, state.copy(), move))
            for action in actions_of(state, move):
                apply(state, action)
            game = game.apply(move)
        found.append((steps, game, state))
    return found


def positions(every=1):
    return [step for steps, _, _ in hands() for step in steps][::every]


def observed(state):
    actions = np.zeros(MOST_CANDIDATES, np.int64)
    actions = actions[: candidates(state, actions)]
    position, rows = np.zeros(POSITION_WIDTH, np.float32), np.zeros((len(actions), ROW_WIDTH), np.float32)
    describe(state, actions, position, rows)
    return actions, position, rows


def test_it_offers_the_same_moves_to_the_same_seat():
    for game, state, move in positions():
        known = game.knowledge(game.to_act)
        assert state[f.TO_ACT] % game.rules.players == game.to_act
        assert move_of(state, actions_of(state, move)) == move
        if game.phase is Phase.AUCTION:
            assert {bid for index, bid in enumerate(BIDS) if may_bid(state, index)} == set(known.legal_bids)
        elif game.phase is Phase.PLAY:
            assert legal_cards(state) == mask_of(state, known.legal_cards)
            if known.joker_suits:
                assert nameable_suits(state) == sum(1 << SUITS.index(suit) for suit in known.joker_suits)
        else:
            assert state[f.HELD + game.to_act] == mask_of(state, known.held)
            assert must_discard(state) == mask_of(state, known.must_discard)
            assert not known.legal_calls or callable_cards(state) == mask_of(state, known.legal_calls)


def test_these_hands_meet_the_rare_rules():
    ends = [game.hand for _, game, _ in hands()]
    assert {hand.contract.bid for hand in ends if hand.tricks.is_misere} == {b for b in Bid if b.is_misere}
    assert {hand.rules.players for hand in ends if hand.auction.redealer is not None} >= {2, 4}
    assert any(hand.contract and not hand.exchangers for hand in ends)
    assert any(game.knowledge(game.to_act).must_discard for game, _, _ in positions())
    assert any(state[f.REOPENED] for _, state, _ in positions())


def test_it_ends_with_the_same_scores_and_winners():
    assert {game.rules.players for _, game, _ in hands() if game.winners} == {2, 3, 4, 5, 6}
    states = np.array([state for _, _, state in hands()])
    results, following = Batch(states).results(), states.copy()
    move_on(following, states, results)
    assert following[:, f.DEALER].tolist() == [game.next_dealer for _, game, _ in hands()]
    for (_, game, state), result in zip(hands(), results, strict=True):
        scores, winners = ending(state)
        assert tuple(scores) == game.scores
        assert tuple(result[: len(scores), POINTS]) == game.sheet[-1].result.points
        assert bool(winners) == bool(game.outcome)
        assert game.outcome != "won" or winners == sum(1 << side for side in game.winners)


def test_the_policy_sees_nothing_that_its_seat_does_not_know():
    for game, state, _ in positions(every=7):
        for whole, known in zip(
            observed(state), observed(as_known(game.knowledge(game.to_act))), strict=True
        ):
            assert np.array_equal(whole, known)


def test_every_candidate_is_legal():
    for game, state, _ in positions(every=3):
        if game.phase is not Phase.EXCHANGE:
            actions = np.zeros(MOST_CANDIDATES, np.int64)
            moves = {move_of(state, [action]) for action in actions[: candidates(state, actions)]}
            assert moves and moves <= set(game.legal_moves())


def test_compiled_features_equal_the_plain_ones():
    for _, state, _ in positions(every=23):
        actions, position, rows = observed(state)
        compiled = choices(state[None], actions[None], np.array([len(actions)]))
        assert np.allclose(compiled.positions[0], position, atol=1e-4)
        assert np.allclose(compiled.rows, rows, atol=1e-3)


def test_the_compiled_network_picks_what_the_plain_one_scores_highest():
    for _, state, _ in positions(every=23):
        actions, position, rows = observed(state)
        network = networks_for(int(state[f.PLAYERS]))[HEADS[head_of(state)]]
        scores = network.scores(position[None], rows, np.zeros_like(actions))[:, 0]
        (best,) = best_candidates(network, position[None], rows, np.array([len(rows)]))
        assert scores[best] > scores.max() - 1e-3
