"""Finding, in many hands at once, the few cards that are worth the trials for a rare theme.

This reads the hidden cards, but only to choose where to look. The trials then judge by what the seat saw.
"""

import numpy as np

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import apply
from fivehundred.bots.fast.primitives import Ints
from fivehundred.bots.fast.tables import NONE
from fivehundred.bots.search.compiler import SOURCES, Kernel, compiled, make_compilable

from . import shapes
from .playing import RULES, PlayedOut, SelfPlay
from .shapes import rival_of

# Room for this many cards a hand. Any more are passed over.
_MOST_CARDS = 6


def promising(played: SelfPlay, themes: list[str]) -> dict[int, set[int]]:
    """By hand, the moves at which a card has a theme's shape, and succeeds where another fails."""
    room, ends = _MOST_CARDS * len(played.states), played.states.copy()
    positions, found = np.empty((room, f.WIDTH), np.int64), np.zeros((room, 4), np.int64)
    wanted = np.array([shapes.THEMES.index(theme) for theme in themes], np.int64)
    count = _KERNELS["find"](ends, played.actions, wanted, positions, found)
    hands, steps, cards, rivals = found[:count].T
    is_declaring = (positions[:count, f.TO_ACT] - positions[:count, f.BIDDER]) % 2 == 0
    # The hand itself is half of the comparison: the card was played and succeeded, or was not and it failed.
    succeeded = PlayedOut(ends).made()[hands] == is_declaring
    tried = np.flatnonzero(succeeded == (played.actions[hands, steps] == cards))
    others = np.where(succeeded, rivals, cards)[tried, None].tolist()
    would_succeed = PlayedOut(positions[tried], others).made() == is_declaring[tried]
    moves = dict[int, set[int]]()
    for at in tried[would_succeed != succeeded[tried]]:
        # A discard is one move, and an action for each card.
        moves.setdefault(int(hands[at]), set()).add(int(steps[at]) - RULES.kitty + 1)
    return moves


def _kernels(sources: int) -> dict[str, Kernel]:
    def find(states: Ints, actions: Ints, themes: Ints, positions: Ints, found: Ints) -> int:
        assert sources
        count = 0
        for hand, state in enumerate(states):
            for step, action in enumerate(actions[hand]):
                if action == NONE:
                    break
                for theme in themes:
                    for card in range(f.NAMING - 1):
                        rival = rival_of(state, theme, card)
                        if rival != NONE and count < len(found):
                            for field in range(f.WIDTH):
                                positions[count, field] = state[field]
                            found[count, 0], found[count, 1] = hand, step
                            found[count, 2], found[count, 3] = card, rival
                            count += 1
                apply(state, action)
        return count

    return compiled(find)


_KERNELS = _kernels(SOURCES + make_compilable(shapes))
