"""The exchange and the play as the network sees them: a row for the position, and one for each card.

A card is described by its rank among those still out, and a suit by its role, so one lesson serves all suits.
"""

import numpy as np

from ..fast import fields as f
from ..fast.play import beaters, has_piles, sits_out, trump_cards
from ..fast.primitives import Floats, Ints, count, put, put_all
from ..fast.tables import (
    ABOVE,
    BID_STRAIN,
    BID_TRICKS,
    DOUBLE_MISERE,
    IN_SUIT,
    JOKERS,
    MISERE,
    NO_TRUMPS,
    NONE,
    OPEN_MISERE,
    ORDER,
    PASS,
    STRAINS,
    SUIT_OF,
    SUITLESS,
)
from ..fast.terms import is_misere, value_of
from .card_filters import all_masters
from .visible_cards import (
    NEIGHBOURS,
    VisibleCards,
    is_contracting,
    masters,
    may_hold,
    neighbour,
    own_discards,
)

_SUIT_WIDTH, _RANKS = 46, 8


def _describe_suit(state: Ints, visible: VisibleCards, suit: int, row: Floats) -> None:
    layout, me, bidder = state[f.LAYOUT], state[f.TO_ACT], state[f.BIDDER]
    cards, rank = IN_SUIT[layout, suit], 0
    size, live = count(cards), visible.mine | visible.others
    for index in range(size):
        # In a misère it is the bottom of a suit that matters.
        card = ORDER[layout, suit, size - 1 - index if is_misere(state) else index]
        if live >> card & 1 and rank < _RANKS:
            put(
                row,
                2 * rank,
                visible.mine >> card & 1,
                (visible.shown_ours >> card & 1) - (visible.shown_theirs >> card & 1),
            )
            rank += 1
    length, out, top = (
        count(visible.mine & cards),
        count(visible.others & cards),
        masters(layout, suit, visible.mine, visible.theirs),
    )
    at = put(
        row, 2 * _RANKS, length / 3, length == 0, length == 1, out / 4, out == 0, out == 1, count(top) / 2
    )
    for place in range(state[f.PLACES]):
        if place != me:
            slot, possible = at + 5 * neighbour(state, place), may_hold(state, visible.unseen, place) & cards
            bid = state[f.HIGHEST + place * STRAINS + suit]
            row[slot] += possible == 0
            row[slot + 1] += (bid - 4) / 3 if bid else 0.0
            row[slot + 2] += count(state[f.PLAYED_BY + place] & cards) / 2
            row[slot + 3] += state[f.LED_BY + place] & cards != 0
            row[slot + 4] += state[f.SHED_BY + place] & cards != 0
    trumps, called = BID_STRAIN[state[f.BID]], state[f.CALLED]
    is_called = called != NONE and state[f.PARTNER] == NONE and SUIT_OF[layout, called] == suit
    at = put(
        row,
        at + 5 * NEIGHBOURS,
        suit == trumps,
        suit == state[f.LED],
        state[f.SUITS_LED] >> suit & 1,
        is_called,
    )
    at = put(row, at, count(own_discards(state) & cards) / 2, state[f.HIGHEST + me * STRAINS + suit] != 0)
    put(
        row,
        at,
        may_hold(state, visible.unseen, bidder) & cards == 0,
        count(state[f.PLAYED_BY + bidder] & cards) / 2,
    )


