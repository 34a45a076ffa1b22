"""Imagining deals, and playing them to the end with the policy in every seat."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..fast import fields as f
from ..fast.play import apply
from ..fast.primitives import Floats, Ints
from ..fast.tables import PASS
from ..policy.network import Network, networks_for, softmax
from ..policy.observation import FINISHED, HEADS
from ..policy.plans import Plan
from ..policy.reward_costs import cost_of_contract
from .batches import MADE, POINTS, WORTH, Batch, hidden_cards, sampled_deals
from .win_chance import chances_after

# After WORTH, POINTS and MADE: whether the contract is the one that stood just after the move.
STANDS = 3
# Hands that go through a network together. The coach has thousands, which would take much memory.
_AT_ONCE = 256


class Goal(NamedTuple):
    """What an outcome's WORTH is: the chance of winning the game, unless it is `for_points`.

    Only a game with no target can be for points. `with_costs` takes off the costs in `policy.reward_costs`.
    """

    for_points: bool = False
    with_costs: bool = False


def play_out(batch: Batch, networks: dict[str, Network]) -> None:
    while (turn := batch.next_turn())[0] != FINISHED:
        head, waiting = turn
        for first in range(0, len(waiting), _AT_ONCE):
            batch.play(waiting[first : first + _AT_ONCE], networks[HEADS[head]])


class Playouts:
    """For one position, given as its seat knows it. `players` play on in place of the policy."""

    def __init__(
        self, state: Ints, random: np.random.Generator, goal: Goal, players: dict[str, Network] | None = None
    ) -> None:
        self.state, self._random, self._goal = state, random, goal
        self._networks = networks_for(int(state[f.PLAYERS])) | (players or {})
        hidden = hidden_cards(state[None])
        self._hidden = hidden.actions
        self._beliefs = softmax(
            self._networks["beliefs"].scores(hidden.positions, hidden.rows, hidden.owners)
        )

    def deals(self, count: int) -> Ints:
        return sampled_deals(self.state, self._hidden, self._beliefs, count, self._random)

    def outcomes(self, plans: Sequence[Plan], count: int) -> Floats:
        """By plan and deal, for the side to act. Its POINTS are net of the other sides' mean."""
        deals, state = self.deals(count), self.state
        states = np.tile(deals, (len(plans), 1))
        batch = Batch(states, [plan.actions for plan in plans for _ in deals])
        play_out(batch, self._networks)
        results, sides = batch.results(), int(state[f.SIDES])
        side = int(state[f.TO_ACT]) % sides
        own = results[:, side]
        if len(states) and not self._goal.for_points:
            own[:, WORTH] = chances_after(states, results)[:, side]
        own[:, POINTS] -= (results[:, :, POINTS].sum(1) - own[:, POINTS]) / (sides - 1)
        if self._goal.with_costs and state[f.PHASE] == f.BIDDING:
            own[:, WORTH] -= cost_of_contract(states, side, own[:, MADE])
        standing = np.repeat([self._bid_after(plan) for plan in plans], len(deals))
        own[:, STANDS] = (states[:, f.BID] == standing) & (standing != PASS)
        return own.reshape(len(plans), len(deals), own.shape[1])

    def _bid_after(self, plan: Plan) -> int:
        after = self.state.copy()
        apply(after, plan.actions[0])
        return int(after[f.BID])
