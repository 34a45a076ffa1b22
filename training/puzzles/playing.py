"""Playing many hands with the policy in every seat, and keeping what happened in each."""

from collections.abc import Iterator, Sequence
from random import Random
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


def self_play(random: Random, deals: int, shares: Sequence[float]) -> Iterator[tuple[Hand, list[Move]]]:
    """Hands as dealt, with their moves. All are bid, and of each strain only its share is played."""
    dealt = [Deal.from_pack(random.sample(PACK, len(PACK)), number % 4) for number in range(deals)]
    states = np.array([before_the_deal(RULES, (0, 0), 0, deal.dealer) for deal in dealt])
    bits = {card: 1 << index for index, card in enumerate(PACK)}
    states[:, f.HELD : f.HELD + 4] = [[sum(map(bits.__getitem__, hand)) for hand in d.hands] for d in dealt]
    states[:, f.KITTY] = [sum(map(bits.__getitem__, deal.kitty)) for deal in dealt]
    bids = PlayedOut(states, until=EXCHANGE).batch.states[:, f.BID]
    kept = [at for at, bid in enumerate(bids) if bid != PASS and random.random() < shares[BID_STRAIN[bid]]]
    for at, actions in zip(kept, PlayedOut(states[kept]).story().actions, strict=True):
        yield Hand.dealt(dealt[at], RULES), _moves(dealt[at], actions[actions != NONE].tolist())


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
