"""Other true deals: those on which the players would have made just the moves that they made.

A move's gain on one deal is nearly all luck. Each walk here starts at the true deal, and swaps two hidden
cards only if their holders' policies would still have done the same. So wherever it stops is as likely to
have been dealt as the true deal was. It uses neither the search's beliefs nor its sampler.
"""

from collections.abc import Collection, Sequence

import numpy as np

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Ints
from fivehundred.bots.fast.tables import NONE
from fivehundred.bots.policy.visible_cards import is_shown

from .tables import LineUp

_MASKS = np.array([*range(f.HELD, f.HELD + f.MOST_PLACES), f.KITTY, f.DISCARDS])
_ASIDE = f.MOST_PLACES
# A walk tries fewer swaps when there are more moves to check.
_MOST_SWAPS, _CHECKS = 100, 800


def reshuffled(
    state: Ints,
    past: Sequence[tuple[Ints, int]],
    kept: Collection[int],
    line_up: LineUp,
    count: int,
    random: np.random.Generator,
) -> Ints:
    """`past` has each earlier state, and the action taken in it. The seats in `kept` keep their cards."""
    free = [seat for seat in range(state[f.PLAYERS]) if seat not in kept and not is_shown(state, seat)]
    cards, holders = _hidden(state, free)
    checked = [(before, action) for before, action in past if before[f.TO_ACT] % state[f.PLAYERS] in free]
    states = np.array([*(before for before, _ in checked), state])
    movers = states[:-1, f.TO_ACT] % state[f.PLAYERS]
    are_discards = states[:-1, f.PHASE] == f.DISCARDING
    # By walk: what changes in each state, the actions to repeat, and the card in each hidden place.
    masks = np.tile(states[:, _MASKS], (count, 1, 1))
    actions = np.tile(np.array([action for _, action in checked], np.int64), (count, 1))
    placed, walks = np.tile(cards, (count, 1)), np.arange(count)
    lacks = np.append(state[f.LACKS : f.LACKS + f.MOST_PLACES], 0)
    # Whoever put cards aside must answer for them.
    answering = np.where(holders == _ASIDE, state[f.DISCARDER], holders)
    givers, takers = np.nonzero(holders[:, None] < holders)
    for _ in range(min(_MOST_SWAPS, _CHECKS // len(states)) if len(givers) else 0):
        pairs = random.integers(len(givers), size=count)
        giver, taker = givers[pairs], takers[pairs]
        one, other = placed[walks, giver], placed[walks, taker]
        new_masks, new_actions = _swapped(masks, actions, one, other)
        new_actions[:, ~are_discards] = actions[:, ~are_discards]
        fits = (lacks[holders[giver]] >> other | lacks[holders[taker]] >> one) & 1 == 0
        is_touched = (movers == answering[giver, None]) | (movers == answering[taker, None])
        walk, step = np.nonzero(fits[:, None] & is_touched)
        asked = states[step]
        asked[:, _MASKS] = new_masks[walk, step]
        fits[walk[line_up.first_thoughts(asked) != new_actions[walk, step]]] = False
        masks[fits], actions[fits] = new_masks[fits], new_actions[fits]
        placed[fits, giver[fits]], placed[fits, taker[fits]] = other[fits], one[fits]
    deals = np.tile(state, (count, 1))
    deals[:, _MASKS] = masks[:, -1]
    return deals


def _hidden(state: Ints, free: list[int]) -> tuple[Ints, Ints]:
    """The cards that may move, and who holds each."""
    piles = {seat: state[f.HELD + seat] for seat in free}
    if state[f.PHASE] == f.BIDDING:
        piles[_ASIDE] = state[f.KITTY]
    elif state[f.DISCARDER] in free:
        piles[_ASIDE] = state[f.DISCARDS]
    known = state[f.PASSED_ON] | (0 if state[f.CALLED] == NONE else 1 << state[f.CALLED])
    found = [
        (card, holder)
        for holder, pile in piles.items()
        for card in range(f.NAMING - 1)
        if (pile & ~known) >> card & 1
    ]
    cards, holders = np.array(found, np.int64).reshape(-1, 2).T
    return cards, holders


def _swapped(masks: Ints, actions: Ints, one: Ints, other: Ints) -> tuple[Ints, Ints]:
    """Each walk's masks and actions, with two cards in each other's places."""
    one, other = one[:, None], other[:, None]
    differs = (masks >> one[..., None] ^ masks >> other[..., None]) & 1
    both = (1 << one | 1 << other)[..., None]
    return masks ^ differs * both, np.where(actions == one, other, np.where(actions == other, one, actions))
