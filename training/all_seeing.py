"""What training alone may know: the critics' features, and the truth that beliefs are taught."""

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import pile_place, place_after, sits_out
from fivehundred.bots.fast.primitives import Floats, Ints, count, put
from fivehundred.bots.fast.scoring import contracting_sides, true_contractors, worth_if
from fivehundred.bots.fast.tables import (
    ABOVE,
    BID_STRAIN,
    BID_TRICKS,
    HIGH_JOKER,
    IN_SUIT,
    NO_TRUMPS,
    NONE,
    ORDER,
    PASS,
    STRAINS,
    SUIT_OF,
    SUITLESS,
)
from fivehundred.bots.fast.terms import is_misere
from fivehundred.bots.policy.bid_features import strength
from fivehundred.bots.policy.bidding_conventions import layout_for, misere_danger
from fivehundred.bots.policy.observation import POSITION_WIDTH
from fivehundred.bots.policy.visible_cards import neighbour
from fivehundred.bots.search.beliefs import ASIDE, whereabouts

RESULTS = 11
_ROLES, _RANKS = 4, 8
_SUIT_WIDTH = _ROLES * _RANKS + 4 * _ROLES + 6
PLAY_WIDTH = 4 * _SUIT_WIDTH + 48
AUCTION_WIDTH = POSITION_WIDTH + 96


