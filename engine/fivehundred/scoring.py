"""The score sheet: what a hand is worth, who deals next, and when the game is over. It needs no cards."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from fivehundred_words import Message, m

from .contracts import TRICKS, Terms
from .moves import Contract
from .rules import Rules
from .variants import BySide

TRICK_POINTS = 10

Outcome = Literal["won", "tied", "conceded", "abandoned"]


class Tally(NamedTuple):
    """All that the score sheet needs of a hand. One that was thrown in has no contract and no tricks."""

    contract: Contract | None
    tricks: BySide
    partner: int | None = None  # Who held the called card.

    @property
    def is_thrown_in(self) -> bool:
        return self.contract is None and not any(self.tricks)


@dataclass(frozen=True, slots=True)
class Result:
    """What a hand did to the game. `outcome` is None while the game goes on."""

    points: BySide
    scores: BySide
    outcome: Outcome | None = None
    winners: tuple[int, ...] = ()

    @property
    def winner(self) -> int | None:
        return self.winners[0] if self.winners else None

    @property
    def before(self) -> BySide:
        """The scores before this hand."""
        return tuple(score - points for score, points in zip(self.scores, self.points, strict=True))


def contracting_sides(rules: Rules, contract: Contract | None, partner: int | None = None) -> tuple[int, ...]:
    """The contractor's side, and that of a `partner` who was called."""
    if contract is None:
        return ()
    return tuple(
        sorted({rules.variant.side_of[seat] for seat in (contract.seat, partner) if seat is not None})
    )


def is_made(rules: Rules, contract: Contract, tricks: BySide, partner: int | None = None) -> bool:
    taken = sum(tricks[side] for side in contracting_sides(rules, contract, partner))
    return rules.terms[contract.bid].is_made(taken)


def target_of(rules: Rules) -> float:
    return inf if rules.target == "none" else rules.target


def trick_points_cap(rules: Rules) -> int | None:
    """The score at which trick points stop."""
    return rules.target - TRICK_POINTS if rules.win == "contract_capped" and rules.target != "none" else None


def dealer_after(rules: Rules, dealer: int, *, thrown_in: bool) -> int:
    return dealer if thrown_in and rules.redealer == "same" else rules.variant.left_of(dealer)


def is_counted(rules: Rules, tally: Tally) -> bool:
    """Whether a hand counts towards `rules.hands`."""
    return not tally.is_thrown_in or rules.thrown_in == "counts"


def contracts(rules: Rules) -> list[Terms]:
    """What can be played, lowest first."""
    return [terms for bid, terms in rules.terms.items() if not rules.is_inkle(bid)]


def without_a_contract(rules: Rules) -> tuple[bool, bool]:
    """Whether such a hand can be thrown in, and whether it can be played."""
    return rules.all_pass == "redeal" or rules.weak_hand == "redeal", rules.all_pass == "no_trumps"


def why_impossible(rules: Rules, tally: Tally) -> Message | None:
    """Why no hand under these rules could have gone so."""
    (contract, tricks, partner), is_misere = tally, False
    if len(tricks) != len(rules.sides):
        return m.tally.sides(sides=len(rules.sides), given=len(tricks))
    if contract is None:
        can_be_thrown_in, can_be_played = without_a_contract(rules)
        if not (can_be_thrown_in or can_be_played):
            return m.tally.dealer_must_bid()
        if not (can_be_thrown_in if tally.is_thrown_in else can_be_played):
            return m.tally.must_be_played() if can_be_played else m.tally.must_be_thrown_in()
    elif contract.bid not in rules.terms:
        return m.error.bid_not_played(bid=contract.bid)
    elif rules.is_inkle(contract.bid):
        return m.tally.inkle(bid=contract.bid)
    else:
        is_misere = rules.terms[contract.bid].is_misere
    if partner is not None:
        if not rules.variant.calls_partner:
            return m.error.no_calls()
        if is_misere:
            return m.error.call_in_misere()
        if contract is None or partner == contract.seat:
            return m.tally.partner()
    if sum(tricks) > TRICKS or (sum(tricks) < TRICKS and not (is_misere or tally.is_thrown_in)):
        return m.tally.tricks(total=sum(tricks), tricks=TRICKS)
    return None


def score(rules: Rules, tally: Tally, before: BySide, played: int) -> Result:
    """Score a hand that follows `played` of those which count towards `rules.hands`."""
    contract, tricks, partner = tally
    points = hand_points(rules, tally, before)
    scores = tuple(total + gain for total, gain in zip(before, points, strict=True))
    if not tally.is_thrown_in:
        made = contract is not None and is_made(rules, contract, tricks, partner)
        if winners := _winners(rules, contracting_sides(rules, contract, partner), made, scores):
            return Result(points, scores, "won", winners)
    played += is_counted(rules, tally)
    if rules.hands is None or played < rules.hands:
        return Result(points, scores)
    leaders = _leaders(scores)
    return Result(points, scores, "won", leaders) if len(leaders) == 1 else Result(points, scores, "tied")


def hand_points(rules: Rules, tally: Tally, before: BySide) -> BySide:
    """What each side gains or loses by a hand, given the scores before it."""
    (contract, tricks, partner), cap = tally, trick_points_cap(rules)

    def for_tricks(side: int) -> int:
        earned = TRICK_POINTS * tricks[side]
        return earned if cap is None else min(earned, max(0, cap - before[side]))

    if contract is None:
        return tuple(map(for_tricks, range(len(tricks))))
    ours, terms = contracting_sides(rules, contract, partner), rules.terms[contract.bid]
    if terms.is_made(taken := sum(tricks[side] for side in ours)):
        contractors, defenders = terms.slam_value if taken == TRICKS else terms.value, 0
    else:
        contractors, defenders = (0, terms.value) if rules.failed == "to_defenders" else (-terms.value, 0)
    counts_tricks = rules.trick_points and not terms.is_misere
    return tuple(
        contractors // len(ours) if side in ours else defenders + counts_tricks * for_tricks(side)
        for side in range(len(tricks))
    )


def _winners(rules: Rules, contracting: tuple[int, ...], made: bool, scores: BySide) -> tuple[int, ...]:
    """Nobody, unless a side has reached the target or fallen to minus the target."""
    target = target_of(rules)
    if (made or rules.win == "any") and (
        out := tuple(side for side in contracting if scores[side] >= target)
    ):
        return out
    if min(scores) > -target and not (rules.win == "any" and max(scores) >= target):
        return ()
    leaders = _leaders(scores)
    return leaders if contracting or len(leaders) == 1 else ()


def _leaders(scores: BySide) -> tuple[int, ...]:
    return tuple(side for side, total in enumerate(scores) if total == max(scores))
