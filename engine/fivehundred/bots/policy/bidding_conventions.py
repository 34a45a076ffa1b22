"""The bids that `expert` lets itself make. A partner can rely on these, whatever the network has learned."""

import numpy as np

from ..fast import fields as f
from ..fast.auction import has_contract, is_inkle, may_bid
from ..fast.primitives import Ints, Number, count
from ..fast.tables import (
    BID_COUNT,
    BID_STRAIN,
    BID_TRICKS,
    BOWERS,
    DOUBLE_MISERE_BID,
    HIGH_JOKER,
    IN_SUIT,
    JOKERS,
    LAYOUTS_A_PACK,
    MISERE_BID,
    NO_TRUMPS,
    NONE,
    ORDER,
    PASS,
    REDEAL,
    STRAINS,
    SUITLESS,
)
from ..fast.terms import is_misere, is_misere_bid, value_of
from .visible_cards import has_fixed_partners, masters

# Four-handed self-play makes seven in ten of the open misères below this, and half of those above.
_OPEN_MISERE_DANGER = 5
# By the number of players: the danger at which about three misères in five make. An open one bears less.
_MISERE_DANGER = np.array([0, 0, 6.3, 4.8, 7.5, 16.0, 16.0])
_SHARE_IF_OPEN, _SHARE_WITH_NO_KITTY, _SHARE_TO_SAVE_WITH_NO_KITTY = 2 / 3, 0.42, 0.9
# The least that each was worth in training. The network bids a cheaper one just as readily.
_TRAINED_MISERE_VALUE, _TRAINED_OPEN_VALUE = 250, 330
# Over a partner's misère a double one must make three times in five, and over an opponent half the time.
_DOUBLE_MISERE_DANGER, _DOUBLE_MISERE_DANGER_TO_COMPETE = 6, 9


def layout_for(state: Ints, strain: int) -> Number:
    return state[f.PACK] * LAYOUTS_A_PACK + min(strain, NO_TRUMPS)


def holds_top(layout: int, suit: int, held: int, rank: int) -> Number:
    """1 if the card that many from the top of a suit is held, or else 0."""
    return held >> ORDER[layout, suit, rank] & 1


def sure_tricks(state: Ints, held: int, strain: int) -> int:
    """The tricks that a contractor takes with these cards, however the others lie."""
    layout = layout_for(state, strain)
    if strain == NO_TRUMPS:
        if JOKERS[state[f.PACK]] & ~held:
            return 0
        sure = count(held & IN_SUIT[layout, SUITLESS])
    else:
        trumps, sure = IN_SUIT[layout, strain], count(masters(layout, strain, held, ~held))
        if sure < count(trumps & ~held):
            return sure
        sure = count(trumps & held)
    for suit in range(4):
        if suit != strain:
            top = count(masters(layout, suit, held, ~held))
            runs = top >= count(IN_SUIT[layout, suit] & ~held)
            sure += count(IN_SUIT[layout, suit] & held) if runs else top
    return sure


def would_win(state: Ints, seat: int, bid: int) -> Number:
    """Whether making a bid alone, or with a fixed partner, would reach the target."""
    after = state[f.SCORES + seat % state[f.SIDES]] + value_of(state, bid)
    return state[f.TARGET] != 0 and after >= state[f.TARGET] and not is_inkle(state, bid)


def _aces_and_jokers(state: Ints, held: int) -> int:
    layout, found = layout_for(state, NO_TRUMPS), count(held & JOKERS[state[f.PACK]])
    for suit in range(4):
        found += holds_top(layout, suit, held, 0)
    return found


def stopped_suits(state: Ints, held: int) -> int:
    """The suits with an ace, a guarded king or a twice-guarded queen."""
    layout, stopped = layout_for(state, NO_TRUMPS), 0
    for suit in range(4):
        for rank in range(min(3, count(held & IN_SUIT[layout, suit]))):
            if holds_top(layout, suit, held, rank):
                stopped += 1
                break
    return stopped