def _role(state: Ints, ours: int, place: int) -> int:
    """0 for the contractor, 2 for a partner, and 1 or 3 for a defender who plays early or late after them."""
    if place == state[f.BIDDER]:
        return 0
    if ours >> place % state[f.SIDES] & 1:
        return 2
    for steps in range(1, (state[f.PLACES] + 1) // 2):
        if place_after(state, state[f.BIDDER], steps) == place:
            return 1
    return 3


def describe_play(state: Ints, row: Floats) -> None:
    layout, ours, trumps = state[f.LAYOUT], true_contractors(state), BID_STRAIN[state[f.BID]]
    own = state[f.HELD + state[f.BIDDER]]
    for suit in range(4):
        rank, key = 0, 99 if suit == trumps else 4 * count(own & IN_SUIT[layout, suit]) + suit
        for other in range(4):
            rank += (99 if other == trumps else 4 * count(own & IN_SUIT[layout, other]) + other) > key
        _describe_suit(state, ours, suit, row[rank * _SUIT_WIDTH :])
    at, taken = 4 * _SUIT_WIDTH, 0
    for place in range(state[f.PLACES]):
        role = _role(state, ours, place)
        row[at + role] += count(state[f.HELD + place] & IN_SUIT[layout, SUITLESS])
        row[at + 4 + role] += place == state[f.TO_ACT]
        row[at + 8 + role] += state[f.ACTED] >> place & 1
        row[at + 12 + role] += state[f.LED] != NONE and place == state[f.BEST_PLACE]
        taken += state[f.WON + place] * (role % 2 == 0)
    left, tricks = 10 - state[f.TRICKS_DONE], BID_TRICKS[state[f.BID]]
    row[at + 15 + left] = 1
    at = put(
        row,
        at + 26,
        left / 5,
        (tricks - taken) / 4 if tricks else 0.0,
        trumps == NO_TRUMPS,
        state[f.SHOWN + state[f.BID]] != f.NEVER,
    )
    at = put(
        row,
        at,
        state[f.DISCARDS_LEFT] / 2,
        state[f.PHASE] != f.PLAYING,
        state[f.BID] == PASS,
        count(ours) - 1,
    )
    at = put(row, at, state[f.JOKER_FORCED], state[f.JOKER_LEAD] != f.LEAD_ANY, state[f.OPEN_BEFORE_LEAD])
    at = put(row, at, state[f.LED] != NONE and SUIT_OF[layout, state[f.BEST]] == SUITLESS, state[f.SIDES] > 2)
    put(row, at, state[f.CALLED] != NONE and state[f.PARTNER] == NONE)


def _describe_suit(state: Ints, ours: int, suit: int, row: Floats) -> None:
    layout, live = state[f.LAYOUT], 0
    cards, at = IN_SUIT[layout, suit], _ROLES * _RANKS
    for place in range(state[f.PLACES]):
        if not sits_out(state, place):
            live |= state[f.HELD + place] & cards
    for place in range(state[f.PLACES]):
        if sits_out(state, place):
            continue
        role, held = _role(state, ours, place), state[f.HELD + place] & cards
        for card in ORDER[layout, suit]:
            if card == NONE or held == 0:
                break
            if held >> card & 1:
                above = count(ABOVE[layout, card] & live)
                rank = count(live) - 1 - above if is_misere(state) else above
                if rank < _RANKS:
                    row[_ROLES * rank + role] = 1
        row[at + role] += count(held) / 3
        row[at + 4 + role] += held == 0
        row[at + 8 + role] += count(held) == 1
        row[at + 12 + role] += state[f.LACKS + place] & cards == cards
    at = put(row, at + 16, suit == state[f.LED], state[f.SUITS_LED] >> suit & 1)
    if state[f.LED] != NONE and SUIT_OF[layout, state[f.BEST]] == suit:
        above = count(ABOVE[layout, state[f.BEST]] & live)
        put(row, at, 1, above == 0, above / 3, (count(live) - above) / 3)


def describe_hands(state: Ints, row: Floats) -> None:
    """Every hand's worth in each strain, for the auction's critic. Our side's best suit is first."""
    me = state[f.TO_ACT]
    for strain in range(NO_TRUMPS + 1):
        rank = 0 if strain < NO_TRUMPS else NO_TRUMPS
        own = _side_strength(state, strain) + strain / 99
        for other in range(4 if strain < NO_TRUMPS else 0):
            rank += _side_strength(state, other) + other / 99 > own
        at, trumps = 16 * rank, IN_SUIT[layout_for(state, strain), strain]
        for seat in range(state[f.PLAYERS]):
            slot, held = at + 3 * (3 if seat == me else neighbour(state, seat)), state[f.HELD + seat]
            put(row, slot, (strength(state, held, strain) - 3) / 2, count(held & trumps) / 3)
            row[slot + 2] = state[f.HIGHEST + seat * STRAINS + strain] != 0
        put(
            row,
            at + 12,
            strength(state, state[f.KITTY], strain),
            BID_STRAIN[state[f.BID]] == strain,
            strain / 4,
        )
    for seat in range(state[f.PLAYERS]):
        slot, held = 80 + 2 * (3 if seat == me else neighbour(state, seat)), state[f.HELD + seat]
        for suit in range(4):
            row[slot] += misere_danger(state, held, suit) / 8
        row[slot + 1] += held >> HIGH_JOKER[state[f.PACK]] & 1


def _side_strength(state: Ints, strain: int) -> float:
    total = 0.0
    for place in range(state[f.TO_ACT] % state[f.SIDES], state[f.PLACES], state[f.SIDES]):
        total += strength(state, state[f.HELD + place], strain)
    return total


def true_whereabouts(state: Ints, card: int) -> int:
    for place in range(state[f.PLAYERS]):
        if state[f.HELD + place] >> card & 1:
            return whereabouts(state, place)
    return ASIDE


def fill_payoffs(state: Ints, before_the_call: bool, payoffs: Floats) -> None:
    """By side: the worth of each number of tricks that the contractors might take."""
    ours = true_contractors(state)
    if before_the_call and state[f.CALLS_PARTNER] and not is_misere(state):
        ours = contracting_sides(state, state[f.BIDDER], (state[f.BIDDER] + 1) % state[f.SIDES])
    for side in range(state[f.SIDES]):
        # Where nothing hangs on it, a trick is still better taken than not.
        a_trick = 0.0 if is_misere(state) else 0.002 if ours >> side & 1 else -0.002
        for taken in range(RESULTS):
            payoffs[side, taken] = worth_if(state, state[f.BID], ours, taken, side) + a_trick * (taken - 7)


def deal(state: Ints, pack: Ints) -> None:
    at = 0
    for seat in range(state[f.PLAYERS]):
        for _ in range(10):
            state[f.HELD + seat] |= 1 << pack[at]
            at += 1
    for _ in range(state[f.KITTY_SIZE]):
        state[f.KITTY] |= 1 << pack[at]
        at += 1
    for pile in range(f.PILES if state[f.PLACES] > state[f.PLAYERS] else 0):
        state[f.TOP + pile], state[f.UNDER + pile] = pack[at], pack[at + 1]
        state[f.HELD + pile_place(pile)] |= 1 << pack[at]
        at += 2
