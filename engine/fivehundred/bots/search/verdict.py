"""The moves that are worth playing out, and what their play-outs show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..fast import fields as f
from ..fast.auction import may_bid
from ..fast.play import apply
from ..fast.primitives import Floats, Ints
from ..fast.scoring import scores_after, winners
from ..fast.tables import BID_COUNT, BID_STRAIN, BID_TRICKS, DOUBLE_MISERE_BID, PASS, REDEAL
from ..policy.plans import Plan, likeliest_plans
from .batches import MADE
from .playouts import STANDS

_MOST_PLANS = 5
# The ending is short to play out, and is where the policy's habits are least to be trusted.
_ENDING = 4
# With this many deals every card is heard, since the policy can be sure of a wrong one in a rare position.
# So is the bid that would go out.
_ENOUGH_FOR_EVERY_CARD = 100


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


def _gain(outcomes: Floats, over: Floats, measure: int) -> Gain:
    count = min(len(outcomes), len(over))
    if not count:
        return Gain(0, 0)
    leads = outcomes[:count, measure] - over[:count, measure]
    # A prior of one deal that goes the other way keeps a short, unbroken run from looking certain.
    spread = np.sqrt(((leads - leads.mean()) ** 2).sum() + np.abs(leads).max() ** 2)
    return Gain(float(leads.mean()), float(spread / count))
