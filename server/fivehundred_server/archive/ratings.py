"""Ratings for teams, by openskill's Plackett–Luce model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openskill.models import PlackettLuce

from fivehundred.seats import SEATS, TEAMS, other_team, seats_of, team_of

PROVISIONAL_GAMES = 10
_MODEL = PlackettLuce()
_FIRST_RATING, _POINTS_PER_MU = 1500, 20


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0


def shown(mu: float) -> int:
    """The rating that players see, which starts at 1500."""
    return round(_FIRST_RATING + _POINTS_PER_MU * (mu - _MODEL.mu))


def new_skills(record: dict[str, Any], before: Sequence[Skill]) -> dict[int, Skill]:
    """The new skill of each seat that the game counts for. One that somebody left counts only for them."""
    if leavers := record["leavers"]:
        winner, counted = other_team(team_of(leavers[0])), leavers
    else:
        winner, counted = record["winner"], () if record["outcome"] == "abandoned" else SEATS
    teams = [[_MODEL.rating(*before[seat][:2]) for seat in seats_of(team)] for team in TEAMS]
    rated = _MODEL.rate(teams, ranks=[float(winner not in (None, team)) for team in TEAMS])
    by_seat = {seat: new for team in TEAMS for seat, new in zip(seats_of(team), rated[team], strict=True)}
    return {seat: Skill(by_seat[seat].mu, by_seat[seat].sigma, before[seat].games + 1) for seat in counted}