def _describe_hand(state: Ints, visible: VisibleCards, row: Floats, at: int) -> int:
    me, bid, bidder, phase = state[f.TO_ACT], state[f.BID], state[f.BIDDER], state[f.PHASE]
    strain, done, taken = BID_STRAIN[bid], state[f.TRICKS_DONE], 0
    for seat in range(state[f.PLAYERS]):
        if is_contracting(state, seat):
            taken += state[f.WON + seat]
    need, spare = BID_TRICKS[bid] - taken, 10 - BID_TRICKS[bid] - (done - taken)
    left = 10 - done
    at = put(row, at, state[f.DISCARDS_LEFT] / 2, phase == f.NOMINATING, phase == f.CALLING)
    at = put(row, at, left / 5, done == 0, left == 2, left == 3, left == 4)
    at = put(row, at, me % state[f.PLAYERS] == bidder, is_contracting(state, me), bid == PASS)
    at = put(
        row,
        at,
        strain == NO_TRUMPS,
        state[f.SHOWN + bid] != f.NEVER,
        (BID_TRICKS[bid] - 7) / 2 if BID_TRICKS[bid] else 0.0,
    )
    if BID_TRICKS[bid]:
        slam = taken == done and state[f.SLAM_VALUE + bid] > value_of(state, bid)
        put(
            row,
            at,
            max(0, need) / 4,
            need <= 0,
            need == 1,
            spare < 0,
            spare == 0,
            spare == 1,
            spare == 2,
            slam,
        )
    at += 8
    winners, jokers = (
        count(all_masters(state, visible.mine, visible.theirs)),
        IN_SUIT[state[f.LAYOUT], SUITLESS],
    )
    at = put(
        row,
        at,
        winners / 3,
        winners >= count(visible.mine) - 1,
        count(visible.mine & jokers),
        count(visible.others & jokers),
    )
    is_hidden = state[f.CALLED] != NONE and state[f.PARTNER] == NONE
    at = put(row, at, is_hidden, me >= state[f.PLAYERS], _can_creep_out(state), state[f.SIDES] > 2)
    lead, follow = state[f.JOKER_LEAD], state[f.JOKER_FOLLOW]
    at = put(
        row,
        at,
        lead == f.LEAD_UNLED,
        lead == f.LEAD_NOT_RENOUNCED,
        lead == f.LEAD_LED,
        follow == f.FOLLOW_ANY,
    )
    return put(row, at, state[f.JOKER_FORCED], state[f.NOMINATION], (state[f.KITTY_SIZE] - 3) / 2)


def _can_creep_out(state: Ints) -> bool:
    """Whether a defending side could reach the target on tricks."""
    if state[f.WIN] == f.WIN_ANY and state[f.TRICK_POINTS] and state[f.TARGET]:
        for side in range(state[f.SIDES]):
            if side != state[f.BIDDER] % state[f.SIDES] and state[f.SCORES + side] + 50 >= state[f.TARGET]:
                return True
    return False


def _describe_places(state: Ints, visible: VisibleCards, row: Floats, at: int) -> int:
    for place in range(state[f.PLACES]):
        if place != state[f.TO_ACT]:
            slot, bids = at + 7 * neighbour(state, place), f.HIGHEST + place * STRAINS
            row[slot] += 0 if sits_out(state, place) else 1 if visible.allies >> place & 1 else -1
            row[slot + 1] += visible.waiting >> place & 1
            row[slot + 2] += place == state[f.BIDDER]
            row[slot + 3] += state[f.LED] != NONE and place == state[f.BEST_PLACE]
            row[slot + 4] += state[f.PASSED_FIRST] >> place & 1
            row[slot + 5] += state[bids + NO_TRUMPS] != 0
            row[slot + 6] += state[bids + MISERE] | state[bids + OPEN_MISERE] | state[bids + DOUBLE_MISERE]
    at = put(
        row,
        at + 7 * NEIGHBOURS,
        state[f.LED] == NONE,
        visible.waiting == 0,
        visible.waiting >> state[f.BIDDER] & 1,
    )
    if state[f.LED] != NONE:
        best = state[f.BEST]
        higher = count(ABOVE[state[f.LAYOUT], best] & visible.others)
        is_ours, is_trumped = (
            visible.allies >> state[f.BEST_PLACE] & 1,
            SUIT_OF[state[f.LAYOUT], best] != state[f.LED],
        )
        at = put(
            row, at, is_ours, is_trumped, higher == 0, higher / 4, state[f.BEST_PLACE] == state[f.BIDDER]
        )
        put(row, at, _danger(state, visible, best, state[f.LED], visible.waiting & ~visible.allies))
    return at


