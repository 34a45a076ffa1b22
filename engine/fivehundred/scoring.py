"""What a hand is worth, and when the game is over."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .deal import HAND_SIZE
from .moves import Contract
from .rules import Rules
from .seats import TEAMS, ByTeam, by_team, other_team, team_of

TARGET = 500
SLAM_POINTS = 250
TRICK_POINTS = 10
TRICK_POINTS_CAP = 490

Outcome = Literal["won", "tied", "conceded", "abandoned"]


@dataclass(frozen=True, slots=True)
class Result:
    """What a hand did to the game. `outcome` is None while the game goes on."""

    points: ByTeam
    scores: ByTeam
    outcome: Outcome | None = None
    winner: int | None = None

    @property
    def before(self) -> ByTeam:
        """The scores before this hand."""
        return (self.scores[0] - self.points[0], self.scores[1] - self.points[1])


def is_made(contract: Contract, tricks: ByTeam) -> bool:
    taken = tricks[team_of(contract.seat)]
    return taken == 0 if contract.bid.is_misere else taken >= contract.bid.tricks


def score(rules: Rules, contract: Contract | None, tricks: ByTeam, before: ByTeam, number: int) -> Result:
    """Score the game's `number`th played hand, counting from one."""
    points = hand_points(rules, contract, tricks, before)
    scores = (before[0] + points[0], before[1] + points[1])
    winner = _winner(rules, contract, tricks, scores)
    if winner is None and rules.hands is not None and number >= rules.hands:
        winner = _leader(scores)
        return Result(points, scores, "tied" if winner is None else "won", winner)
    return Result(points, scores, None if winner is None else "won", winner)


def hand_points(rules: Rules, contract: Contract | None, tricks: ByTeam, before: ByTeam) -> ByTeam:
    """What each team gains or loses by a played hand, given the scores before it."""

    def for_tricks(team: int) -> int:
        earned = TRICK_POINTS * tricks[team]
        if rules.win == "contract_capped":
            return min(earned, max(0, TRICK_POINTS_CAP - before[team]))
        return earned

    if contract is None:
        return (for_tricks(0), for_tricks(1))
    team, bid = team_of(contract.seat), contract.bid
    gained = bid.points if is_made(contract, tricks) else -bid.points
    if bid.is_misere:
        return by_team(team, gained, 0)
    if rules.slam and tricks[team] == HAND_SIZE:
        gained = max(gained, SLAM_POINTS)
    return by_team(team, gained, for_tricks(other_team(team)) if rules.trick_points else 0)


def _winner(rules: Rules, contract: Contract | None, tricks: ByTeam, scores: ByTeam) -> int | None:
    if contract is None:
        return _leader(scores) if rules.win == "any" and max(scores) >= TARGET else None
    team = team_of(contract.seat)
    if scores[team] >= TARGET and (rules.win == "any" or is_made(contract, tricks)):
        return team
    defenders_out = rules.win == "any" and scores[other_team(team)] >= TARGET
    return other_team(team) if defenders_out or scores[team] <= -TARGET else None


def _leader(scores: ByTeam) -> int | None:
    return None if scores[0] == scores[1] else max(TEAMS, key=scores.__getitem__)
