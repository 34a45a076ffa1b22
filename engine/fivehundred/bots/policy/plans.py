"""Asking the policy about one position, in plain Python."""

from typing import NamedTuple

import numpy as np

from ..fast import fields as f
from ..fast.play import apply
from ..fast.primitives import Ints
from .network import networks_for, softmax
from .observation import (
    EXCHANGE,
    HEADS,
    MOST_CANDIDATES,
    POSITION_WIDTH,
    ROW_WIDTH,
    candidates,
    describe,
    head_of,
)


class Plan(NamedTuple):
    """The actions of one move, and the chance that the policy gives it."""

    actions: tuple[int, ...]
    chance: float


def likeliest_plans(state: Ints, most: int) -> list[Plan]:
    """Best first. An exchange is several decisions, so its plans come from a beam search."""
    if head_of(state) != EXCHANGE:
        return _next_actions(state)[:most]

    def goes_on(after: Ints) -> bool:
        return head_of(after) == EXCHANGE and bool(after[f.TO_ACT] == state[f.TO_ACT])

    beam, finished = [(Plan((), 1.0), state)], []
    while beam:
        grown: dict[bytes, tuple[Plan, Ints]] = {}
        for plan, before in beam:
            for (action,), chance in _next_actions(before)[:most]:
                after = before.copy()
                apply(after, action)
                # The same cards in another order are the same discard.
                same = grown.get(after.tobytes(), (Plan((*plan.actions, action), 0), after))[0]
                grown[after.tobytes()] = Plan(same.actions, same.chance + plan.chance * chance), after
        best = sorted(grown.values(), key=lambda each: -each[0].chance)[:most]
        finished += [plan for plan, after in best if not goes_on(after)]
        beam = [(plan, after) for plan, after in best if goes_on(after)]
    return sorted(finished, key=lambda plan: -plan.chance)[:most]


def _next_actions(state: Ints) -> list[Plan]:
    actions = np.zeros(MOST_CANDIDATES, np.int64)
    actions = actions[: candidates(state, actions)]
    if len(actions) == 1:
        return [Plan((int(actions[0]),), 1.0)]
    position, rows = (
        np.zeros((1, POSITION_WIDTH), np.float32),
        np.zeros((len(actions), ROW_WIDTH), np.float32),
    )
    describe(state, actions, position[0], rows)
    network = networks_for(int(state[f.PLAYERS]))[HEADS[head_of(state)]]
    chances = softmax(network.scores(position, rows, np.zeros_like(actions))[:, 0])
    plans = (
        Plan((action,), chance) for action, chance in zip(actions.tolist(), chances.tolist(), strict=True)
    )
    return sorted(plans, key=lambda plan: -plan.chance)