def _danger(state: Ints, visible: VisibleCards, card: int, led: int, places: int) -> float:
    """Roughly the chance that one of `places` can beat a card which is winning a trick in the suit `led`."""
    following, over, safe = IN_SUIT[state[f.LAYOUT], led], beaters(state, card), 1.0
    share = min(1.0, (10 - state[f.TRICKS_DONE]) / max(1, count(visible.unseen)))
    for place in range(state[f.PLACES]):
        if places >> place & 1:
            cards = may_hold(state, visible.unseen, place)
            lacks = 1 - share if cards & visible.unseen else 0.0
            in_suit = 1 - lacks ** count(cards & following & over)
            trumps = lacks ** count(cards & following) * (1 - lacks ** count(cards & over & ~following))
            safe *= max(0.0, 1 - in_suit - trumps)
    return 1 - safe


def _describe_card(state: Ints, visible: VisibleCards, card: int, suit: int, row: Floats) -> None:
    layout, bit, own_suit = state[f.LAYOUT], 1 << card, SUIT_OF[state[f.LAYOUT], card]
    above = ABOVE[layout, card]
    below = IN_SUIT[layout, own_suit] & ~above & ~bit
    higher, lower = count(above & visible.others), count(below & visible.others)
    at = put(row, _SUIT_WIDTH, higher == 0, higher == 1, higher == 2, higher / 4, lower == 0, lower / 4)
    at = put(
        row, at, count(above & visible.mine) / 2, count(below & visible.mine) / 2, above & visible.mine == 0
    )
    at = put(row, at, below & visible.mine == 0, above & visible.theirs == 0, count(above) / 6)
    at = put(row, at, JOKERS[state[f.PACK]] & bit != 0, own_suit == SUITLESS, card == state[f.CALLED])
    at = put(row, at, count(above & visible.shown_theirs) / 2, count(below & visible.shown_theirs) / 2)
    at = put(row, at, below & visible.shown_theirs == 0 and above & visible.shown_theirs != 0)
    for pile in range(f.PILES if has_piles(state) else 0):
        row[at] += state[f.TOP + pile] == card and state[f.UNDER + pile] != NONE
    if state[f.PHASE] != f.PLAYING:
        return
    is_lead = state[f.LED] == NONE
    led, over = (suit, visible.mine) if is_lead else (state[f.LED], beaters(state, state[f.BEST]))
    wins, best = over & bit != 0, card if over & bit else state[f.BEST]
    is_ours = not is_lead and visible.allies >> state[f.BEST_PLACE] & 1 != 0
    danger = _danger(state, visible, best, led, visible.waiting & ~visible.allies)
    help_ = _danger(state, visible, best, led, visible.waiting & visible.allies)
    at = put(row, at + 1, wins, wins and is_ours, wins and below & over & visible.mine == 0)
    at = put(
        row,
        at,
        own_suit != led,
        own_suit != led and trump_cards(state) & bit != 0,
        danger,
        danger == 0,
        help_,
    )
    at = put(row, at, 1 - danger if wins or is_ours else help_)
    if not is_lead:
        put(row, at, not wins and above & ~over & visible.mine == 0, count(below & over & visible.others) / 3)


def describe_cards(state: Ints, visible: VisibleCards, actions: Ints, position: Floats, rows: Floats) -> None:
    layout, trumps = state[f.LAYOUT], BID_STRAIN[state[f.BID]]
    suits, keys = np.zeros((4, _SUIT_WIDTH), np.float32), np.zeros(4, np.int64)
    for suit in range(4):
        _describe_suit(state, visible, suit, suits[suit])
        mine, out = count(visible.mine & IN_SUIT[layout, suit]), count(visible.others & IN_SUIT[layout, suit])
        keys[suit] = 8192 * (suit == trumps) + 4096 * (suit == state[f.LED]) + 128 * mine + 4 * out + suit
    for suit in range(4):
        rank = 0
        for other in range(4):
            rank += keys[other] > keys[suit]
        put_all(position, rank * _SUIT_WIDTH, suits[suit])
    _describe_places(state, visible, position, _describe_hand(state, visible, position, 4 * _SUIT_WIDTH))
    for index in range(len(actions)):
        action, row = actions[index], rows[index]
        if action == NONE:
            row[-1] = 1
            continue
        card = action % f.NAMING
        suit = SUIT_OF[layout, card] if action < f.NAMING else action // f.NAMING - 1
        if suit != SUITLESS:
            put_all(row, 0, suits[suit])
        _describe_card(state, visible, card, suit, row)
