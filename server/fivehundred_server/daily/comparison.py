"""Comparing a day's tries by the duplicate's matchpoints, and putting the result into words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from fivehundred.moves import Contract
from fivehundred.scoring import is_made
from fivehundred_words import Message, Text, m, sentences

from ..protocol.daily import DailyHand, DailyResult, DailyRow
from ..protocol.rounding import rounded, to_a_tenth
from ..tables.model.daily import RULES, SEAT
from ..tournaments.model.scoring import matchpoints_among, percentage, ranks

LEADERS = 50


class Entry(NamedTuple):
    """A finished try, or `expert`'s, which has no table."""

    name: Text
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
            yours_text=_how_it_went(own.hands[number]) if own else None,
            expert_text=_how_it_went(expert[number]),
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


def _how_it_went(result: DailyResult) -> Message:
    if result.bid is None or result.seat is None or result.tricks is None:
        return m.result.nobody_bid()
    made = is_made(RULES, Contract(result.seat, result.bid), (result.tricks,) * len(RULES.sides))
    ours = RULES.variant.side_of[result.seat] == RULES.variant.side_of[SEAT]
    return m.daily.contract(ours=ours, bid=result.bid, made=made, tricks=result.tricks)


def standing(compared: Comparison, why_unranked: Message | None) -> Message:
    score, ranked = compared.score, why_unranked is None
    if compared.out_of == 1:
        return sentences(m.daily.alone(score=score, ranked=ranked), why_unranked)
    placed = m.daily.placed(score=score, ranked=ranked, place=compared.place, out_of=compared.out_of)
    return sentences(placed, why_unranked)


def share_text(day: str, compared: Comparison, ranked: bool) -> Message:
    """It names no card, contract or points, nor even which hands went well."""
    margins = [hand.yours.points - hand.expert.points for hand in compared.hands if hand.yours]
    better, worse = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    level = len(margins) - better - worse
    return m.daily.share(
        day=day,
        score=compared.score,
        ranked=ranked,
        place=compared.place,
        out_of=compared.out_of,
        squares="🟩" * better + "🟨" * level + "🟥" * worse,
        better=better,
        level=level,
        worse=worse,
    )