def misere_danger(state: Ints, held: int, suit: int) -> float:
    """How hard it is to duck in a suit: each card counts the others' undrawn cards under it."""
    layout = layout_for(state, NO_TRUMPS)
    danger, lower, beneath = 0.0, 0, 0
    for rank in range(count(IN_SUIT[layout, suit]) - 1, -1, -1):
        if holds_top(layout, suit, held, rank):
            danger += max(0.0, beneath - 1.5 * lower) * 0.6**lower
            lower += 1
        else:
            beneath += 1
    return danger


def _hand_danger(state: Ints) -> float:
    danger = 0.0
    for suit in range(4):
        danger += misere_danger(state, state[f.HELD + state[f.TO_ACT]], suit)
    return danger


def _may_bid_misere(state: Ints, bid: int, is_saving: Number) -> Number:
    """Where a misère pays less or is harder than the network learned, the hand must be that much safer."""
    is_open, has_kitty = state[f.SHOWN + bid] != f.NEVER, state[f.EXCHANGES + bid] != 0
    if not has_kitty and state[f.HELD + state[f.TO_ACT]] & JOKERS[state[f.PACK]]:
        return False
    usual = _MISERE_DANGER[state[f.PLAYERS]] * (_SHARE_IF_OPEN if is_open else 1.0)
    if is_saving:
        return has_kitty or _hand_danger(state) < _SHARE_TO_SAVE_WITH_NO_KITTY * usual
    share = min(1.0, value_of(state, bid) / (_TRAINED_OPEN_VALUE if is_open else _TRAINED_MISERE_VALUE))
    share *= 1.0 if has_kitty else _SHARE_WITH_NO_KITTY
    if share < 1:
        return _hand_danger(state) < share * usual
    # An open misère stakes a partner's whole game, so it is not bid on a toss of the coin.
    return not is_open or state[f.PLAYERS] != 4 or _hand_danger(state) < _OPEN_MISERE_DANGER


def _wants_double_misere(state: Ints, is_ours: Number) -> Number:
    most = _DOUBLE_MISERE_DANGER if is_ours else _DOUBLE_MISERE_DANGER_TO_COMPETE
    return may_bid(state, DOUBLE_MISERE_BID) and _hand_danger(state) < most


def _wants_redeal(state: Ints, is_ours: Number) -> Number:
    """A hand that may ask for one is no use but to a misère. The search weighs a pass too."""
    if not may_bid(state, REDEAL) or (is_ours and is_misere(state)):
        return False
    own, is_behind = state[f.SCORES + state[f.TO_ACT] % state[f.SIDES]], False
    for side in range(state[f.SIDES]):
        is_behind = is_behind or state[f.SCORES + side] > own
    return not (is_behind and state[f.HANDS_LEFT] == 1 and state[f.THROWN_IN_COUNTS] != 0)


def _may_name(state: Ints, strain: int, is_saving: Number) -> Number:
    seat = state[f.TO_ACT]
    held, first = state[f.HELD + seat], named_first_by(state, seat, strain)
    if not has_fixed_partners(state):
        return strain == NO_TRUMPS or count(held & IN_SUIT[layout_for(state, strain), strain]) >= 2
    return first == seat or shows(state, held, strain, first != NONE, is_saving)


def named_first_by(state: Ints, seat: int, strain: int) -> Number:
    """Which of a seat's side first bid a strain, or NONE."""
    return state[f.NAMED_FIRST + seat % state[f.SIDES] * STRAINS + strain] - 1


def shows(state: Ints, held: int, strain: int, is_raise: Number, is_saving: Number) -> Number:
    """Whether a hand has what a bid in this strain promises."""
    jokers, layout = JOKERS[state[f.PACK]], layout_for(state, strain)
    if strain == NO_TRUMPS:
        is_stopped = stopped_suits(state, held) + min(1, count(held & jokers)) >= 4
        return _aces_and_jokers(state, held) >= 2 and (is_raise or is_stopped)
    trumps = count(held & IN_SUIT[layout, strain])
    honours = count(held & (jokers | BOWERS[layout]))
    if is_raise:
        return trumps >= 3 or (trumps == 2 and honours > 0)
    honours += holds_top(layout, strain, held, count(jokers) + 2)
    return trumps + honours >= (6 if trumps < 4 else 5) or (is_saving and trumps >= 4)


