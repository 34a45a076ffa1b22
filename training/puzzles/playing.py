"""Playing many hands with the policy in every seat, and keeping what happened in each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivehundred import Deal, Rules
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import apply
from fivehundred.bots.fast.primitives import Ints
from fivehundred.bots.fast.tables import BID_STRAIN, BIDS, NONE, PASS, SUIT_OF, SUITS
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.policy.network import networks_for
from fivehundred.bots.policy.observation import EXCHANGE, FINISHED, HEADS, MOST_CANDIDATES, candidates
from fivehundred.bots.search.batches import MADE, Batch
from fivehundred.bots.search.compiler import SOURCES, Kernel, compiled
from fivehundred.hand import Hand
from fivehundred.moves import Discard, Move, Play

RULES = Rules()
PACK = RULES.pack
_MOST_ACTIONS = 100
# A rough count of a card's worth at no-trumps, which only a strong hand bids.
_STRENGTHS = np.array([5 if card.is_joker else {"A": 4, "K": 2, "Q": 1}.get(card[0], 0) for card in PACK])


class Story(NamedTuple):
    """By hand. `takers` has the seat that won a trick with each card, or NONE, and `ruffs` if by trumping."""

    actions: Ints
    takers: Ints
    ruffs: Ints


class PlayedOut:
    """Hands played on from `states`, each beginning with its actions in `first`."""

    def __init__(self, states: Ints, first: Sequence[Sequence[int]] = (), until: int = FINISHED) -> None:
        self._start, self._given = states, len(first[0]) if first else 0
        self._chosen = np.zeros((len(states), _MOST_ACTIONS), np.int64)
        self._counts = np.full(len(states), self._given)
        if first:
            self._chosen[:, : self._given] = first
        self.batch = batch = Batch(states.copy(), first)
        while (turn := batch.next_turn())[0] < until:
            head, which = turn
            choices, network = batch.choices(which), networks_for(RULES.players)[HEADS[head]]
            scores = network.scores(choices.positions, choices.rows, choices.owners)[:, 0]
            self._chosen[which, self._counts[which]] = actions = choices.actions[choices.best(scores)]
            self._counts[which] += 1
            batch.advance(which, actions)

    def made(self) -> Ints:
        return self.batch.results()[:, 0, MADE].astype(np.int64)

    def story(self) -> Story:
        """A batch makes forced moves unseen, so this plays the hands again, one action at a time."""
        size = len(self._start)
        story = Story(
            np.full((size, _MOST_ACTIONS), NONE),
            np.full((size, len(PACK)), NONE),
            np.zeros((size, len(PACK)), np.int64),
        )
        _KERNELS["retell"](self._start.copy(), self._chosen, self._given, *story)
        return story


class SelfPlay(NamedTuple):
    """By hand: its state as dealt, and the actions that were taken in it, padded with NONE."""

    states: Ints
    actions: Ints

    def hand(self, at: int) -> tuple[Hand, list[Move]]:
        """As dealt, with its moves. This is dearer than playing it was."""
        state, actions = self.states[at], self.actions[at]
        *hands, kitty = (
            tuple(card for index, card in enumerate(PACK) if mask >> index & 1)
            for mask in map(int, (*state[f.HELD : f.HELD + 4], state[f.KITTY]))
        )
        deal = Deal(int(state[f.DEALER]), tuple(hands), kitty)
        return Hand.dealt(deal, RULES), _moves(deal, actions[actions != NONE].tolist())


def self_play(random: np.random.Generator, deals: int, shares: Sequence[float], strength: int) -> SelfPlay:
    """The deals in which some hand has this `strength` are bid. Of each strain only its share is played."""
    packs = random.permuted(np.tile(np.arange(len(PACK)), (deals, 1)), axis=1)
    packs = packs[_STRENGTHS[packs[:, :40]].reshape(-1, 4, 10).sum(2).max(1) >= strength]
    states = np.array([before_the_deal(RULES, (0, 0), 0, dealer) for dealer in range(4)])
    states = states[np.arange(len(packs)) % 4]
    states[:, f.HELD : f.HELD + 4] = (1 << packs[:, :40]).reshape(-1, 4, 10).sum(2)
    states[:, f.KITTY] = (1 << packs[:, 40:]).sum(1)
    bids = PlayedOut(states, until=EXCHANGE).batch.states[:, f.BID]
    states = states[(bids != PASS) & (random.random(len(bids)) < np.array(shares)[BID_STRAIN[bids]])]
    return SelfPlay(states, PlayedOut(states).story().actions)


def _moves(deal: Deal, actions: list[int]) -> list[Move]:
    hand, moves = Hand.dealt(deal, RULES), list[Move]()
    while hand.contract is None:
        moves.append(BIDS[actions.pop(0)])
        hand = hand.apply(moves[-1])
    moves.append(Discard(tuple(PACK[action] for action in actions[: RULES.kitty])))
    suits = (None, *SUITS)
    return moves + [Play(PACK[each % f.NAMING], suits[each // f.NAMING]) for each in actions[RULES.kitty :]]


def _kernels(sources: int) -> dict[str, Kernel]:
    def retell(states: Ints, chosen: Ints, given: int, actions: Ints, takers: Ints, ruffs: Ints) -> None:
        assert sources
        listed = np.zeros(MOST_CANDIDATES, np.int64)
        for hand, state in enumerate(states):
            step = used = 0
            while state[f.PHASE] <= f.PLAYING:
                action = chosen[hand, used]
                if step >= given and candidates(state, listed) == 1:
                    action = listed[0]
                else:
                    used += 1
                done, led = state[f.TRICKS_DONE], state[f.LED]
                apply(state, action)
                actions[hand, step] = action
                step += 1
                if state[f.TRICKS_DONE] > done:
                    takers[hand, state[f.BEST]] = state[f.BEST_PLACE]
                    suit = SUIT_OF[state[f.LAYOUT], state[f.BEST]]
                    ruffs[hand, state[f.BEST]] = suit != led and suit == BID_STRAIN[state[f.BID]]

    return compiled(retell)


_KERNELS = _kernels(SOURCES)
