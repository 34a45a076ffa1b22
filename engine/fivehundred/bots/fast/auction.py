"""The auction's rules, and the start of what follows it."""

from . import fields as f
from .primitives import Ints, Number, count
from .tables import (
    BID_COUNT,
    BID_STRAIN,
    BID_TRICKS,
    DOUBLE_MISERE,
    HIGH_CARDS,
    LAYOUTS_A_PACK,
    MISERE,
    NO_TRUMPS,
    OPEN_MISERE,
    PASS,
    REDEAL,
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
    if bid == REDEAL:
        return state[f.WEAK_REDEALS] != 0 and state[f.CALLS] < state[f.PLAYERS] and _is_weak(state)
    if state[f.LADDER + bid] <= state[f.LADDER + standing]:
        return False
    strain = BID_STRAIN[bid]
    if state[f.DECIDED] and not state[f.ANY_RAISE]:
        return strain == BID_STRAIN[standing]
    if strain == MISERE:
        return state[f.MISERE_AFTER_SEVEN] == 0 or BID_TRICKS[standing] == 7
    if strain == OPEN_MISERE:
        return state[f.OPEN_AFTER_SEVEN] == 0 or (standing != PASS and BID_TRICKS[standing] != 6)
    if strain == DOUBLE_MISERE:
        return state[f.HIGHEST + partner_of(state, state[f.TO_ACT]) * STRAINS + MISERE] != 0
    return not (is_inkle(state, bid) and state[f.CALLS] >= 2)


def partner_of(state: Ints, seat: int) -> Number:
    """Where each side has two seats."""
    return (seat + state[f.SIDES]) % state[f.PLAYERS]


def _is_weak(state: Ints) -> Number:
    seen = 0
    for place in range(state[f.TO_ACT], state[f.PLACES], state[f.PLAYERS]):
        seen |= state[f.HELD + place]
    return seen & HIGH_CARDS[state[f.PACK]] == 0


def make_bid(state: Ints, bid: int) -> None:
    seat, players = state[f.TO_ACT], state[f.PLAYERS]
    state[f.CALLS] += 1
    if bid == REDEAL:
        _go_without_contract(state, f.THROWN_IN)
        return
    if bid == PASS:
        state[f.OUT] |= 1 << seat
        if state[f.FIRST_BID + seat] == PASS:
            state[f.PASSED_FIRST] |= 1 << seat
    else:
        _record(state, seat, bid)
    if state[f.DECIDED] and not state[f.REOPENED]:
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
        return
    if state[f.LAST_RAISE] and has_contract(state) and not state[f.REOPENED]:
        state[f.TO_ACT] = state[f.BIDDER]
        for higher in range(BID_COUNT):
            if higher != PASS and may_bid(state, higher):
                return
    _finish(state)


def _record(state: Ints, seat: int, bid: int) -> None:
    strain, last, kind = BID_STRAIN[bid], state[f.LAST_BID + seat], state[f.AUCTION_KIND]
    state[f.REOPENED] = state[f.DECIDED] & state[f.ANY_RAISE]
    is_change = kind == f.SUIT_CHANGE and last != PASS and BID_STRAIN[last] != strain
    if kind == f.REENTRY or is_change or state[f.REOPENED]:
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
    if not has_contract(state):
        _go_without_contract(state, f.PLAYING if state[f.ALL_PASS] == f.PLAY_NO_TRUMPS else f.THROWN_IN)
        return
    state[f.LAYOUT] = state[f.PACK] * LAYOUTS_A_PACK + min(BID_STRAIN[state[f.BID]], NO_TRUMPS)
    state[f.PHASE] = f.PLAYING
    state[f.TO_ACT] = state[f.LEADER] = state[f.BIDDER]
    if state[f.EXCHANGES + state[f.BID]]:
        take_up(state, state[f.BIDDER], state[f.KITTY])
        state[f.KITTY] = 0


def _go_without_contract(state: Ints, phase: int) -> None:
    state[f.PHASE], state[f.BID] = phase, PASS
    state[f.TO_ACT] = state[f.LEADER] = state[f.BIDDER] = (state[f.DEALER] + 1) % state[f.PLAYERS]


def take_up(state: Ints, seat: int, cards: int) -> None:
    """Start a seat's exchange."""
    state[f.PHASE] = f.DISCARDING
    state[f.TO_ACT] = state[f.DISCARDER] = seat
    state[f.HELD + seat] |= cards
    state[f.DISCARDS], state[f.DISCARDS_LEFT] = 0, state[f.KITTY_SIZE]
