"""`all_seeing`, compiled and applied to many states at once."""

import numpy as np

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.scoring import contractors_tricks
from fivehundred.bots.policy.observation import POSITION_WIDTH
from fivehundred.bots.search.compiler import SOURCES, Kernel, compiled, make_compilable

from . import all_seeing
from .all_seeing import (
    AUCTION_WIDTH,
    PLAY_WIDTH,
    RESULTS,
    deal,
    describe_hands,
    describe_play,
    fill_payoffs,
    true_whereabouts,
)


def deal_all(states: Ints, packs: Ints) -> None:
    _KERNELS["dealing"](states, packs)


def play_features(states: Ints) -> tuple[Floats, Ints]:
    """The critic's features, and the tricks that the contractors have so far."""
    features, taken = np.zeros((len(states), PLAY_WIDTH), np.float32), np.zeros(len(states), np.int64)
    _KERNELS["playing"](states, features, taken)
    return features, taken


def auction_features(states: Ints, positions: Floats) -> Floats:
    features = np.zeros((len(states), AUCTION_WIDTH), np.float32)
    features[:, :POSITION_WIDTH] = positions
    _KERNELS["bidding"](states, features)
    return features


def payoffs(states: Ints, *, before_the_call: bool) -> tuple[Floats, Ints]:
    """For finished hands: `fill_payoffs`, and the tricks that the contractors took."""
    found, taken = (
        np.zeros((len(states), f.MOST_PLACES, RESULTS), np.float32),
        np.zeros(len(states), np.int64),
    )
    _KERNELS["paying"](states, before_the_call, found, taken)
    return found, taken


def where_they_are(states: Ints, owners: Ints, cards: Ints) -> Ints:
    found = np.zeros_like(cards)
    _KERNELS["finding"](states, owners, cards, found)
    return found


def _kernels(sources: int) -> dict[str, Kernel]:
    def dealing(states: Ints, packs: Ints) -> None:
        assert sources
        for index in range(len(states)):
            deal(states[index], packs[index])

    def playing(states: Ints, features: Floats, taken: Ints) -> None:
        assert sources
        for index in range(len(states)):
            describe_play(states[index], features[index])
            taken[index] = contractors_tricks(states[index])

    def bidding(states: Ints, features: Floats) -> None:
        assert sources
        for index in range(len(states)):
            describe_hands(states[index], features[index, POSITION_WIDTH:])

    def paying(states: Ints, before_the_call: bool, found: Floats, taken: Ints) -> None:
        assert sources
        for index in range(len(states)):
            fill_payoffs(states[index], before_the_call, found[index])
            taken[index] = contractors_tricks(states[index])

    def finding(states: Ints, owners: Ints, cards: Ints, found: Ints) -> None:
        assert sources
        for index in range(len(cards)):
            found[index] = true_whereabouts(states[owners[index]], cards[index])

    return compiled(dealing, playing, bidding, paying, finding)


_KERNELS = _kernels(SOURCES + make_compilable(all_seeing))
