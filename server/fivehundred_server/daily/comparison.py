"""Comparing a day's tries by the duplicate's matchpoints, and putting the result into words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..protocol.daily import DailyHand, DailyResult, DailyRow
from ..protocol.rounding import rounded, to_a_tenth
from ..tournaments.model.scoring import matchpoints_among, percentage, ranks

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


def compare(expert: Sequence[DailyResult], ranked: Sequence[Entry], own: Entry | None) -> Comparison:
    """The field is those who are ranked, and `expert`, so that the day's first player has somebody to beat.

    A viewer who is not ranked is compared with the field, and changes nothing in it.
    """
    field = [Entry("expert", None, None, expert, False), *ranked]
    by_hand = [sorted(entry.hands[number].points for entry in field) for number in range(len(expert))]

    def won(entry: Entry) -> tuple[list[int], int]:
        """The matchpoints on each hand, and the most that a hand can give."""
        itself = entry.ranked or entry.table is None
        hands = zip(entry.hands, by_hand, strict=True)
        gained = [matchpoints_among(points, hand.points) - itself for hand, points in hands]
        return gained, 2 * (len(field) - itself)

    def share(entry: Entry) -> Fraction:
        gained, top = won(entry)
        return percentage(sum(gained), top * len(expert))

    own_points, top = won(own or field[0])
    hands = [
        DailyHand(
            yours=own.hands[number] if own else None,
            expert=expert[number],
            matchpoints=own_points[number] if own else None,
            top=top,
            best=points[-1],
            average=rounded(Fraction(sum(points), len(points))),
        )
        for number, points in enumerate(by_hand)
    ]
    scored = [(share(entry), entry) for entry in (*field, *([own] if own and not own.ranked else []))]
    # Floats compare far faster, and keep apart any two fractions as small as these.
    scored.sort(key=lambda each: -float(each[0]))
    places = ranks((score, entry.ranked) for score, entry in scored)
    rows, ahead, own_place = [], 0, 0
    for place, (score, entry) in zip(places, scored, strict=True):
        own_place = place if entry is own else own_place
        if ahead < LEADERS or entry is own or entry.table is None:
            rank = place if entry.ranked else None
            rows.append(
                DailyRow(rank, entry.name, entry.username, to_a_tenth(score), entry.table, entry is own)
            )
        ahead += entry.ranked
    if own and not own.ranked:
        as_ranked = own._replace(ranked=True)
        own_place = compare(expert, [*ranked, as_ranked], as_ranked).place
    return Comparison(hands, rows, to_a_tenth(share(own or field[0])), own_place, len(scored) - 1)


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
