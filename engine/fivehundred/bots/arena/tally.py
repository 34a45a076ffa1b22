"""A match's figures. The games of a rotation share their luck, so intervals count rotations."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum, sqrt
from statistics import fmean, pstdev, stdev
from typing import Any, NamedTuple

from .complaints import COMPLAINTS
from .games import KINDS, GameResult, SideStats

_Z = 1.96
_STUDENTS_T = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78}


class _Rotation(NamedTuple):
    won: float
    lead: float
    hands: int


class Tally:
    """Adds up a match's games. The figures do not depend on the order in which they arrive."""

    def __init__(self, rotation_length: int = 2) -> None:
        self._length = rotation_length
        self._incomplete: defaultdict[int, list[GameResult]] = defaultdict(list)
        self._rotations: list[_Rotation] = []
        self._conduct = (SideStats(), SideStats())
        self._wins = self._ties = self._unfinished = self._passed_out = 0

    def add(self, game: GameResult) -> None:
        games = self._incomplete[game.number // self._length]
        games.append(game)
        if len(games) < self._length:
            return
        del self._incomplete[game.number // self._length]
        won, lead = fmean(each.won for each in games), fsum(each.lead for each in games)
        self._rotations.append(_Rotation(won, lead, sum(each.hands for each in games)))
        for each in games:
            self._wins += each.won == 1
            self._ties += 0 < each.won < 1
            self._unfinished += not each.finished
            self._passed_out += each.passed_out
            for total, conduct in zip(self._conduct, each.conduct, strict=True):
                total.add(conduct)

    def figures(self, names: Sequence[str]) -> dict[str, Any]:
        """The figures for the first side, over the rotations that are complete. There must be one."""
        rotations = self._rotations
        games, hands = self._length * len(rotations), sum(rotation.hands for rotation in rotations)
        points = fsum(rotation.lead for rotation in rotations) / hands
        return {
            "games": games,
            "wins": self._wins,
            "losses": games - self._wins - self._ties,
            "ties": self._ties,
            "unfinished": self._unfinished,
            "win_rate": fmean(rotation.won for rotation in rotations),
            "win_rate_interval": _share_interval([rotation.won for rotation in rotations]),
            "hands": hands,
            "points_per_hand": points,
            "points_per_hand_interval": _points_interval(rotations, points),
            "passed_out_rate": self._passed_out / hands,
            "sides": [_side(name, conduct) for name, conduct in zip(names, self._conduct, strict=True)],
        }


def _share_interval(shares: list[float]) -> list[float]:
    """The 95% interval of a win rate, by Agresti and Coull.

    Two won and two lost rotations are added, so that a short sweep proves little.
    """
    padded = [*shares, 0, 0, 1, 1]
    centre, reach = fmean(padded), _Z * pstdev(padded) / sqrt(len(padded))
    return [max(0.0, centre - reach), min(1.0, centre + reach)]


def _points_interval(rotations: list[_Rotation], points: float) -> list[float] | None:
    """The 95% interval of points a hand, as a ratio of two sums. One rotation gives none."""
    freedom = len(rotations) - 1
    if not freedom:
        return None
    t = _STUDENTS_T.get(freedom, _Z + 2.4 / freedom + 3 / freedom**2)
    spread = stdev(rotation.lead - points * rotation.hands for rotation in rotations)
    reach = t * spread / sqrt(len(rotations)) / fmean(rotation.hands for rotation in rotations)
    return [points - reach, points + reach]


def _side(name: str, conduct: SideStats) -> dict[str, Any]:
    bid = conduct.bid.total()
    return {
        "name": name,
        "made_rate": conduct.made.total() / bid if bid else None,
        "contracts": {kind: {"bid": conduct.bid[kind], "made": conduct.made[kind]} for kind in KINDS},
        "complaints": {
            complaint: {"chances": conduct.chances[complaint], "offences": conduct.offences[complaint]}
            for complaint in COMPLAINTS
        },
    }
