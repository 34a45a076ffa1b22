"""Ratings for any number of sides, by openskill's Plackett–Luce model."""

from collections.abc import Sequence
from itertools import chain
from math import inf
from typing import Any, NamedTuple

from openskill.models import PlackettLuce

from fivehundred.records.record import winners_of

USUAL_PLAYERS = 4  # Whose rating is meant, where no number is given.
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
    sides = record["sides"]
    counted = record["leavers"] or (() if record["outcome"] == "abandoned" else range(len(before)))
    teams = [[_MODEL.rating(*before[seat][:2]) for seat in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=_places(record))
    by_seat = dict(zip(chain(*sides), chain(*rated), strict=True))
    return {seat: Skill(by_seat[seat].mu, by_seat[seat].sigma, before[seat].games + 1) for seat in counted}


def _places(record: dict[str, Any]) -> list[float]:
    """Where each side came, from 0: the winners together, then the rest by score. A leaver's side is last."""
    if leavers := record["leavers"]:
        return [float(leavers[0] in side) for side in record["sides"]]
    winners = winners_of(record)
    merits = [inf if side in winners else score for side, score in enumerate(record["scores"])]
    return [float(sum(other > merit for other in merits)) for merit in merits]
