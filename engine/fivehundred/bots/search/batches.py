"""Compiled steps over many states at once."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ..fast import fields as f
from ..fast.play import apply
from ..fast.primitives import Floats, Ints, put
from ..fast.scoring import contractors_tricks, ending, share_of_win, worth
from ..fast.tables import NONE, PASS
from ..fast.terms import is_made
from ..policy.network import Network
from ..policy.observation import (
    FINISHED,
    MOST_CANDIDATES,
    POSITION_WIDTH,
    ROW_WIDTH,
    candidates,
    describe,
    head_of,
)
from .beliefs import prepare
from .compiler import SOURCES, Kernel, compiled
from .inference import best_candidates
from .sampling import sample

# Pads the shorter of several lists of actions.
NO_ACTION = NONE - 1
WORTH, POINTS, MADE, ENDS_GAME, WON = range(5)


class Choices(NamedTuple):
    """The decisions of several states. Each has a run of `actions` and `rows`, from its index in `starts`."""

    positions: Floats
    rows: Floats
    actions: Ints
    owners: Ints
    starts: Ints

    def best(self, scores: Floats) -> Ints:
        """The index of each decision's highest score."""
        best = self.starts.copy()
        _KERNELS["best"](np.ascontiguousarray(scores), self.starts, best)
        return best


class Batch:
    """Hands in play. `heads` says which network each is waiting for."""

    def __init__(self, states: Ints, first: Sequence[Sequence[int]] = ()) -> None:
        """`first` has, for each state, actions to apply as they are."""
        self.states, size = states, len(states)
        self.heads, self._counts = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self._candidates = np.zeros((size, MOST_CANDIDATES), np.int64)
        given = np.array(list(zip_longest(*first, fillvalue=NO_ACTION)), np.int64)
        self._advance(np.arange(size), given.reshape(len(given), size))

    def advance(self, which: Ints, actions: Ints) -> None:
        """Apply an action to each of `which`, and then any that are forced."""
        self._advance(which, actions[None])

    def _advance(self, which: Ints, actions: Ints) -> None:
        _KERNELS["advance"](self.states, which, actions, self.heads, self._candidates, self._counts)

    def next_turn(self) -> tuple[int, Ints]:
        """The earliest kind of decision that is awaited, or FINISHED, and the hands that await it."""
        head = int(self.heads.min(initial=FINISHED))
        return head, np.flatnonzero(self.heads == head)

    def choices(self, which: Ints) -> Choices:
        return choices(self.states, self._candidates[which], self._counts[which], which)

    def play(self, which: Ints, network: Network) -> None:
        """Advance each of `which` by the network's best action."""
        counts = self._counts[which]
        positions, rows = _observed(self.states, which, self._candidates[which], counts)
        self.advance(which, self._candidates[which, best_candidates(network, positions, rows, counts)])

    def results(self) -> Floats:
        """By hand and side: WORTH, POINTS, MADE, ENDS_GAME, and the share of the game that it has WON."""
        results = np.zeros((len(self.states), f.MOST_PLACES, WON + 1), np.float32)
        _KERNELS["results"](self.states, results)
        return results


def choices(states: Ints, candidates: Ints, counts: Ints, which: Ints | None = None) -> Choices:
    """`candidates` and `counts` are those of `which` states, or of them all."""
    each = np.arange(len(counts))
    positions, rows = _observed(states, each if which is None else which, candidates, counts)
    actions = candidates[np.arange(candidates.shape[1]) < counts[:, None]]
    return Choices(positions, rows, actions, np.repeat(each, counts), np.cumsum(counts) - counts)


def _observed(states: Ints, which: Ints, candidates: Ints, counts: Ints) -> tuple[Floats, Floats]:
    positions = np.zeros((len(which), POSITION_WIDTH), np.float32)
    rows = np.zeros((counts.sum(), ROW_WIDTH), np.float32)
    _KERNELS["observe"](states, which, candidates, counts, positions, rows)
    return positions, rows


def hidden_cards(states: Ints) -> Choices:
    """Each state's hidden cards, described as if they were candidates, for the network of beliefs."""
    states, listed = states.copy(), np.zeros((len(states), f.NAMING), np.int64)
    counts = np.zeros(len(states), np.int64)
    _KERNELS["list_hidden"](states, listed, counts)
    return choices(states, listed, counts)


def sampled_deals(
    state: Ints, hidden: Ints, beliefs: Floats, count: int, random: np.random.Generator
) -> Ints:
    deals = np.zeros((count, f.WIDTH), np.int64)
    return deals[: _KERNELS["deal"](state, hidden, beliefs, random, deals)]


def _kernels(sources: int) -> dict[str, Kernel]:
    def advance(states: Ints, which: Ints, actions: Ints, heads: Ints, listed: Ints, counts: Ints) -> None:
        assert sources
        for index, hand in enumerate(which):
            state = states[hand]
            for step in range(len(actions)):
                if actions[step, index] != NO_ACTION:
                    apply(state, actions[step, index])
            while True:
                heads[hand] = head_of(state)
                counts[hand] = 0 if heads[hand] == FINISHED else candidates(state, listed[hand])
                if counts[hand] != 1:
                    break
                apply(state, listed[hand, 0])

    def observe(
        states: Ints, which: Ints, listed: Ints, counts: Ints, positions: Floats, rows: Floats
    ) -> None:
        assert sources
        start = 0
        for index, count in enumerate(counts):
            describe(
                states[which[index]], listed[index, :count], positions[index], rows[start : start + count]
            )
            start += count

    def results(states: Ints, found: Floats) -> None:
        assert sources
        for index in range(len(states)):
            state = states[index]
            scores, won = ending(state)
            made = state[f.BID] != PASS and is_made(state, state[f.BID], contractors_tricks(state))
            for side in range(len(scores)):
                gained, share = scores[side] - state[f.SCORES + side], share_of_win(won, side)
                put(found[index, side], 0, worth(state, scores, won, side), gained, made, won != 0, share)

    def list_hidden(states: Ints, listed: Ints, counts: Ints) -> None:
        assert sources
        for index in range(len(states)):
            counts[index] = prepare(states[index], listed[index])

    def deal(state: Ints, hidden: Ints, beliefs: Floats, random: np.random.Generator, deals: Ints) -> int:
        assert sources
        return sample(state, hidden, beliefs, random, deals)

    def best(scores: Floats, starts: Ints, found: Ints) -> None:
        for index, start in enumerate(starts):
            for row in range(start, starts[index + 1] if index + 1 < len(starts) else len(scores)):
                if scores[row] > scores[found[index]]:
                    found[index] = row

    return compiled(advance, observe, results, list_hidden, deal, best)


_KERNELS = _kernels(SOURCES)
