"""The scores after a hand, and what they are worth to a side.

Worth is the policy's reward, and among its features, so changing it means training again. It is like a chance
of winning, but hopeful: `search.win_chance` has the real one.
With `target: none` it is points, on that scale.
"""

from math import exp, sqrt

import numpy as np

from . import fields as f
from .primitives import Ints, Number, count
from .tables import NONE, PASS
from .terms import is_made, is_misere_bid, value_of

_POINTS_IN_A_GAME = 1000
# A lead of this many points wins about three games in four, when the target is 500.
_LEAD = 260.0
# What each point counts for, beyond the usual, near the target and near minus the target.
_BACK_DOOR, _BACK_DOOR_WEIGHT, _CUSHION_WEIGHT = 90, 2.0, -0.7
_CLIFF, _CLIFF_WEIGHT = 250, 0.3
_LEAD_IN_THE_LAST_HAND = 140.0
# In log-odds. Each side takes itself for the better one, and so does not stake a level game on a gamble.
_EDGE = 0.7


def contracting_sides(state: Ints, bidder: int, partner: int) -> Number:
    """As a mask."""
    return 1 << bidder % state[f.SIDES] | (0 if partner == NONE else 1 << partner)


def scores_after(state: Ints, bid: int, ours: int, tricks: Ints) -> Ints:
    """The scores once the sides in the mask `ours` have played `bid`. `tricks` are by side."""
    sides, value, taken = state[f.SIDES], value_of(state, bid), _taken(ours, tricks)
    contractors, defenders = -value, 0
    if is_made(state, bid, taken):
        contractors = state[f.SLAM_VALUE + bid] if taken == 10 else value
    elif state[f.TO_DEFENDERS]:
        contractors, defenders = 0, value
    counts_tricks = bid == PASS or (state[f.TRICK_POINTS] != 0 and not is_misere_bid(state, bid))
    scores = state[f.SCORES : f.SCORES + sides].copy()
    for side in range(sides):
        earned = 10 * tricks[side] if counts_tricks else 0
        if state[f.WIN] == f.WIN_CAPPED and state[f.TARGET]:
            earned = min(earned, max(0, state[f.TARGET] - 10 - scores[side]))
        scores[side] += contractors // count(ours) if bid != PASS and ours >> side & 1 else defenders + earned
    return scores


def _taken(ours: int, tricks: Ints) -> int:
    taken = 0
    for side in range(len(tricks)):
        if ours >> side & 1:
            taken += tricks[side]
    return taken


def winners(state: Ints, scores: Ints, ours: int, made: Number, counts: Number) -> Number:
    """The sides that win or tie the game, as a mask. `ours` is 0 in a hand with no contract."""
    target, top, bottom = state[f.TARGET], scores[0], scores[0]
    for score in scores:
        top, bottom = max(top, score), min(bottom, score)
    leaders = at_target = 0
    for side in range(len(scores)):
        leaders |= (1 << side) * (scores[side] == top)
        at_target |= (1 << side) * (scores[side] >= target)
    any_way = state[f.WIN] == f.WIN_ANY
    if target and (made or any_way) and ours & at_target:
        return ours & at_target
    if target and (bottom <= -target or (any_way and at_target != 0)) and (ours != 0 or count(leaders) == 1):
        return leaders
    return leaders if counts and state[f.HANDS_LEFT] == 1 else 0


def share_of_win(won: int, side: int) -> float:
    return (won >> side & 1) / max(1, count(won))


def worth(state: Ints, scores: Ints, won: int, side: int) -> float:
    """What `scores` are worth to a side after this hand. `won` is from `winners`."""
    if not state[f.TARGET]:
        return float(
            0.5 + (scores[side] - (scores.sum() - scores[side]) / (len(scores) - 1)) / _POINTS_IN_A_GAME
        )
    if won:
        return share_of_win(won, side)
    own, total = _standing(state, scores[side]) + _EDGE, 1.0
    for other in range(len(scores)):
        if other != side:
            total += exp(min(50.0, _standing(state, scores[other]) - own))
    return 1 / total


def _standing(state: Ints, score: int) -> float:
    """A score in log-odds of winning."""
    target = state[f.TARGET]
    lead = _LEAD * sqrt(target / 500)
    if state[f.HANDS_LEFT]:
        lead = min(lead, _LEAD_IN_THE_LAST_HAND * sqrt(max(1, state[f.HANDS_LEFT] - 1)))
    # Where it takes a contract to win, points beyond what any contract needs are only a cushion.
    weight = _BACK_DOOR_WEIGHT if state[f.WIN] == f.WIN_ANY and state[f.TRICK_POINTS] else _CUSHION_WEIGHT
    near_target, near_losing = max(0, score - target + _BACK_DOOR), max(0, _CLIFF - target - score)
    return float((score + weight * near_target - _CLIFF_WEIGHT * near_losing) / lead)


def worth_of_tricks(state: Ints, bid: int, ours: int, tricks: Ints, side: int) -> float:
    scores = scores_after(state, bid, ours, tricks)
    made = bid != PASS and is_made(state, bid, _taken(ours, tricks))
    return worth(state, scores, winners(state, scores, 0 if bid == PASS else ours, made, True), side)


def worth_if(state: Ints, bid: int, ours: int, taken: int, side: int) -> float:
    """The worth to a side if the contractors take `taken`, and the others share the rest evenly."""
    tricks = np.zeros(state[f.SIDES], np.int64)
    others, left = state[f.SIDES] - count(ours), 10 - taken
    for each in range(len(tricks)):
        if ours >> each & 1:
            tricks[each], taken = taken, 0
        else:
            tricks[each] = left // others
            left, others = left - left // others, others - 1
    return worth_of_tricks(state, bid, ours, tricks, side)


def true_partner(state: Ints) -> Number:
    """Who holds or played the called card. It reads hidden cards, so no policy may ask."""
    if state[f.CALLED] != NONE:
        for seat in range(state[f.PLAYERS]):
            if (state[f.HELD + seat] | state[f.PLAYED_BY + seat]) >> state[f.CALLED] & 1:
                return seat
    return NONE


def true_contractors(state: Ints) -> Number:
    return contracting_sides(state, state[f.BIDDER], true_partner(state))


def tricks_by_side(state: Ints) -> Ints:
    tricks = np.zeros(state[f.SIDES], np.int64)
    for seat in range(state[f.PLAYERS]):
        tricks[seat % state[f.SIDES]] += state[f.WON + seat]
    return tricks


def contractors_tricks(state: Ints) -> int:
    return _taken(true_contractors(state), tricks_by_side(state))


def ending(state: Ints) -> tuple[Ints, Number]:
    """A finished hand's scores, and its `winners`."""
    bid = state[f.BID]
    if state[f.PHASE] == f.THROWN_IN:
        scores = state[f.SCORES : f.SCORES + state[f.SIDES]].copy()
        return scores, winners(state, scores, 0, False, state[f.THROWN_IN_COUNTS] != 0)
    ours = true_contractors(state)
    scores = scores_after(state, bid, ours, tricks_by_side(state))
    made = bid != PASS and is_made(state, bid, contractors_tricks(state))
    return scores, winners(state, scores, 0 if bid == PASS else ours, made, True)
