"""An auction as the network sees it: a row for the position, and one for each bid.

Suits are described by what they would be as trumps, longest first, so that one lesson serves all four.
"""

import numpy as np

from ...bids import Bid
from ..fast import fields as f
from ..fast.auction import has_contract, is_inkle
from ..fast.play import has_piles
from ..fast.primitives import Floats, Ints, Number, count, put, put_all
from ..fast.scoring import contracting_sides, worth, worth_if
from ..fast.tables import (
    BID_STRAIN,
    BID_TRICKS,
    BIDS,
    DOUBLE_MISERE,
    IN_SUIT,
    JOKERS,
    MISERE,
    MISERE_BID,
    NO_TRUMPS,
    NONE,
    OPEN_MISERE,
    ORDER,
    PASS,
    REDEAL,
    STRAINS,
)
from ..fast.terms import is_misere_bid, value_of
from .bidding_conventions import holds_top, layout_for, misere_danger, stopped_suits, sure_tricks
from .visible_cards import NEIGHBOURS, has_fixed_partners, is_ally, neighbour

# The first `_ANY_STRAIN` of a strain's features apply to no-trumps too.
_STRAIN_WIDTH, _ANY_STRAIN = 36, 15
_LOWEST_BID = BIDS.index(Bid.SIX_SPADES)


def strength(state: Ints, held: int, strain: int) -> float:
    """A rough count of a hand's tricks."""
    layout = layout_for(state, strain)
    total = 1.4 * count(held & JOKERS[state[f.PACK]]) if strain >= NO_TRUMPS else 0.0
    for suit in range(4):
        length = count(held & IN_SUIT[layout, suit])
        if suit == strain:
            total += 0.58 * length
            for rank in range(5):
                total += (0.75 - 0.15 * rank) * holds_top(layout, suit, held, rank)
        else:
            for rank in range(min(3, length)):
                total += (0.6 if strain < NO_TRUMPS else 1.0) * holds_top(layout, suit, held, rank) / 2**rank
    return total


def _describe_strain(state: Ints, strain: int, row: Floats) -> None:
    seat, layout, plain = state[f.TO_ACT], layout_for(state, strain), layout_for(state, NO_TRUMPS)
    held, first = state[f.HELD + seat], state[f.NAMED_FIRST + seat % state[f.SIDES] * STRAINS + strain] - 1
    is_standing = state[f.BID] != PASS and BID_STRAIN[state[f.BID]] == strain
    at = put(
        row, 0, (strength(state, held, strain) - 3) / 2, sure_tricks(state, held, strain) / 5, is_standing
    )
    at = put(row, at, first == seat, first != seat and first != NONE)
    for other in range(state[f.PLAYERS]):
        tricks = state[f.HIGHEST + other * STRAINS + strain]
        if tricks:
            slot = at + 2 * (NEIGHBOURS if other == seat else neighbour(state, other))
            put(row, slot, 1, (tricks - 6) / 2)
    at += 2 * NEIGHBOURS + 2
    if has_piles(state):
        own, theirs = state[f.HELD + 2 + seat], state[f.HELD + 3 - seat]
        put(row, at, strength(state, own, strain) / 2, strength(state, theirs, strain) / 2)
    at += 2
    if strain == NO_TRUMPS:
        return
    aces = kings = voids = singletons = longest = 0
    for suit in range(4):
        if suit != strain:
            length = count(held & IN_SUIT[layout, suit])
            aces += holds_top(layout, suit, held, 0)
            kings += holds_top(layout, suit, held, 1)
            voids, singletons, longest = (
                voids + (length == 0),
                singletons + (length == 1),
                max(longest, length),
            )
    trumps = count(held & IN_SUIT[layout, strain])
    at = put(row, at, (trumps - 3) / 2, aces, kings, voids, singletons, (longest - 3) / 2, strain / 3)
    for rank in range(6):
        at = put(row, at, holds_top(layout, strain, held, rank))
    size = count(IN_SUIT[plain, strain])
    for rank in (0, 1, 2, size - 1, size - 2, size - 3):
        at = put(row, at, held >> ORDER[plain, strain, rank] & 1)
    put(row, at, count(held & IN_SUIT[plain, strain]) / 3, misere_danger(state, held, strain) / 4)


def _stakes(state: Ints, seat: int, bid: int, now: float) -> tuple[float, float]:
    """What the seat to act gains if `seat` just makes a bid, and if it just fails."""
    side, is_misere = state[f.TO_ACT] % state[f.SIDES], is_misere_bid(state, bid)
    partner = NONE
    if state[f.CALLS_PARTNER] and not is_misere:
        partner = (seat + 1 + ((seat + 1) % state[f.SIDES] == side)) % state[f.SIDES]
    ours, need = contracting_sides(state, seat, partner), BID_TRICKS[bid]
    made = worth_if(state, bid, ours, need, side)
    return made - now, worth_if(state, bid, ours, 1 if is_misere else need - 1, side) - now


