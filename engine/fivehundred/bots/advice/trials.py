"""Trying bids and discards on imagined deals. Their seed is fixed, so an answer never varies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...bids import Bid
from ...knowledge import Knowledge
from ...question import won_with
from ..fast import fields as f
from ..fast.primitives import Ints
from ..fast.tables import BIDS
from ..fast.translation import as_known
from ..policy.plans import Plan
from ..search.batches import MADE, WORTH
from ..search.playouts import STANDS, Goal, Playouts

DEALS = 256
# A contract's chance is quoted only if it stood in this share of the deals.
_OFTEN = 0.25


class Trial(NamedTuple):
    """`worth` is the chance of winning the game. `makes` is that of the contract which the move leaves."""

    worth: float
    makes: float | None


def as_contracts(known: Knowledge, bids: Sequence[Bid]) -> dict[Bid, float]:
    """The share of the deals in which each makes, if nobody bids again."""
    state = as_known(known)
    state[f.INKLES] = 0  # An inkle's chance is that of taking its six tricks.
    so_far = len(known.auction.calls)
    endings = (won_with(known.auction, bid).calls[so_far:] for bid in bids)
    plans = [Plan(tuple(BIDS.index(call.bid) for call in calls), 0) for calls in endings]
    made = _playouts(known, state).outcomes(plans, DEALS)[:, :, MADE].mean(1) if plans else ()
    return dict(zip(bids, map(float, made), strict=True))


def tried(known: Knowledge, plans: Sequence[Plan]) -> list[Trial]:
    """Each move on the same deals, with every seat bidding and playing on from it."""
    trials = []
    for outcomes in _playouts(known, as_known(known)).outcomes(plans, DEALS):
        stood = outcomes[outcomes[:, STANDS] > 0, MADE]
        makes = float(stood.mean()) if len(stood) >= _OFTEN * len(outcomes) else None
        trials.append(Trial(float(outcomes[:, WORTH].mean()), makes))
    return trials


def _playouts(known: Knowledge, state: Ints) -> Playouts:
    return Playouts(state, np.random.default_rng(0), Goal(for_points=known.rules.target == "none"))