def candidate_bids(state: Ints, actions: Ints) -> int:
    """Write the bids worth weighing into `actions`, and return how many there are."""
    seat, standing, bidder = state[f.TO_ACT], state[f.BID], state[f.BIDDER]
    held = state[f.HELD + seat]
    is_ours = has_contract(state) and (bidder - seat) % state[f.SIDES] == 0
    goes_out = has_contract(state) and would_win(state, bidder, standing)
    if is_ours and goes_out and not state[f.CALLS_PARTNER]:
        actions[0] = PASS
        return 1
    is_saving, must_bid = goes_out and not is_ours, not may_bid(state, PASS)
    if _wants_double_misere(state, is_ours):
        return _listed(1 << DOUBLE_MISERE_BID, actions)
    if _wants_redeal(state, is_ours):
        return _listed(1 << REDEAL | (0 if is_saving else _miseres(state, False, False)), actions)
    has_joker = held >> HIGH_JOKER[state[f.PACK]] & 1 != 0
    may_bid_ten = has_joker or not has_fixed_partners(state) or (is_saving and BID_TRICKS[standing] >= 9)
    allowed = certain = 0
    for strain in range(NO_TRUMPS + 1):
        # The network learned the last raise in the same strain alone.
        if state[f.DECIDED] and strain != BID_STRAIN[standing]:
            continue
        sure, is_fit = sure_tricks(state, held, strain), _may_name(state, strain, is_saving)
        # A low no-trumps may be overcalled, and the partner would then count on stoppers that are not there.
        if not is_fit and sure < (8 if strain == NO_TRUMPS else 6):
            continue
        for bid in range(strain + 1, MISERE_BID, NO_TRUMPS + 1):
            tricks = BID_TRICKS[bid]
            if may_bid(state, bid) and (tricks < 10 or may_bid_ten):
                if tricks == sure and (tricks == 10 or would_win(state, seat, bid)):
                    certain |= 1 << bid
                if tricks >= sure and is_fit:
                    allowed |= 1 << bid
    if certain:
        return _listed(_winning_if_any(state, certain), actions)
    if is_ours and is_misere(state):
        return _listed(1 << PASS, actions)
    has_no_bid = must_bid and allowed == 0
    for bid in range(1, MISERE_BID if has_no_bid else 0):
        if BID_STRAIN[bid] < NO_TRUMPS and BID_TRICKS[bid] < 8 and may_bid(state, bid):
            allowed |= 1 << bid
    if not state[f.DECIDED]:
        allowed |= _miseres(state, is_saving, has_no_bid)
    return _listed(allowed if must_bid else allowed | 1 << PASS, actions)


def _miseres(state: Ints, is_saving: Number, has_no_bid: Number) -> int:
    """Those played alone that the network may weigh, as a mask."""
    allowed = 0
    for bid in range(BID_COUNT):
        is_single = is_misere_bid(state, bid) and not state[f.PARTNER_PLAYS + bid]
        if is_single and may_bid(state, bid) and (has_no_bid or _may_bid_misere(state, bid, is_saving)):
            allowed |= 1 << bid
    return allowed


def _winning_if_any(state: Ints, bids: int) -> int:
    winning = 0
    for bid in range(1, BID_COUNT):
        if bids >> bid & 1 and would_win(state, state[f.TO_ACT], bid):
            winning |= 1 << bid
    return winning if winning else bids


def _listed(bids: int, actions: Ints) -> int:
    listed = 0
    for bid in range(BID_COUNT):
        if bids >> bid & 1:
            actions[listed] = bid
            listed += 1
    return listed
