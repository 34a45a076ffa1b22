"""What a contract costs beyond its points, as a share of the game. Training and the judge both count it."""

import numpy as np

from ..fast import fields as f
from ..fast.primitives import Floats, Ints
from ..fast.tables import BID_STRAIN, MISERE, PASS

# A partner trusts a bid, and a failure spends that trust.
_FAILING = 0.055
# A misère leaves people with little to do, so it must be clearly better than the alternative.
# By the number of players. With five or six, an open misère at evens is otherwise the best way to the game.
_MISERE = np.array([0, 0, 0.09, 0.09, 0.09, 0.35, 0.25])


def cost_of_contract(finished: Ints, sides: Ints | int, made: Floats) -> Floats:
    """For each finished hand, what it cost the side in question to have bid its contract."""
    bid = finished[:, f.BID]
    is_ours = (bid != PASS) & (finished[:, f.BIDDER] % finished[:, f.SIDES] == sides)
    for_misere = _MISERE[finished[:, f.PLAYERS]] * (BID_STRAIN[bid] >= MISERE)
    cost: Floats = (is_ours * (_FAILING * (1 - made) + for_misere)).astype(np.float32)
    return cost
