"""Comparing a day's tries by the duplicate's matchpoints, and putting the result into words."""

from collections.abc import Sequence
from typing import NamedTuple

from ..protocol.daily import DailyHand, DailyResult, DailyRow
from ..tournaments.model.scoring import matchpoints, percentage, top_of

LEADERS = 50


class Entry(NamedTuple):
    """A finished try, or `expert`'s, which has no table."""

    name: str
    username: str | None
    table: str | None
    hands: Sequence[DailyResult]
    ranked: bool


class Comparison(NamedTuple):
    """`place` is the viewer's, or the one that they would have, `out_of` the ranked and themselves."""

    hands: list[DailyHand]
    standings: list[DailyRow]
    score: int | float
    place: int
    out_of: int


def compare(expert: Sequence[DailyResult], others: Sequence[Entry], own: Entry | None) -> Comparison:
    """`expert` is always one of the field, so that the day's first player has somebody to beat."""
    field = [Entry("expert", None, None, expert, False), *others, *([own] if own else [])]
    by_hand = [[entry.hands[number].points for entry in field] for number in range(len(expert))]
    won, top = [matchpoints(points) for points in by_hand], top_of(field)
    totals = [sum(each) for each in zip(*won, strict=True)]
    hands = [
        DailyHand(
            yours=own.hands[number] if own else None,
            expert=expert[number],
            matchpoints=won[number][-1] if own else None,
            top=top,
            best=max(points),
            average=round(sum(points) / len(points)),
        )
        for number, points in enumerate(by_hand)
    ]
    rows, ahead, place, last, own_place = [], 0, 1, None, 0
    for total, entry in sorted(zip(totals, field, strict=True), key=lambda each: -each[0]):
        place, last = place if total == last else ahead + 1, total
        own_place = place if entry is own else own_place
        if ahead < LEADERS or entry is own or entry.table is None:
            score, rank = percentage(total, top * len(expert)), place if entry.ranked else None
            rows.append(DailyRow(rank, entry.name, entry.username, score, entry.table, entry is own))
        ahead += entry.ranked
    return Comparison(hands, rows, percentage(totals[-1], top * len(expert)), own_place, len(others) + 1)


def standing(compared: Comparison, why_unranked: str | None) -> str:
    scored, place = f"You scored {compared.score}%", _place(compared)
    if compared.out_of == 1:
        return f"{scored} against expert. {why_unranked or 'Nobody else is ranked.'}"
    return (
        f"{scored}, and would be {place}. {why_unranked}" if why_unranked else f"{scored}, and are {place}."
    )


def share_text(day: str, compared: Comparison, ranked: bool) -> str:
    """It names no card, contract or points, nor even which hands went well."""
    margins = [hand.yours.points - hand.expert.points for hand in compared.hands if hand.yours]
    better, worse = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    level = len(margins) - better - worse
    place = ", unranked" if not ranked else f", {_place(compared)}" if compared.out_of > 1 else ""
    squares = "🟩" * better + "🟨" * level + "🟥" * worse
    return (
        f"Five Hundred daily deal {day}: {compared.score}%{place}\n"
        f"{squares} {better} better than expert, {level} level, {worse} worse"
    )


def _place(compared: Comparison) -> str:
    place = compared.place
    suffix = "th" if place // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix} of {compared.out_of}"
