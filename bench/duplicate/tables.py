"""Many true deals at once in the fast game, where one side may have other networks than the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.policy.network import Network
from fivehundred.bots.policy.observation import FINISHED, HEADS, MOST_CANDIDATES, candidates, head_of
from fivehundred.bots.search.batches import POINTS, Batch, choices
from fivehundred.bots.search.compiler import SOURCES, Kernel, compiled
from fivehundred.bots.search.inference import best_candidates
from fivehundred.bots.search.win_chance import chances_after


class LineUp(NamedTuple):
    side: int
    ours: dict[str, Network]
    theirs: dict[str, Network]

    def first_thoughts(self, states: Ints) -> Ints:
        """The action of each state's mover, with no search."""
        listed, counts = np.zeros((len(states), MOST_CANDIDATES), np.int64), np.zeros(len(states), np.int64)
        heads = np.zeros_like(counts)
        _KERNELS["list_candidates"](states, heads, listed, counts)
        actions = listed[:, 0].copy()
        for network, which in self._by_network(states, heads, np.flatnonzero(counts > 1)):
            open_to = choices(states, listed[which], counts[which], which)
            best = best_candidates(network, open_to.positions, open_to.rows, counts[which])
            actions[which] = listed[which, best]
        return actions

    def play_out(self, states: Ints, first: Sequence[Sequence[int]] = ()) -> Floats:
        """By deal, for the side: its points less the others' mean, and its chance of winning the game."""
        batch = Batch(states.copy(), first)
        while (turn := batch.next_turn())[0] != FINISHED:
            for network, which in self._by_network(batch.states, batch.heads, turn[1]):
                batch.play(which, network)
        results = batch.results()
        own = results[:, self.side, POINTS]
        lead = own - (results[:, :, POINTS].sum(1) - own) / (int(states[0, f.SIDES]) - 1)
        return np.column_stack([lead, chances_after(batch.states, results)[:, self.side]])

    def _by_network(self, states: Ints, heads: Ints, which: Ints) -> list[tuple[Network, Ints]]:
        are_theirs = states[which, f.TO_ACT] % states[which, f.SIDES] != self.side
        kinds = 2 * heads[which] + (are_theirs & (self.theirs is not self.ours))
        return [
            ((self.ours, self.theirs)[kind % 2][HEADS[kind // 2]], which[kinds == kind])
            for kind in set(kinds.tolist())
        ]


def _kernels(sources: int) -> dict[str, Kernel]:
    def list_candidates(states: Ints, heads: Ints, listed: Ints, counts: Ints) -> None:
        assert sources
        for index in range(len(states)):
            heads[index] = head_of(states[index])
            counts[index] = candidates(states[index], listed[index])

    return compiled(list_candidates)


_KERNELS = _kernels(SOURCES)
