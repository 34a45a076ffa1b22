"""What the seat to act can tell about the cards. The policy sees other places' cards only through this."""

from typing import NamedTuple

from ..fast import fields as f
from ..fast.play import has_piles, place_after, sits_out
from ..fast.primitives import Ints, Number
from ..fast.tables import ABOVE, NONE, ORDER, PASS, WHOLE_PACK

# The other places are told apart as the next to play, the one before, and any between.
NEXT, BETWEEN, PREVIOUS = range(3)
NEIGHBOURS = 3


class VisibleCards(NamedTuple):
    """Masks of cards, except for `allies` and `waiting`, which are masks of places."""

    mine: int
    unseen: int
    others: int  # What any other place that is playing may hold.
    theirs: int  # What any opponent may hold.
    shown_ours: int
    shown_theirs: int
    allies: int
    waiting: int  # Those who play after this place in the trick.


def is_shown(state: Ints, place: int) -> Number:
    """Whether the seat to act sees the cards of a place."""
    if place >= state[f.PLAYERS] or place == state[f.TO_ACT] % state[f.PLAYERS]:
        return True
    shown = state[f.SHOWN + state[f.BID]]
    if shown == f.NEVER or state[f.PHASE] != f.PLAYING or place != state[f.BIDDER]:
        return False
    return shown == f.BEFORE_LEAD or state[f.TRICKS_DONE] != 0


def may_hold(state: Ints, unseen: int, place: int) -> Number:
    return state[f.HELD + place] if is_shown(state, place) else unseen & ~state[f.LACKS + place]


def own_discards(state: Ints) -> Number:
    return state[f.DISCARDS] if state[f.TO_ACT] % state[f.PLAYERS] == state[f.DISCARDER] else 0


def is_contracting(state: Ints, place: int) -> Number:
    """Whether the seat to act knows a place to be on the contractor's side in this hand."""
    if (place - state[f.BIDDER]) % state[f.SIDES] == 0 or place == state[f.PARTNER]:
        return True
    return (
        place == state[f.TO_ACT]
        and state[f.CALLED] != NONE
        and state[f.HELD + place] >> state[f.CALLED] & 1 != 0
    )


def is_ally(state: Ints, place: int) -> Number:
    me = state[f.TO_ACT]
    if state[f.PHASE] == f.BIDDING or state[f.BID] == PASS:
        return (place - me) % state[f.SIDES] == 0
    return is_contracting(state, place) == is_contracting(state, me)


def has_fixed_partners(state: Ints) -> Number:
    return state[f.PLAYERS] > state[f.SIDES]


def neighbour(state: Ints, place: int) -> int:
    me = state[f.TO_ACT]
    if place == place_after(state, me, 1):
        return NEXT
    return PREVIOUS if place == place_after(state, me, state[f.PLACES] - 1) else BETWEEN


def visible_to_mover(state: Ints) -> VisibleCards:
    me = state[f.TO_ACT]
    unseen = WHOLE_PACK[state[f.PACK]] & ~(state[f.PLAYED] | own_discards(state))
    for place in range(state[f.PLACES]):
        if is_shown(state, place):
            unseen &= ~state[f.HELD + place]
    ours = theirs = shown_ours = shown_theirs = allies = waiting = 0
    for place in range(state[f.PLACES]):
        if place == me or (state[f.PHASE] != f.BIDDING and sits_out(state, place)):
            continue
        cards = may_hold(state, unseen, place)
        if is_ally(state, place):
            allies |= 1 << place
            ours |= cards
            shown_ours |= cards & ~unseen
        else:
            theirs |= cards
            shown_theirs |= cards & ~unseen
        waiting |= 1 << place & ~state[f.ACTED]
    if has_piles(state):
        ours |= unseen  # They may yet be turned up.
    return VisibleCards(
        state[f.HELD + me], unseen, ours | theirs, theirs, shown_ours, shown_theirs, allies, waiting
    )


def held_by_any(state: Ints, visible: VisibleCards, places: int) -> int:
    cards = 0
    for place in range(state[f.PLACES]):
        if places >> place & 1:
            cards |= may_hold(state, visible.unseen, place)
    return cards


def masters(layout: int, suit: int, mine: int, against: int) -> int:
    """Those of `mine` in a suit that none of `against` can beat in it."""
    found = 0
    for card in ORDER[layout, suit]:
        if card == NONE or ABOVE[layout, card] & against:
            break
        found |= mine & 1 << card
    return found
