"""Comparing moves on sampled deals, until one stands out or the time is up."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...moves import Move
from ..four_seats import team_of
from ..solver import OutOfTime, Solver
from .advice import Advice
from .arrays import Floats, Ints
from .win_chance import win_chances

T = TypeVar("T", bound=Move)

_MOST_SAMPLES = 400
_POSITIONS_A_SECOND = 8_000_000
# One freak deal must not take all the time that there is.
_MOST_POSITIONS = 3_000_000
_LOOK_EVERY = 4
_ENOUGH_TO_DROP, _ENOUGH_TO_CALL_EQUAL = 8, 32
# In standard errors: how far behind a move is dropped, and how far ahead it must be of the natural one.
_DROPPED, _CONVINCING = 2.5, 0.5
# With hidden cards, each trick still to play may go the other way.
_SLIP_PER_TRICK = 0.015


class Budget:
    """The limits on one search: seconds, and deals sampled."""

    def __init__(self, seconds: float | None, samples: int | None, random: Random) -> None:
        self.samples, self.random = samples or _MOST_SAMPLES, random
        self._ends = None if seconds is None else monotonic() + seconds

    def positions(self) -> int:
        """How many positions the solver may search in the next deal: 0 when the time is up."""
        if self._ends is None:
            return _MOST_POSITIONS
        return min(_MOST_POSITIONS, max(0, int((self._ends - monotonic()) * _POSITIONS_A_SECOND)))


class Goal(NamedTuple):
    """What to ask the solver, and what each answer is worth.

    An answer is the tricks to come for the team of seat `side`, from 0 to `high`. `need` make the contract.
    """

    side: int
    high: int
    need: int
    worth: Floats

    @classmethod
    def of(cls, known: Knowledge) -> "Goal":
        contract, tricks = known.contract, known.tricks
        side, worth = contract.seat if contract else known.seat, np.array(win_chances(known, contract))
        if tricks.sitting_out is not None:
            return cls(side, 1, 1, worth)
        left, won = HAND_SIZE - len(tricks.completed), tricks.won[team_of(side)]
        worth = worth[won : won + left + 1]
        need = contract.bid.tricks - won if contract else 0
        slip, padded = _SLIP_PER_TRICK * (left - 1), np.pad(worth, 1, mode="edge")
        # Where nothing hangs on it, a trick is still better taken than not.
        tie_break = np.arange(left + 1) * (1e-4 if team_of(side) == team_of(known.seat) else -1e-4)
        return cls(side, left, need, (1 - 2 * slip) * worth + slip * (padded[:-2] + padded[2:]) + tie_break)


class Verdict(NamedTuple, Generic[T]):
    move: T
    samples: int
    makes: float  # The share of deals in which the contract then makes, with open cards.
    is_clear: bool


def compare(
    moves: Sequence[T],
    deals: Iterable[Ints],
    outcomes: Callable[[Ints, list[T]], list[int]],
    goal: Goal,
    solver: Solver,
    budget: Budget,
) -> Verdict[T]:
    """Find the best move. The first of `moves` is the natural one, and stands unless another is better."""
    live = list(range(len(moves)))
    results, count = np.zeros((budget.samples, len(moves)), np.int64), 0
    for _, deal in zip(range(2 * budget.samples), deals, strict=False):
        if count == budget.samples or not (positions := budget.positions()):
            break
        solver.limit(positions)
        with suppress(OutOfTime):
            results[count, live] = outcomes(deal, [moves[move] for move in live])
            count += 1
        if count >= _ENOUGH_TO_DROP and count % _LOOK_EVERY == 0:
            worths = goal.worth[results[:count, live]]
            behind, error = _gaps(worths, int(worths.mean(0).argmax()))
            live = [move for place, move in enumerate(live) if behind[place] >= -_DROPPED * error[place]]
            if len(live) == 1 or (count >= _ENOUGH_TO_CALL_EQUAL and not (behind.any() or error.any())):
                break
    if count == 0:
        return Verdict(moves[0], 0, 0, False)
    ahead, error = _gaps(goal.worth[results[:count, live]], 0)
    best = live[int((ahead - _CONVINCING * error).argmax())]
    found = results[:count, best]
    is_clear = len(live) == 1 or bool(ahead.any())
    return Verdict(moves[best], count, float((found >= goal.need).mean()), is_clear)


def _gaps(worths: Floats, reference: int) -> tuple[Floats, Floats]:
    """Each column's mean lead over the reference on the same deals, and its standard error."""
    leads = worths - worths[:, [reference]]
    return leads.mean(0), np.sqrt((leads**2).sum(0)) / len(worths)


def advice(known: Knowledge, verdict: Verdict[T]) -> Advice:
    """Put a verdict into words, as the reason for a hint."""
    contract, deals = known.contract, f"{verdict.samples} deals that fit"
    if not verdict.samples:
        return Advice(verdict.move, "It is the natural move.")
    if not verdict.is_clear:
        return Advice(verdict.move, f"Nothing did better in {deals}.")
    if contract and 0 < verdict.makes < 1:
        ours = team_of(contract.seat) == team_of(known.seat)
        result = f"makes in {verdict.makes:.0%}" if ours else f"fails in {1 - verdict.makes:.0%}"
        return Advice(verdict.move, f"Then {contract.bid.label} {result} of {deals}.")
    return Advice(verdict.move, f"It did best over {deals}.")
