"""Racing other moves against one, on the same deals, in rounds that each double the deals so far."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..fast.primitives import Floats
from ..policy.plans import Plan
from .batches import WORTH
from .playouts import Playouts
from .verdict import Gain, Verdict


class Race:
    """Between rounds, the caller takes out of `rivals` those that it has seen enough of."""

    def __init__(self, playouts: Playouts, against: Plan, rivals: Sequence[Plan]) -> None:
        self.rivals, self._playouts, self._against = list(rivals), playouts, against
        self._outcomes: dict[Plan, Floats] = {}

    def rounds(self, first: int, most: int, largest: int | None = None) -> Iterator[int]:
        """Play while a rival is left, and give the number of deals after each round of at most `largest`."""
        done = 0
        while self.rivals and done < most:
            asked, count = [self._against, *self.rivals], min(done or first, most - done, largest or most)
            for plan, found in zip(asked, self._playouts.outcomes(asked, count), strict=True):
                self._outcomes[plan] = np.concatenate([self._outcomes.get(plan, found[:0]), found])
            done += count
            yield done

    def gain(self, plan: Plan, over: Plan) -> Gain:
        return self.verdict(plan).gain(plan, over, WORTH)

    def verdict(self, best: Plan) -> Verdict:
        return Verdict(best, self._outcomes)
