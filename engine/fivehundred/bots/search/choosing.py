"""How `expert` chooses among its likely moves: by their play-outs, and by how the policy ranks them."""

from math import log, sqrt
from time import monotonic

from ..fast import fields as f
from ..fast.primitives import Ints
from ..policy.plans import Plan
from .playouts import Playouts
from .race import Race
from .verdict import Gain, Verdict, likely_plans

# The clock is read between rounds, so none may be long.
_FIRST_ROUND, _LARGEST_ROUND = 16, 64
# An unlikely move is no risk, since it must lead by more. So it is heard as if there were more deals.
_WIDER_HEARING = 10
# A rival must lead by this many standard errors, times the root of the policy's log-odds against it. The
# root, since the policy is far too sure of itself. A short run's error is itself a guess, and so asks more.
_DOUBT, _DOUBT_OF_FEW_DEALS, _LEAST_CHANCE = 0.2, 0.5, 1e-12
# As a share of the game. For less than this, the policy's move is the more natural one for a partner to read.
_LEAST_GAIN, _LEAST_GAIN_FOR_A_BID = 0.0002, 0.005
# A rival is dropped when it could not win with so many standard errors of luck in the deals that are left.
_LUCK = 2.0
# Most of a gain comes from a few deals. So a rival has this many, and more while it has made no difference.
_FAIR_TRIAL, _NO_DIFFERENCE = 32, 64


def plans_to_hear(state: Ints, samples: int) -> list[Plan]:
    return likely_plans(state, _WIDER_HEARING * samples)


def choose(playouts: Playouts, plans: list[Plan], samples: int, until: float | None = None) -> Verdict:
    """Race `plans`, of which the policy's is first, on at most `samples` deals or until that time."""
    first, *rivals = plans
    least = _LEAST_GAIN_FOR_A_BID if playouts.state[f.PHASE] == f.BIDDING else _LEAST_GAIN
    race, best = Race(playouts, first, rivals), first
    rounds = race.rounds(_FIRST_ROUND, samples, _LARGEST_ROUND)
    while (until is None or monotonic() < until) and (done := next(rounds, 0)):
        gains = {plan: race.gain(plan, first) for plan in race.rivals}
        margins = {first: least} | {
            plan: gain.mean - _doubt(first, plan, done) * gain.error for plan, gain in gains.items()
        }
        best = max(margins, key=margins.__getitem__)
        race.rivals = [
            plan
            for plan, gain in gains.items()
            if _may_win(gain, _doubt(first, plan, samples), done, samples)
        ]
    return race.verdict(best)


def _doubt(first: Plan, rival: Plan, deals: int) -> float:
    """In standard errors."""
    against = log(max(1, first.chance / max(rival.chance, _LEAST_CHANCE)))
    return (_DOUBT + _DOUBT_OF_FEW_DEALS / sqrt(deals)) * sqrt(against)


def _may_win(gain: Gain, last_doubt: float, done: int, samples: int) -> bool:
    if done < (_FAIR_TRIAL if gain.error else _NO_DIFFERENCE):
        return True
    share = done / samples
    return gain.mean + _LUCK * gain.error * sqrt(1 - share) > last_doubt * gain.error * sqrt(share)
