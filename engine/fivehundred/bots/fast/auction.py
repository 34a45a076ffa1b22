"""The auction's rules, and the start of what follows it."""

from . import fields as f
from .primitives import Ints, Number, count
from .tables import (
    BID_STRAIN,
    BID_TRICKS,
    LAYOUTS_A_PACK,
    MISERE,
    NO_TRUMPS,
    NONE,
    OPEN_MISERE,
    PASS,
    STRAINS,
)


def is_inkle(state: Ints, bid: int) -> Number:
    return state[f.INKLES] != 0 and BID_TRICKS[bid] == 6


def has_contract(state: Ints) -> Number:
    return state[f.BID] != PASS and not is_inkle(state, state[f.BID])


def may_bid(state: Ints, bid: int) -> Number:
    standing = state[f.BID]
    if bid == PASS:
        is_last = state[f.CALLS] == state[f.PLAYERS] - 1
        return not (state[f.ALL_PASS] == f.DEALER_BIDS and is_last and standing == PASS)
    if state[f.LADDER + bid] <= state[f.LADDER + standing]:
        return False
    strain = BID_STRAIN[bid]
    if state[f.DECIDED]:
        return strain == BID_STRAIN[standing]
    if strain == MISERE:
        return state[f.MISERE_AFTER_SEVEN] == 0 or BID_TRICKS[standing] == 7
    if strain == OPEN_MISERE:
        return state[f.OPEN_AFTER_SEVEN] == 0 or BID_TRICKS[standing] >= 7 or BID_STRAIN[standing] == MISERE
    return not (is_inkle(state, bid) and state[f.CALLS] >= 2)


def make_bid(state: Ints, bid: int) -> None:
    seat, players = state[f.TO_ACT], state[f.PLAYERS]
    state[f.CALLS] += 1
    if bid == PASS:
        state[f.OUT] |= 1 << seat
        if state[f.FIRST_BID + seat] == PASS:
            state[f.PASSED_FIRST] |= 1 << seat
    else:
        _record(state, seat, bid)
    if state[f.DECIDED]:
        _finish(state)
        return
    if state[f.AUCTION_KIND] == f.ONE_ROUND:
        state[f.DECIDED] = state[f.CALLS] == players
    else:
        state[f.DECIDED] = count(state[f.OUT]) >= players - (state[f.BID] != PASS)
    if not state[f.DECIDED]:
        seat = (seat + 1) % players
        while state[f.OUT] >> seat & 1:
            seat = (seat + 1) % players
        state[f.TO_ACT] = seat
    elif state[f.LAST_RAISE] and has_contract(state) and 0 < BID_TRICKS[state[f.BID]] < 10:
        state[f.TO_ACT] = state[f.BIDDER]
    else:
        _finish(state)


def _record(state: Ints, seat: int, bid: int) -> None:
    strain, last, kind = BID_STRAIN[bid], state[f.LAST_BID + seat], state[f.AUCTION_KIND]
    if kind == f.REENTRY or (kind == f.SUIT_CHANGE and last != PASS and BID_STRAIN[last] != strain):
        state[f.OUT] = 0
    if last == PASS:
        state[f.FIRST_BID + seat] = bid
    state[f.BID] = state[f.LAST_BID + seat] = bid
    state[f.BIDDER] = seat
    state[f.HIGHEST + seat * STRAINS + strain] = max(1, BID_TRICKS[bid])
    named = f.NAMED_FIRST + seat % state[f.SIDES] * STRAINS + strain
    if not state[named]:
        state[named] = seat + 1


def _finish(state: Ints) -> None:
    if has_contract(state):
        state[f.PHASE] = f.DISCARDING
        state[f.LAYOUT] = state[f.PACK] * LAYOUTS_A_PACK + min(BID_STRAIN[state[f.BID]], NO_TRUMPS)
        state[f.HELD + state[f.BIDDER]] |= state[f.KITTY]
        state[f.KITTY] = 0
        state[f.DISCARDS_LEFT] = state[f.KITTY_SIZE]
    else:
        state[f.PHASE] = f.PLAYING if state[f.ALL_PASS] == f.PLAY_NO_TRUMPS else f.THROWN_IN
        state[f.BID] = PASS
        state[f.BIDDER] = (state[f.DEALER] + 1) % state[f.PLAYERS]
    state[f.TO_ACT] = state[f.LEADER] = state[f.BIDDER]
    state[f.LED] = NONE
