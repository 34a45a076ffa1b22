"""Weighing the policy's likely moves. Its first choice stands unless another is clearly better."""

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

import numpy as np

from ..fast import fields as f
from ..fast.auction import may_bid
from ..fast.play import apply
from ..fast.primitives import Floats, Ints
from ..fast.scoring import scores_after, winners
from ..fast.tables import BID_COUNT, BID_STRAIN, BID_TRICKS, DOUBLE_MISERE_BID, PASS, REDEAL
from ..policy.plans import Plan, likeliest_plans
from .batches import MADE, WORTH
from .playouts import STANDS, Playouts

_MOST_PLANS, _FIRST_ROUND, _LARGEST_ROUND = 5, 16, 64
# In standard errors: how far behind a move is dropped, and how far ahead it must be of the policy's.
_DROPPED, _CONVINCING = 2.0, 2.0
# The least gain worth leaving the policy for, as a share of the game. A bid must also stay readable.
_LEAST_GAIN, _LEAST_GAIN_FOR_A_BID = 0.002, 0.02
# The ending is short to play out, and is where the policy's habits are least to be trusted.
_ENDING = 4
# With this many deals every card is heard, since the policy can be sure of a wrong one in a rare position.
# So is the bid that would go out.
_ENOUGH_FOR_EVERY_CARD = 100
# A move that has made no difference in this many deals is dropped.
_NO_DIFFERENCE = 32


class Gain(NamedTuple):
    mean: float
    error: float


class Verdict(NamedTuple):
    """`outcomes` are by deal, from `Playouts`. A plan that was dropped early has fewer."""

    best: Plan
    outcomes: dict[Plan, Floats]

    def gain(self, plan: Plan, over: Plan, measure: int) -> Gain:
        return _gain(self.outcomes[plan], self.outcomes[over], measure)

    def makes(self, plan: Plan) -> float | None:
        """How often the contract then makes, if it stood often enough to tell."""
        outcomes = self.outcomes.get(plan, np.zeros((0, STANDS + 1), np.float32))
        stood = outcomes[outcomes[:, STANDS] > 0, MADE]
        return float(stood.mean()) if len(stood) >= max(8, len(outcomes) / 4) else None


def likely_plans(state: Ints, samples: int) -> list[Plan]:
    """The more deals there are to spend, the less likely a move may be and still get a hearing."""
    if state[f.PHASE] == f.PLAYING:
        first, *others = likeliest_plans(state, f.NAMING)
        hears_all = samples >= _ENOUGH_FOR_EVERY_CARD or 10 - state[f.TRICKS_DONE] <= _ENDING
        least = 0 if hears_all else (8 / samples) ** 3
        return [first, *(plan for plan in others if plan.chance >= least)]
    is_bid = state[f.PHASE] == f.BIDDING
    first, *others = plans = likeliest_plans(state, BID_COUNT if is_bid else _MOST_PLANS)
    heard = [first, *(plan for plan in others[: _MOST_PLANS - 1] if plan.chance >= 2 / samples)]
    if is_bid and samples >= _ENOUGH_FOR_EVERY_CARD:
        heard += [plan for plan in _going_out(state, plans) if plan not in heard]
    if is_bid:
        heard += [Plan((bid,), 0) for bid in _by_rule(state) if all(plan.actions != (bid,) for plan in heard)]
    return heard


def _by_rule(state: Ints) -> list[int]:
    """Both sides of a choice that the policy makes by a rule of thumb, having never learned it."""
    bids = [bid for bid in (DOUBLE_MISERE_BID, REDEAL) if may_bid(state, bid)]
    return [*bids, PASS] if bids and may_bid(state, PASS) else bids


def _going_out(state: Ints, plans: list[Plan]) -> list[Plan]:
    """The lowest bid that would win the game in the likeliest strain, if any. The policy underrates it."""
    bids = {plan.actions[0]: plan for plan in plans if plan.actions[0] not in (PASS, REDEAL)}
    in_strain = [bid for bid in bids if BID_STRAIN[bid] == BID_STRAIN[next(iter(bids))]]
    return [bids[bid] for bid in sorted(in_strain) if _wins_if_made(state, bid)][:1]


def _wins_if_made(state: Ints, bid: int) -> bool:
    side, tricks = state[f.TO_ACT] % state[f.SIDES], np.zeros(state[f.SIDES], np.int64)
    tricks[side], tricks[side - 1] = BID_TRICKS[bid], 10 - BID_TRICKS[bid]
    return bool(
        winners(state, scores_after(state, bid, 1 << side, tricks), 1 << side, True, True) == 1 << side
    )


def same_plan(state: Ints, plans: Sequence[Plan], actions: Sequence[int]) -> Plan:
    """The one of `plans` that these actions amount to, or else a new one."""

    def after(taken: Sequence[int]) -> bytes:
        changed = state.copy()
        for action in taken:
            apply(changed, action)
        return changed.tobytes()

    return next((plan for plan in plans if after(plan.actions) == after(actions)), Plan(tuple(actions), 0))


def weigh(
    playouts: Playouts,
    plans: list[Plan],
    samples: int,
    *,
    until: float | None = None,
    beside: Plan | None = None,
) -> Verdict:
    """Choose among `plans`. `beside` is measured on the same deals, whether or not it is one of them."""
    live, done = plans, 0
    outcomes: dict[Plan, Floats] = {}
    while done < samples and (until is None or monotonic() < until):
        asked = live if beside is None or beside in live else [*live, beside]
        if len(asked) == 1:
            break
        count = min(samples - done, max(_FIRST_ROUND, min(done, _LARGEST_ROUND)))
        for plan, found in zip(asked, playouts.outcomes(asked, count), strict=True):
            outcomes[plan] = np.concatenate([outcomes[plan], found]) if plan in outcomes else found
        done += count
        # The policy's move is never dropped, since every other is measured against it.
        live = [plans[0], *(plan for plan in live[1:] if _may_win(outcomes[plan], outcomes[plans[0]]))]
    least = _LEAST_GAIN_FOR_A_BID if playouts.state[f.PHASE] == f.BIDDING else _LEAST_GAIN
    gains = {plan: _gain(outcomes[plan], outcomes[plans[0]], WORTH) for plan in live[1:] if outcomes}
    better = [plan for plan, gain in gains.items() if gain.mean > max(least, _CONVINCING * gain.error)]
    return Verdict(max(better, key=lambda plan: gains[plan].mean, default=plans[0]), outcomes)


def _may_win(outcomes: Floats, first: Floats) -> bool:
    gain = _gain(outcomes, first, WORTH)
    hope = gain.mean + _DROPPED * gain.error
    return hope > 0 or (hope == 0 and len(outcomes) < _NO_DIFFERENCE)


def _gain(outcomes: Floats, over: Floats, measure: int) -> Gain:
    count = min(len(outcomes), len(over))
    if not count:
        return Gain(0, 0)
    leads = outcomes[:count, measure] - over[:count, measure]
    # A prior of one deal that goes the other way keeps a short, unbroken run from looking certain.
    spread = np.sqrt(((leads - leads.mean()) ** 2).sum() + np.abs(leads).max() ** 2)
    return Gain(float(leads.mean()), float(spread / count))