def describe_auction(state: Ints, actions: Ints, position: Floats, rows: Floats) -> None:
    seat, standing = state[f.TO_ACT], state[f.BID]
    held, side = state[f.HELD + seat], seat % state[f.SIDES]
    strains = np.zeros((NO_TRUMPS + 1, _STRAIN_WIDTH), np.float32)
    for strain in range(NO_TRUMPS + 1):
        _describe_strain(state, strain, strains[strain])
    for suit in range(4):
        rank = 0
        for other in range(4):
            rank += strains[other, 0] > strains[suit, 0] or (
                strains[other, 0] == strains[suit, 0] and other < suit
            )
        put_all(position, rank * _STRAIN_WIDTH, strains[suit])
    at = 4 * _STRAIN_WIDTH
    put_all(position, at, strains[NO_TRUMPS, :_ANY_STRAIN])
    danger, worst = strains[:4, -1].sum(), strains[:4, -1].max()
    at = put(
        position,
        at + _ANY_STRAIN,
        danger / 2,
        worst,
        count(held & JOKERS[state[f.PACK]]),
        stopped_suits(state, held) / 2,
    )
    now = worth(state, state[f.SCORES : f.SCORES + state[f.SIDES]], 0, side)
    theirs = _stakes(state, state[f.BIDDER], standing, now) if has_contract(state) else (0.0, 0.0)
    at = put(position, at, 4 * theirs[0], 4 * theirs[1], 2 * now - 1 if state[f.TARGET] else 0.0)
    _describe_rules(state, position, _describe_calls(state, position, at))
    for index in range(len(actions)):
        # A redeal is offered in place of a pass, which is how the network knows it.
        bid, row = PASS if actions[index] == REDEAL else actions[index], rows[index]
        strain = _known_strain(standing if bid == PASS else bid)
        if strain <= NO_TRUMPS and (bid != PASS or standing != PASS):
            put_all(row, 0, strains[strain])
        at = put(
            row, _STRAIN_WIDTH, bid == PASS, strain == NO_TRUMPS, strain == MISERE, strain == OPEN_MISERE
        )
        if bid == PASS:
            put(row, at, 4 * theirs[0], 4 * theirs[1])
            continue
        made, failed = _stakes(state, seat, bid, now)
        tricks, rungs = BID_TRICKS[bid], state[f.LADDER + bid] - state[f.LADDER + standing]
        at = put(row, at + 2, 4 * made, 4 * failed, _break_even(made, failed, (theirs[0] + theirs[1]) / 2))
        at = put(
            row,
            at,
            now + made > 0.999,
            now + failed < 0.001,
            value_of(state, bid) / 250,
            is_inkle(state, bid),
        )
        at = put(
            row, at, rungs / 6, rungs <= 5, tricks == 6, tricks == 7, tricks == 8, tricks == 9, tricks == 10
        )
        if strain <= NO_TRUMPS:
            put(row, at, row[0] - (tricks - 7) / 2, (tricks - 7) / 2, 5 * row[1] > tricks - 1.5)
        else:
            put(row, at + 3, danger / 2, danger - worst)


def _known_strain(bid: int) -> Number:
    """The network has never met a double misère. An open one has the same stakes."""
    return OPEN_MISERE if BID_STRAIN[bid] == DOUBLE_MISERE else BID_STRAIN[bid]


def _break_even(made: float, failed: float, otherwise: float) -> float:
    return min(1.0, max(0.0, (otherwise - failed) / (made - failed + 1e-3))) * 4 - 2


def _describe_calls(state: Ints, row: Floats, at: int) -> int:
    me, standing = state[f.TO_ACT], state[f.BID]
    for seat in range(state[f.PLAYERS]):
        slot = at + 12 * (NEIGHBOURS if seat == me else neighbour(state, seat))
        first, last = state[f.FIRST_BID + seat], state[f.LAST_BID + seat]
        is_out, passed = state[f.OUT] >> seat & 1, state[f.PASSED_FIRST] >> seat & 1
        row[slot] += is_out
        row[slot + 1] += passed
        row[slot + 2] += first == PASS and not passed
        if first != PASS:
            is_misere, changed = is_misere_bid(state, last), BID_STRAIN[first] != BID_STRAIN[last]
            slot = put(row, slot + 3, 1, _height(first), _height(last), is_misere, changed)
            put(row, slot, state[f.BIDDER] == seat, is_ally(state, seat), first != last)
    at += 12 * (NEIGHBOURS + 1)
    if standing != PASS:
        row[at + (BID_TRICKS[standing] - 6 if BID_TRICKS[standing] else _known_strain(standing))] = 1
    is_ours = standing != PASS and is_ally(state, state[f.BIDDER])
    still_in = state[f.PLAYERS] - count(state[f.OUT])
    return put(row, at + 7, has_contract(state), is_ours, state[f.DECIDED], state[f.CALLS] / 4, still_in / 3)


def _height(bid: int) -> Number:
    return max(0, BID_TRICKS[bid] - 5) / 2


def _describe_rules(state: Ints, row: Floats, at: int) -> None:
    kind, own, rival = state[f.AUCTION_KIND], 0.0, -1.0
    for side in range(state[f.SIDES] if state[f.TARGET] else 0):
        needs = min(1.0, 1 - (state[f.TARGET] - state[f.SCORES + side]) / 500)
        if side == state[f.TO_ACT] % state[f.SIDES]:
            own = needs
        else:
            rival = max(rival, needs)
    at = put(
        row, at, own, rival, kind == f.ONE_ROUND, kind >= f.REENTRY, state[f.INKLES], state[f.LAST_RAISE]
    )
    at = put(row, at, state[f.ALL_PASS] == f.PLAY_NO_TRUMPS, state[f.ALL_PASS] == f.DEALER_BIDS)
    at = put(row, at, (state[f.KITTY_SIZE] - 3) / 2, state[f.JOKER_FORCED], state[f.NOMINATION])
    at = put(
        row, at, state[f.OPEN_BEFORE_LEAD], state[f.MISERE_AFTER_SEVEN], state[f.LADDER + MISERE_BID] == NONE
    )
    at = put(row, at, state[f.TO_DEFENDERS], state[f.WIN] != f.WIN_ANY, state[f.TARGET] == 0)
    put(row, at, state[f.LADDER + _LOWEST_BID] == NONE, state[f.SIDES] > 2 and has_fixed_partners(state))
