"""Comparing one move with its alternatives on sampled deals, until the verdict is clear."""

from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Move
from ..expert.sampling import as_hand, sample_deals
from .alternatives import alternatives
from .simulation import Ending, Simulator

# In points. Less than this is an overtrick, or a matter of taste.
LEAST_MISTAKE = 15
# In standard errors. It is high because the best of several alternatives is lucky as well as good.
_SURE = 2.5
_DROPPED = 1.5
_AT_A_TIME, _FEWEST_DEALS, _MOST_DEALS = 8, 24, 320
# In points: what the next deal might swing, however quiet those so far have been.
_UNSEEN_SWING = 100


class Gain(NamedTuple):
    """What an alternative gains on the move that was made, over the same deals."""

    move: Move
    points: float
    error: float
    wins_game: float

    @property
    def noise(self) -> float:
        return _SURE * self.error

    @property
    def is_real(self) -> bool:
        return self.points >= LEAST_MISTAKE and self.points > self.noise


class Study:
    """The evidence so far about one decision. `settled` says that more deals would not help."""

    def __init__(self, known: Knowledge, made: Move, random: Random) -> None:
        self.known, self.made = known, made
        self._live = alternatives(known, made)
        self.endings: dict[Move, list[Ending]] = {move: [] for move in (made, *self._live)}
        self.gains: list[Gain] = []
        self.settled = not self._live
        self._samples = sample_deals(known, random)
        self._effort = 0

    @property
    def deals(self) -> int:
        return len(self.endings[self.made])

    @property
    def best(self) -> Gain | None:
        return max(self.gains, key=lambda gain: (gain.is_real, gain.points), default=None)

    @property
    def urgency(self) -> float:
        """The priority of sampling more deals for this decision.

        Each gets a first look. Then effort goes where most may be at stake, and least has been spent.
        """
        if not self.deals:
            return inf
        at_stake = max(0, *(gain.points + gain.error for gain in self.gains)) + _UNSEEN_SWING / self.deals
        return at_stake / (1 + self._effort) / (6 if self._is_plain_mistake else 1)

    @property
    def _is_plain_mistake(self) -> bool:
        return self.deals >= _FEWEST_DEALS and self.best is not None and self.best.is_real

    def sample_more(self, simulator: Simulator) -> None:
        before, effort = self.deals, simulator.effort
        for _, owners in zip(range(_AT_A_TIME), self._samples, strict=False):
            hand, seen = as_hand(self.known, owners), dict[object, Ending]()
            for move in (self.made, *self._live):
                after = simulator.advance_to_play(hand.apply(move), self.known)
                # Different bids often come to the same contract.
                key = (after.contract, after.ended_by) if hand.phase is Phase.AUCTION else move
                if key not in seen:
                    seen[key] = simulator.ending(after, self.known)
                self.endings[move].append(seen[key])
        self._effort += simulator.effort - effort
        if self.deals == before:
            self.settled = True
            return
        self.gains = [self._gain(move) for move in self._live]
        self._narrow()

    def _gain(self, move: Move) -> Gain:
        theirs, ours = (np.array([each[:2] for each in self.endings[m]]) for m in (move, self.made))
        points, wins_game = (theirs - ours).T
        # A prior of one deal that goes the other way keeps a short, unbroken run from looking certain.
        spread = np.sqrt(((points - points.mean()) ** 2).sum() + np.abs(points).max() ** 2)
        return Gain(move, float(points.mean()), float(spread / len(points)), float(wins_game.mean()))

    def _narrow(self) -> None:
        best = self.best
        assert best is not None
        floor = max(LEAST_MISTAKE, best.points - best.error)
        unseen = _UNSEEN_SWING * 3 / self.deals
        self._live = [g.move for g in self.gains if g.points + max(_DROPPED * g.error, unseen) >= floor]
        is_measured = self._is_plain_mistake and best.error <= best.points / 6
        self.settled = not self._live or is_measured or self.deals >= _MOST_DEALS
