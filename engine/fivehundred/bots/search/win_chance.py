"""Each side's chance of winning the game from a score, among equal players.

A small network gives it. Its weights on a side's standing are never negative, so more points never lower
that side's chance, and no verdict can rest on a dent in the fit.
"""

from functools import cache

import numpy as np

from ..fast import fields as f
from ..fast.primitives import Floats, Ints
from ..fast.tables import BID_STRAIN, MISERE, OPEN_MISERE
from ..policy.network import WEIGHTS, Network, load, softmax
from .batches import ENDS_GAME, POINTS, WON, Choices

FILE = WEIGHTS / "win_chance.npz"
# In points: distances from the target and from minus the target, and leads. Close up, ten points tell.
_TO_WIN = np.array([10, 20, 30, 40, 60, 100, 140, 200, 260, 320, 400, 500, 700, 1000, 1500])
_TO_LOSE = np.array([40, 100, 200, 300, 500, 1000])
_LEADS = np.array([30, 100, 300, 1000])


def move_on(states: Ints, finished: Ints, results: Floats) -> None:
    """Give `states` the scores, the hands left and the dealer that follow the `finished` hands."""
    states[:, f.SCORES : f.SCORES + f.MOST_PLACES] += results[:, :, POINTS].astype(np.int64)
    counts = (finished[:, f.PHASE] == f.PLAYED_OUT) | (states[:, f.THROWN_IN_COUNTS] == 1)
    states[:, f.HANDS_LEFT] -= counts & (states[:, f.HANDS_LEFT] > 0)
    stays = (finished[:, f.PHASE] == f.THROWN_IN) & (states[:, f.SAME_DEALER] == 1)
    states[:, f.DEALER] = (states[:, f.DEALER] + ~stays) % states[:, f.PLAYERS]


def chances_after(finished: Ints, results: Floats) -> Floats:
    """By hand and side. In a game that is over it is the side's share of the win."""
    following = finished.copy()
    move_on(following, finished, results)
    chances = chances_before(following)
    return np.where(results[:, :1, ENDS_GAME] > 0, results[:, : chances.shape[1], WON], chances)


def chances_before(states: Ints) -> Floats:
    """By state and side, before the cards are seen. All the states have the same number of sides."""
    sides = described(states)
    return softmax(_network().scores(sides.positions, sides.rows, sides.owners).reshape(len(states), -1))


def described(states: Ints) -> Choices:
    """Each game as the network takes it: a choice among its sides."""
    count, sides = len(states), int(states[0, f.SIDES])
    rows = _standings(states, sides)
    owners = np.repeat(np.arange(count), sides)
    return Choices(_rules(states), rows.reshape(len(owners), -1), owners, owners, np.arange(count) * sides)


def _rules(states: Ints) -> Floats:
    left, ladder = states[:, f.HANDS_LEFT, None], states[:, f.LADDER : f.LADDER + len(BID_STRAIN)]
    facts = [
        states[:, f.PLAYERS, None] == np.arange(2, 7),
        states[:, f.SIDES] == 3,
        states[:, f.TARGET, None] == (0, 1000),
        states[:, f.WIN, None] == (f.WIN_CONTRACT, f.WIN_CAPPED),
        states[:, [f.TRICK_POINTS, f.TO_DEFENDERS]],
        states[:, f.AUCTION_KIND] == f.ONE_ROUND,
        *((ladder[:, misere == BID_STRAIN] >= 0) for misere in (MISERE, OPEN_MISERE)),
        left == (1, 2),
        (left > 0) / np.sqrt(np.maximum(left, 1)),
    ]
    return np.column_stack(facts).astype(np.float32)


def _standings(states: Ints, sides: int) -> Floats:
    """No feature falls as a side's own score rises, or rises as another's does."""
    scores = states[:, f.SCORES : f.SCORES + sides, None]
    target, left = states[:, f.TARGET, None, None], states[:, f.HANDS_LEFT, None, None]
    lead = scores - _best_other(scores)
    near_target = (target > 0) * np.clip(2 - 2 * (target - scores) / (_TO_WIN + 10), 0, 1)
    lead_a_hand = (left > 0) * lead / np.sqrt(np.maximum(left, 1))
    turn = (np.arange(sides)[:, None] - states[:, f.DEALER, None, None] - 1) % sides / (sides - 1)
    facts = [
        near_target,
        -_best_other(near_target),
        (target > 0) * np.minimum(0, (target + scores) / _TO_LOSE - 1),
        np.tanh(lead / _LEADS),
        np.tanh(lead_a_hand / _LEADS),
        (scores - scores.mean(1, keepdims=True)) / 500,
        turn,
        -turn,
    ]
    return np.concatenate(facts, 2, dtype=np.float32)


def _best_other(values: np.ndarray) -> np.ndarray:
    """For each side, which is the second axis: the highest of the other sides' values."""
    ranked = np.sort(values, 1)
    return np.where(values == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])


@cache
def _network() -> Network:
    return load(FILE)["win_chance"]
