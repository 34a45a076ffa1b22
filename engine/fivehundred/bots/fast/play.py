"""The rules of the exchange and of the play. `apply` trusts that its action is legal."""

from . import fields as f
from .auction import make_bid, partner_of, take_up
from .primitives import Ints, Number
from .tables import (
    ABOVE,
    BID_STRAIN,
    BOWERS,
    HIGH_JOKER,
    IN_SUIT,
    JOKERS,
    LAYOUTS_A_PACK,
    NO_TRUMPS,
    NOMINATED,
    NONE,
    SUIT_OF,
    SUITLESS,
    WHOLE_PACK,
)
from .terms import is_misere

_ALL_SUITS = 0b1111


def has_piles(state: Ints) -> Number:
    return state[f.PLACES] > state[f.PLAYERS]


def trump_cards(state: Ints) -> Number:
    strain = BID_STRAIN[state[f.BID]]
    return IN_SUIT[state[f.LAYOUT], strain] if strain < NO_TRUMPS else 0


def sits_out(state: Ints, place: int) -> Number:
    bidder, is_alone = state[f.BIDDER], state[f.PARTNER_PLAYS + state[f.BID]] == 0
    return is_alone and place != bidder and (place - bidder) % state[f.SIDES] == 0


def place_after(state: Ints, place: int, steps: int) -> Number:
    """The place that plays `steps` after a lead from `place`, counting any that sit out."""
    return place ^ steps if has_piles(state) else (place + steps) % state[f.PLACES]


def beaters(state: Ints, card: int) -> Number:
    """The cards that would beat `card`, if it were winning a trick."""
    layout = state[f.LAYOUT]
    over = IN_SUIT[layout, SUITLESS] | trump_cards(state)
    return ABOVE[layout, card] if over >> card & 1 else ABOVE[layout, card] | over


def nameable_suits(state: Ints) -> Number:
    """The suits that a joker led now could name, as a mask."""
    rule, place = state[f.JOKER_LEAD], state[f.TO_ACT]
    suits = _ALL_SUITS
    if rule == f.LEAD_UNLED:
        suits &= ~state[f.SUITS_LED]
    elif rule == f.LEAD_LED:
        suits &= state[f.SUITS_LED]
    elif rule == f.LEAD_NOT_RENOUNCED:
        suits &= ~state[f.RENOUNCED + place]
    only_jokers = state[f.HELD + place] & ~IN_SUIT[state[f.LAYOUT], SUITLESS] == 0
    return _ALL_SUITS if suits == 0 and only_jokers else suits


def legal_cards(state: Ints) -> Number:
    place, layout, led = state[f.TO_ACT], state[f.LAYOUT], state[f.LED]
    held, rule = state[f.HELD + place], state[f.JOKER_FOLLOW]
    jokers = held & IN_SUIT[layout, SUITLESS]
    if led == NONE:
        return held & ~jokers if jokers and not nameable_suits(state) else held
    following = held & IN_SUIT[layout, led]
    if following:
        return following | jokers if rule == f.FOLLOW_ANY else following
    if jokers and state[f.JOKER_FORCED] and is_misere(state):
        return jokers
    if rule == f.FOLLOW_NOT_RENOUNCED and state[f.RENOUNCED + place] >> led & 1 and held != jokers:
        return held & ~jokers
    return held


def must_discard(state: Ints) -> Number:
    jokers = state[f.HELD + state[f.TO_ACT]] & IN_SUIT[state[f.LAYOUT], SUITLESS]
    return jokers if state[f.JOKERS_GO + state[f.BID]] else 0


def callable_cards(state: Ints) -> Number:
    seen = state[f.HELD + state[f.BIDDER]] | state[f.DISCARDS]
    return WHOLE_PACK[state[f.PACK]] & ~(seen | JOKERS[state[f.PACK]] | BOWERS[state[f.LAYOUT]])


