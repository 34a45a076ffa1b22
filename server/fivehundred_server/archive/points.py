"""Where a player's points go, by the coach's reviews of their latest games."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, get_args

from fivehundred.records.record import stored_hand
from fivehundred.records.review import Decision, HandReview, own_decisions
from fivehundred.scoring import contracting_sides
from fivehundred_words import Message, m, sentences

from ..db.database import Database
from .shapes import Area, AreaLost, PointsLost, Trend
from .tallies import tallies_of

AREAS: tuple[Area, ...] = get_args(Area)
GAMES_FOR_A_TREND = 6
# In standard errors. A few blunders make most of the sum, so a smaller change is as likely to be luck.
_CLEAR = 2

Json = dict[str, Any]
# One game's points by area, and the number of its `hands` in which the player moved.
Lost = dict[str, int]


class Points:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def lost_by(self, user: str, own: bool) -> PointsLost:
        found = await tallies_of(self._database, user, own, "hands", lost_in)
        return summarise([game.tally for game in found if game.tally["hands"]])


def lost_in(record: Json, hands: Sequence[HandReview], user: str) -> Lost:
    lost: Lost = dict.fromkeys(("hands", *AREAS), 0)
    for hand in hands:
        decisions = own_decisions(record, hand, user)
        lost["hands"] += bool(decisions)
        for decision in decisions:
            if "better" in decision:
                lost[_area(record, decision)] += decision["cost"]
    return lost


def summarise(played: Sequence[Lost]) -> PointsLost:
    """From games in the order that they were played. The later half is compared with the earlier."""
    hands = sum(game["hands"] for game in played)
    if not hands:
        return PointsLost(0, 0, [], m.points_lost.no_games())
    halves = played[: len(played) // 2], played[len(played) // 2 :]
    has_trend = len(played) >= GAMES_FOR_A_TREND
    areas = []
    for area in AREAS:
        points = sum(game[area] for game in played)
        areas.append(lost := AreaLost(area, points, round(points / hands, 1)))
        if has_trend:
            lost.earlier, lost.lately = (round(_rate(half, [area])[0], 1) for half in halves)
            lost.trend = _trend(*halves, [area])
    trend = _trend(*halves, AREAS) if has_trend else None
    return PointsLost(len(played), hands, areas, _summary(len(played), hands, areas, trend), trend)


def _summary(games: int, hands: int, areas: list[AreaLost], trend: Trend | None) -> Message:
    if not (total := sum(area.points for area in areas)):
        return m.points_lost.none(games=games, hands=hands)
    worst = max(areas, key=lambda area: area.points).area
    return sentences(
        m.points_lost.summary(games=games, hands=hands, rate=max(1, round(total / hands)), area=worst),
        m.points_lost.trend(trend=trend) if trend else m.points_lost.too_few_games(games=GAMES_FOR_A_TREND),
    )


def _area(record: Json, decision: Decision) -> Area:
    if "card" not in decision["move"]:
        return "bidding" if "bid" in decision["move"] else "discard"
    hand = stored_hand(record, decision["hand"]).hand
    sides = contracting_sides(hand.rules, hand.contract, hand.tricks.partner)
    return "declaring" if hand.rules.variant.side_of[decision["seat"]] in sides else "defence"


def _trend(earlier: Sequence[Lost], later: Sequence[Lost], areas: Sequence[Area]) -> Trend:
    (before, one), (after, other) = _rate(earlier, areas), _rate(later, areas)
    if abs(after - before) <= _CLEAR * sqrt(one + other):
        return "steady"
    return "improving" if after < before else "worsening"


def _rate(played: Sequence[Lost], areas: Sequence[Area]) -> tuple[float, float]:
    """Points a hand, and the variance of that estimate."""
    pairs = [(sum(game[area] for area in areas), game["hands"]) for game in played]
    total, hands = map(sum, zip(*pairs, strict=True))
    spread = sum((points - total / hands * count) ** 2 for points, count in pairs)
    return total / hands, spread * len(pairs) / (len(pairs) - 1) / hands**2
