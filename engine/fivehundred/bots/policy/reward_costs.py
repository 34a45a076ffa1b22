"""What a contract costs beyond its points, as a share of the game. Training and the search both count it."""

import numpy as np

from ..fast import fields as f
from ..fast.primitives import Floats, Ints
from ..fast.tables import PASS
from ..fast.terms import are_miseres

# Both are by the number of players.
# A partner trusts a bid, and a failure spends that trust. Six have thin hands, and must still bid them.
_FAILING = np.array([0, 0, 0.055, 0.055, 0.042, 0.055, 0.012])
# A misère leaves people with little to do, so it must be clearly better than the alternative.
# With five or six, an open misère at evens is otherwise the best way to the game.
_MISERE = np.array([0, 0, 0.09, 0.09, 0.09, 0.35, 0.2])


def cost_of_contract(finished: Ints, sides: Ints | int, made: Floats) -> Floats:
    """For each finished hand, what it cost the side in question to have bid its contract."""
    bid = finished[:, f.BID]
    is_ours = (bid != PASS) & (finished[:, f.BIDDER] % finished[:, f.SIDES] == sides)
    players = finished[:, f.PLAYERS]
    for_misere = _MISERE[players] * are_miseres(finished)
    cost: Floats = (is_ours * (_FAILING[players] * (1 - made) + for_misere)).astype(np.float32)
    return cost
