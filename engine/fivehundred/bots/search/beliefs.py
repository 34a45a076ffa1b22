"""Where a seat thinks the hidden cards are. A network gives each card's chance of each whereabouts."""

from ..fast import fields as f
from ..fast.primitives import Ints
from ..fast.tables import BID_STRAIN
from ..policy.bidding_conventions import layout_for
from ..policy.visible_cards import NEIGHBOURS, neighbour, visible_to_mover

# After the neighbours. Cards that are aside lie in the kitty, the discards or under a pile.
CONTRACTOR, ASIDE = NEIGHBOURS, NEIGHBOURS + 1
WHEREABOUTS = ASIDE + 1


def whereabouts(state: Ints, place: int) -> int:
    return CONTRACTOR if place == state[f.BIDDER] else neighbour(state, place)


def prepare(state: Ints, hidden: Ints) -> int:
    """Make a state fit to be described as cards, list the hidden ones, and return how many there are."""
    if state[f.PHASE] == f.BIDDING:
        state[f.LAYOUT] = layout_for(state, BID_STRAIN[state[f.BID]])
        state[f.PHASE] = f.DISCARDING
    unseen, listed = visible_to_mover(state).unseen, 0
    for card in range(f.NAMING - 1):
        if unseen >> card & 1:
            hidden[listed] = card
            listed += 1
    return listed
