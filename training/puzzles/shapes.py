"""The shapes of the rare themes, in the fast game: rough likenesses of their `fits`, for Numba to compile."""

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import beaters, legal_cards, trump_cards
from fivehundred.bots.fast.primitives import Ints, Number, count
from fivehundred.bots.fast.tables import ABOVE, BID_TRICKS, IN_SUIT, NONE, ORDER, SUIT_OF, SUITLESS
from fivehundred.bots.fast.terms import is_misere

THEMES = ("unblock", "duck")
_UNBLOCK = THEMES.index("unblock")
# A puzzle comes after the first trick, and leaves enough cards to think about.
_FIRST_TRICK, _LAST_TRICK = 1, 7


def rival_of(state: Ints, theme: int, card: int) -> Number:
    """The card that a careless player would choose in its place, or NONE if it lacks the theme's shape."""
    if state[f.PHASE] != f.PLAYING or not state[f.HELD + state[f.TO_ACT]] >> card & 1 or is_misere(state):
        return NONE
    if not _FIRST_TRICK <= state[f.TRICKS_DONE] <= _LAST_TRICK or not legal_cards(state) >> card & 1:
        return NONE
    me, suit = state[f.TO_ACT], SUIT_OF[state[f.LAYOUT], card]
    if suit == SUITLESS or min(_to_spare(state, me), _to_spare(state, me + 1)) < 0:
        return NONE
    return _blocker(state, card, suit) if theme == _UNBLOCK else _hasty_winner(state, card, suit)


def _blocker(state: Ints, card: int, suit: int) -> Number:
    layout, me = state[f.LAYOUT], state[f.TO_ACT]
    cards, partner = IN_SUIT[layout, suit], (me + 2) % 4
    mine, partners = state[f.HELD + me] & cards, state[f.HELD + partner] & cards
    out = cards & ~(mine | state[f.PLAYED])
    if cards & trump_cards(state) or count(mine) < 2:
        return NONE
    top, low = _highest(state, suit, mine), _lowest(state, suit, mine)
    is_lead = state[f.LED] == NONE
    if is_lead and ABOVE[layout, card] & out:
        is_under_the_top = card == low and not ABOVE[layout, top] & out and _to_spare(state, me) == 0
        return top if is_under_the_top and 0 < count(partners) < count(mine) else NONE
    followed = count(state[f.PLAYED_BY + partner] & state[f.ON_TABLE] & cards) if state[f.LED] == suit else 0
    is_apart = ABOVE[layout, low] & ~ABOVE[layout, card] & out
    if card != top or not is_apart or count(partners) + followed <= count(mine):
        return NONE
    is_needed = not is_lead and state[f.BEST_PLACE] != partner and beaters(state, state[f.BEST]) >> card & 1
    # To block the suit, it must be able to win a later round.
    return NONE if is_needed or count(ABOVE[layout, card] & out) > 2 else low


def _hasty_winner(state: Ints, card: int, suit: int) -> Number:
    layout, me = state[f.LAYOUT], state[f.TO_ACT]
    cards = IN_SUIT[layout, suit]
    mine = state[f.HELD + me] & cards
    if card != _lowest(state, suit, mine) or _to_spare(state, me) == 0:
        return NONE
    if state[f.LED] == NONE:
        top, out = _highest(state, suit, mine), cards & ~(mine | state[f.PLAYED])
        is_low = count(ABOVE[layout, card] & out) > 1 and not cards & trump_cards(state)
        return top if is_low and not ABOVE[layout, top] & out else NONE
    winners = mine & beaters(state, state[f.BEST])
    if suit != state[f.LED] or (state[f.BEST_PLACE] - me) % 2 == 0 or not winners or winners >> card & 1:
        return NONE
    return _lowest(state, suit, winners)


def _to_spare(state: Ints, seat: int) -> Number:
    """How many more tricks a seat's side may lose, and still make or beat the contract."""
    promised, other = BID_TRICKS[state[f.BID]], (seat + 1) % 2
    lost = state[f.WON + other] + state[f.WON + other + 2]
    return (promised - 1 if state[f.BIDDER] % 2 == other else 10 - promised) - lost


def _highest(state: Ints, suit: int, cards: int) -> Number:
    for card in ORDER[state[f.LAYOUT], suit]:
        if card != NONE and cards >> card & 1:
            return card
    return NONE


def _lowest(state: Ints, suit: int, cards: int) -> Number:
    found = NONE
    for card in ORDER[state[f.LAYOUT], suit]:
        if card != NONE and cards >> card & 1:
            found = card
    return found
