"""Ratings for any number of sides, by openskill's Plackett–Luce model."""

from collections.abc import Sequence
from itertools import chain, groupby, permutations, product
from math import inf
from statistics import fmean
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
    sides, leavers, winners = record["sides"], record["leavers"], winners_of(record)
    if leavers:
        # The others have no places, so the leaver comes last behind whichever order costs most.
        last = next(side for side, seats in enumerate(sides) if leavers[0] in seats)
        found = _in_every_order(sides, before, [[side for side in range(len(sides)) if side != last], [last]])
        return {seat: min(found[seat]) for seat in leavers}
    if record["outcome"] == "abandoned":
        return {}
    merit = [inf if side in winners else score for side, score in enumerate(record["scores"])].__getitem__
    places = [list(tied) for _, tied in groupby(sorted(range(len(sides)), key=merit, reverse=True), merit)]
    won = {seat for side in winners for seat in sides[side]}
    return {
        seat: Skill(
            # The model would mark a favourite down for sharing a win.
            max(fmean(each.mu for each in found), before[seat].mu if seat in won else -inf),
            fmean(each.sigma for each in found),
            found[0].games,
        )
        for seat, found in _in_every_order(sides, before, places).items()
    }


def _in_every_order(
    sides: Sequence[Sequence[int]], before: Sequence[Skill], places: Sequence[Sequence[int]]
) -> dict[int, list[Skill]]:
    """By seat, the new skill for each way of breaking the ties in `places`.

    The library is given no tie, since it divides a tied group's gain by the group's size.
    """
    found: dict[int, list[Skill]] = {seat: [] for seat in range(len(before))}
    for order in product(*map(permutations, places)):
        teams = [sides[side] for side in chain(*order)]
        rated = _MODEL.rate([[_MODEL.rating(*before[seat][:2]) for seat in team] for team in teams])
        for seat, new in zip(chain(*teams), chain(*rated), strict=True):
            found[seat].append(Skill(new.mu, new.sigma, before[seat].games + 1))
    return found
