"""A contract's chance at a glance, from a small network that was fitted to play-outs. It needs no Numba."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...bids import Bid
from ..fast import fields as f
from ..fast.primitives import Floats, Ints
from ..fast.tables import BID_TRICKS, BIDS
from ..policy.network import WEIGHTS, Network, load
from ..policy.observation import POSITION_WIDTH, ROW_WIDTH, describe

FILE = WEIGHTS / "make_chance.npz"
# The network gives the log-odds of taking at least each of these tricks. 0 stands for making a misère.
GOALS = np.array([0, 6, 7, 8, 9, 10])


def estimates(state: Ints, bids: Sequence[Bid]) -> dict[Bid, float]:
    """The chance of each, if the seat to act bids it and nobody bids again."""
    actions = np.array([BIDS.index(bid) for bid in bids], np.int64)
    position, rows = np.zeros((1, POSITION_WIDTH), np.float32), np.zeros((len(bids), ROW_WIDTH), np.float32)
    describe(state, actions, position[0], rows)
    rows = with_terms(np.tile(state, (len(bids), 1)), actions, rows)
    odds = _network().scores(position, rows, np.zeros_like(actions))[BID_TRICKS[actions, None] == GOALS]
    return dict(zip(bids, (1 / (1 + np.exp(-odds))).tolist(), strict=True))


def with_terms(states: Ints, bids: Ints, rows: Floats) -> Floats:
    """The policy's features of a bid in each state, with what those leave out of its chance."""
    facts = [
        states[:, f.PLAYERS, None] == np.arange(2, 7),
        states[np.arange(len(bids)), f.EXCHANGES + bids, None] == (0, 2),
    ]
    return np.column_stack([rows, *facts]).astype(np.float32)


@cache
def _network() -> Network:
    return load(FILE)["make_chance"]
