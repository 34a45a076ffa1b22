"""A match's figures. The two games of a pair share their luck, so intervals count pairs, not games."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, pstdev, stdev
from typing import Any, NamedTuple

from .complaints import COMPLAINTS
from .games import KINDS, GameResult, SideStats

_Z = 1.96
_STUDENTS_T = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78}


class _Pair(NamedTuple):
    won: float
    lead: int
    hands: int


class Tally:
    """Adds up a match's games. The figures do not depend on the order in which they arrive."""

    def __init__(self) -> None:
        self._unpaired: dict[int, GameResult] = {}
        self._pairs: list[_Pair] = []
        self._conduct = (SideStats(), SideStats())
        self._wins = self._ties = self._unfinished = self._passed_out = 0

    def add(self, game: GameResult) -> None:
        twin = self._unpaired.pop(game.number ^ 1, None)
        if twin is None:
            self._unpaired[game.number] = game
            return
        self._pairs.append(_Pair((game.won + twin.won) / 2, game.lead + twin.lead, game.hands + twin.hands))
        for each in (game, twin):
            self._wins += each.won == 1
            self._ties += each.won == 0.5
            self._unfinished += not each.finished
            self._passed_out += each.passed_out
            for total, conduct in zip(self._conduct, each.conduct, strict=True):
                total.add(conduct)

    def figures(self, names: Sequence[str]) -> dict[str, Any]:
        """The figures for the first side, over the pairs that are complete. There must be one."""
        pairs = self._pairs
        games, hands = 2 * len(pairs), sum(pair.hands for pair in pairs)
        points = sum(pair.lead for pair in pairs) / hands
        return {
            "games": games,
            "wins": self._wins,
            "losses": games - self._wins - self._ties,
            "ties": self._ties,
            "unfinished": self._unfinished,
            "win_rate": (self._wins + self._ties / 2) / games,
            "win_rate_interval": _share_interval([pair.won for pair in pairs]),
            "hands": hands,
            "points_per_hand": points,
            "points_per_hand_interval": _points_interval(pairs, points),
            "passed_out_rate": self._passed_out / hands,
            "sides": [_side(name, conduct) for name, conduct in zip(names, self._conduct, strict=True)],
        }


def _share_interval(shares: list[float]) -> list[float]:
    """The 95% interval of a win rate, by Agresti and Coull.

    Two won and two lost pairs are added, so that a short sweep proves little.
    """
    padded = [*shares, 0, 0, 1, 1]
    centre, reach = fmean(padded), _Z * pstdev(padded) / sqrt(len(padded))
    return [max(0.0, centre - reach), min(1.0, centre + reach)]


def _points_interval(pairs: list[_Pair], points: float) -> list[float] | None:
    """The 95% interval of points a hand, as a ratio of two sums. One pair gives none."""
    freedom = len(pairs) - 1
    if not freedom:
        return None
    t = _STUDENTS_T.get(freedom, _Z + 2.4 / freedom + 3 / freedom**2)
    spread = stdev(pair.lead - points * pair.hands for pair in pairs)
    reach = t * spread / sqrt(len(pairs)) / fmean(pair.hands for pair in pairs)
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
