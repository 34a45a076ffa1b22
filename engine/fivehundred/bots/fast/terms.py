"""What a bid means at this table. `translation` copies it into the state from `Rules.terms`."""

import numpy as np

from . import fields as f
from .primitives import Ints, Number


def value_of(state: Ints, bid: int) -> Number:
    return state[f.VALUE + bid]


def is_made(state: Ints, bid: int, taken: int) -> Number:
    return state[f.LEAST + bid] <= taken <= state[f.MOST + bid]


def is_misere_bid(state: Ints, bid: int) -> Number:
    return state[f.MOST + bid] == 0


def is_misere(state: Ints) -> Number:
    return state[f.MOST + state[f.BID]] == 0


def is_misere_for_two(state: Ints) -> Number:
    return is_misere(state) and state[f.PARTNER_PLAYS + state[f.BID]] != 0


def are_miseres(states: Ints) -> Number:
    """`is_misere`, for each of many states."""
    return states[np.arange(len(states)), f.MOST + states[:, f.BID]] == 0
