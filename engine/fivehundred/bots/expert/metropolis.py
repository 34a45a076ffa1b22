"""A Metropolis sampler that swaps hidden cards, so that deals come up as often as they fit the clues."""

import math

import numpy as np
from numba import njit

from .arrays import Floats, Ints

IMPOSSIBLE = -100.0
# The columns of a clue: its seat holds, by its weights, more than a threshold.
SEAT, THRESHOLD, SHARPNESS, FLOOR = range(4)

_SETTLING_SWAPS, _SWAPS_BETWEEN = 500, 120
_MOST_ROUNDS = 200


@njit(cache=True)
def _fit(clue: Floats, total: float) -> float:
    excess = min(30.0, max(-30.0, clue[SHARPNESS] * (total - clue[THRESHOLD])))
    return float(clue[FLOOR] + (1 - clue[FLOOR]) / (1 + math.exp(-excess)))


@njit(cache=True)
def shuffle_hidden(
    owners: Ints, hidden: Ints, odds: Floats, clues: Floats, weights: Floats, count: int, seed: int
) -> Ints:
    """Up to `count` rows like `owners`, with the `hidden` cards moved about.

    `odds[owner, card]` is a log-likelihood, and no row has a card where it is `IMPOSSIBLE`.
    """
    np.random.seed(seed)
    owners, deals, made = owners.copy(), np.empty((count, len(owners)), np.int64), 0
    for place in range(len(hidden)):
        one, other = hidden[place], hidden[np.random.randint(place + 1)]
        owners[one], owners[other] = owners[other], owners[one]
    totals, fits, tried = np.zeros(len(clues)), np.zeros(len(clues)), np.zeros((2, len(clues)))
    for clue in range(len(clues)):
        for card in hidden:
            totals[clue] += weights[clue, card] * (owners[card] == clues[clue, SEAT])
        fits[clue] = _fit(clues[clue], totals[clue])
    for round_ in range(count + _MOST_ROUNDS):
        for _ in range((_SWAPS_BETWEEN if round_ else _SETTLING_SWAPS) * (len(hidden) > 1)):
            one = hidden[int(np.random.random() * len(hidden))]
            other = hidden[int(np.random.random() * len(hidden))]
            giver, taker = owners[one], owners[other]
            if giver == taker:
                continue
            ratio = math.exp(odds[taker, one] + odds[giver, other] - odds[giver, one] - odds[taker, other])
            for clue in range(len(clues)):
                sign = int(clues[clue, SEAT] == taker) - int(clues[clue, SEAT] == giver)
                change = sign * (weights[clue, one] - weights[clue, other])
                tried[0, clue] = totals[clue] + change
                tried[1, clue] = _fit(clues[clue], tried[0, clue]) if change else fits[clue]
                ratio *= tried[1, clue] / fits[clue]
            if np.random.random() < ratio:
                owners[one], owners[other] = taker, giver
                for clue in range(len(clues)):
                    totals[clue], fits[clue] = tried[0, clue], tried[1, clue]
        possible = True
        for card in hidden:
            possible &= odds[owners[card], card] > IMPOSSIBLE / 2
        if possible:
            for card in range(len(owners)):
                deals[made, card] = owners[card]
            made += 1
            if made == count:
                break
    return deals[:made]