def apply(state: Ints, action: int) -> None:
    phase = state[f.PHASE]
    if phase == f.BIDDING:
        make_bid(state, action)
    elif phase == f.PLAYING:
        _play(state, action % f.NAMING, action // f.NAMING - 1)
    elif phase == f.DISCARDING:
        _discard(state, action)
    elif phase == f.NOMINATING:
        nominate(state, NONE if action == NONE else action // f.NAMING - 1)
    else:
        call(state, action)


def _discard(state: Ints, card: int) -> None:
    held = f.HELD + state[f.TO_ACT]
    state[held] &= ~(1 << card)
    state[f.DISCARDS] |= 1 << card
    state[f.DISCARDS_LEFT] -= 1
    if state[f.DISCARDS_LEFT] == 0:
        may_nominate = state[f.NOMINATION] != 0 and state[f.TO_ACT] == state[f.BIDDER]
        if may_nominate and state[held] & IN_SUIT[state[f.LAYOUT], SUITLESS]:
            state[f.PHASE] = f.NOMINATING
        else:
            nominate(state, NONE)


def nominate(state: Ints, suit: int) -> None:
    """End a seat's discard, with a suit for the joker or NONE."""
    seat, bid = state[f.TO_ACT], state[f.BID]
    if suit != NONE:
        state[f.LAYOUT] = state[f.PACK] * LAYOUTS_A_PACK + NOMINATED + suit
        _only_held_by(state, HIGH_JOKER[state[f.PACK]], state[f.BIDDER])
    if state[f.JOKERS_GO + bid]:
        state[f.LACKS + seat] |= JOKERS[state[f.PACK]]
    if state[f.EXCHANGES + bid] > 1 and seat == state[f.BIDDER]:
        state[f.PASSED_ON] = state[f.DISCARDS]
        take_up(state, partner_of(state, seat), state[f.PASSED_ON])
        return
    state[f.TO_ACT] = state[f.BIDDER]
    state[f.PHASE] = f.CALLING if state[f.CALLS_PARTNER] and not is_misere(state) else f.PLAYING


def _only_held_by(state: Ints, card: int, holder: int) -> None:
    for place in range(state[f.PLACES]):
        if place != holder:
            state[f.LACKS + place] |= 1 << card


def call(state: Ints, card: int) -> None:
    state[f.CALLED] = card
    if card != NONE:
        state[f.LACKS + state[f.BIDDER]] |= 1 << card
    state[f.PHASE] = f.PLAYING


def _play(state: Ints, card: int, named: int) -> None:
    place, bit, suit = state[f.TO_ACT], 1 << card, SUIT_OF[state[f.LAYOUT], card]
    state[f.HELD + place] &= ~bit
    state[f.PLAYED] |= bit
    state[f.PLAYED_BY + place] |= bit
    state[f.ON_TABLE] |= bit
    state[f.ACTED] |= 1 << place
    if card == state[f.CALLED]:
        state[f.PARTNER] = place
    is_lead = state[f.LED] == NONE
    if is_lead:
        state[f.LED] = suit if named == NONE else named
        state[f.SUITS_LED] |= 1 << state[f.LED]
        state[f.LED_BY + place] |= bit
    elif suit != state[f.LED]:
        _renounce(state, place, card)
    if is_lead or beaters(state, state[f.BEST]) & bit:
        state[f.BEST] = card
        state[f.BEST_PLACE] = place
    for steps in range(1, state[f.PLACES]):
        following = place_after(state, state[f.LEADER], steps)
        if not (state[f.ACTED] >> following & 1 or sits_out(state, following)):
            state[f.TO_ACT] = following
            return
    _finish_trick(state)


def _renounce(state: Ints, place: int, card: int) -> None:
    layout, led = state[f.LAYOUT], state[f.LED]
    is_joker = SUIT_OF[layout, card] == SUITLESS
    state[f.RENOUNCED + place] |= 1 << led
    state[f.SHED_BY + place] |= 1 << card
    if not (is_joker and state[f.JOKER_FOLLOW] == f.FOLLOW_ANY):
        state[f.LACKS + place] |= IN_SUIT[layout, led]
    if not is_joker and state[f.JOKER_FORCED] and is_misere(state):
        state[f.LACKS + place] |= IN_SUIT[layout, SUITLESS]


def _finish_trick(state: Ints) -> None:
    winner = state[f.BEST_PLACE]
    for pile in range(f.PILES if has_piles(state) else 0):
        top, under = state[f.TOP + pile], state[f.UNDER + pile]
        if top >= 0 and state[f.ON_TABLE] >> top & 1:
            state[f.TOP + pile] = under
            state[f.UNDER + pile] = NONE
            if under >= 0:
                state[f.HELD + pile_place(pile)] |= 1 << under
    state[f.WON + winner % state[f.PLAYERS]] += 1
    state[f.TRICKS_DONE] += 1
    state[f.TO_ACT] = state[f.LEADER] = winner
    state[f.ON_TABLE] = state[f.ACTED] = 0
    state[f.LED] = NONE
    if state[f.TRICKS_DONE] == 10 or (is_misere(state) and (winner - state[f.BIDDER]) % state[f.SIDES] == 0):
        state[f.PHASE] = f.PLAYED_OUT


def pile_place(pile: int) -> int:
    return 2 + pile // (f.PILES // 2)
