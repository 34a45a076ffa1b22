"""Imagining deals during the auction, on which the others might well have called as they did.

The beliefs are card by card, and so give a seat too many hands that are far too good or bad for its calls.
"""

from dataclasses import replace

import numpy as np

from ...knowledge import Knowledge
from ..fast import fields as f
from ..fast.primitives import Floats, Ints
from ..fast.tables import BIDS, PASS
from ..fast.translation import as_known
from ..policy.network import Network
from .batches import Batch
from .playouts import Goal, Playouts

_DRAWN_FOR_EACH = 4
# People do not bid as the policy does. So its log-odds against a call count for only this share, and no call
# rules a hand out.
_TRUST, _LEAST_FIT = 1 / 3, 0.05


class AuctionPlayouts(Playouts):
    def __init__(
        self,
        known: Knowledge,
        random: np.random.Generator,
        goal: Goal,
        players: dict[str, Network] | None = None,
    ) -> None:
        super().__init__(as_known(known), random, goal, players)
        calls = known.auction.calls
        self._calls = [
            (
                as_known(replace(known, auction=replace(known.auction, calls=calls[:made]))),
                BIDS.index(call.bid),
            )
            for made, call in enumerate(calls)
            if call.seat != known.seat
        ]

    def deals(self, count: int) -> Ints:
        drawn = super().deals(_DRAWN_FOR_EACH * count)
        if not (self._calls and len(drawn)):
            return drawn[:count]
        each = [_fit(self._networks["auction"], before, bid, drawn) for before, bid in self._calls]
        fits = np.cumsum(np.prod(each, 0, np.float64))
        evenly = (np.arange(count) + self._random.random()) / count
        kept: Ints = drawn[np.searchsorted(fits, evenly * fits[-1])]
        return kept


def _fit(network: Network, before: Ints, bid: int, deals: Ints) -> Floats:
    """By deal: 1 if the policy would have made this call, and less the more it prefers another."""
    seat, held = before[f.TO_ACT], slice(f.HELD, f.HELD + before[f.PLAYERS])
    states = np.tile(before, (len(deals), 1))
    states[:, held] = deals[:, held]
    # A batch at once makes a call that the conventions force.
    batch = Batch(states)
    was_forced = states[:, f.CALLS] != before[f.CALLS]
    last_bid = before[f.LAST_BID + seat] if bid == PASS else bid
    fit: Floats = (was_forced & (states[:, f.LAST_BID + seat] == last_bid)).astype(np.float32)
    if len(free := np.flatnonzero(~was_forced)):
        choices = batch.choices(free)
        scores = network.scores(choices.positions, choices.rows, choices.owners)[:, 0]
        against = np.maximum.reduceat(scores, choices.starts)[choices.owners] - scores
        is_made = choices.actions == bid
        fit[free[choices.owners[is_made]]] = np.exp(-_TRUST * against[is_made])
    return fit.clip(_LEAST_FIT)
