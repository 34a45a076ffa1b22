"""Cards and bids as small integers.

A card is its index in the pack, and a set of cards is a mask of bits. A layout is a pack under one ranking.
"""

import numpy as np

from ...bids import Bid
from ...cards import RANKS, Card, Suit
from ...ranking import Ranking
from ...variants import variant_for

PACKS = tuple(variant_for(n, 2, kitty).pack for n, kitty in ((4, 3), (4, 5), (4, 6), (3, 3), (5, 3), (6, 3)))
SUITS = tuple(Suit)
BIDS = tuple(Bid)

NONE = -1
# A strain is a suit's index, or one of these. A joker without a suit is in the lane `SUITLESS`.
NO_TRUMPS = SUITLESS = 4
MISERE, OPEN_MISERE, DOUBLE_MISERE = 5, 6, 7
STRAINS = 8
PASS, REDEAL = BIDS.index(Bid.PASS), BIDS.index(Bid.REDEAL)
MISERE_BID, DOUBLE_MISERE_BID = BIDS.index(Bid.MISERE), BIDS.index(Bid.DOUBLE_MISERE)
BID_COUNT = len(BIDS)
_MISERE_STRAINS = {Bid.MISERE: MISERE, Bid.OPEN_MISERE: OPEN_MISERE, Bid.DOUBLE_MISERE: DOUBLE_MISERE}

# A pack's layouts: one for each trump suit, no-trumps, and one for each suit that the joker may be given.
_RANKINGS = (*map(Ranking.of, SUITS), Ranking.of(), *(Ranking.of(None, suit) for suit in SUITS))
LAYOUTS_A_PACK, NOMINATED = len(_RANKINGS), NO_TRUMPS + 1
_LAYOUTS, _MOST_CARDS, _LONGEST_SUIT = len(PACKS) * LAYOUTS_A_PACK, 64, 18


def _strain(bid: Bid) -> int:
    if bid.is_contract and not bid.tricks:
        return _MISERE_STRAINS[bid]
    return SUITS.index(bid.trumps) if bid.trumps else NO_TRUMPS


# How a bid is named in the auction. What it means is in the state: see `terms`.
BID_TRICKS = np.array([bid.tricks for bid in BIDS], np.int64)
BID_STRAIN = np.array([_strain(bid) for bid in BIDS], np.int64)

WHOLE_PACK = np.array([(1 << len(pack)) - 1 for pack in PACKS], np.int64)
HIGH_JOKER = np.array([pack.index(Card.JOKER) for pack in PACKS], np.int64)
JOKERS = np.array([sum(card.is_joker << i for i, card in enumerate(pack)) for pack in PACKS], np.int64)
# The cards that keep a hand from a redeal.
HIGH_CARDS = np.array(
    [sum((card.rank >= RANKS["J"]) << i for i, card in enumerate(pack)) for pack in PACKS], np.int64
)

# By layout. ORDER has each suit from the top down, and ends with NONE.
SUIT_OF = np.zeros((_LAYOUTS, _MOST_CARDS), np.int64)
ABOVE = np.zeros((_LAYOUTS, _MOST_CARDS), np.int64)
IN_SUIT = np.zeros((_LAYOUTS, SUITLESS + 1), np.int64)
ORDER = np.full((_LAYOUTS, SUITLESS + 1, _LONGEST_SUIT + 1), NONE, np.int64)
BOWERS = np.zeros(_LAYOUTS, np.int64)


def _fill(layout: int, pack: tuple[Card, ...], ranking: Ranking) -> None:
    index, lanes = {card: i for i, card in enumerate(pack)}, [0] * (SUITLESS + 1)
    for card in ranking.sorted(pack):
        lane = SUITS.index(suit) if (suit := ranking.suit_of(card)) else SUITLESS
        SUIT_OF[layout, index[card]], ABOVE[layout, index[card]] = lane, lanes[lane]
        ORDER[layout, lane, lanes[lane].bit_count()] = index[card]
        lanes[lane] |= 1 << index[card]
        if not card.is_joker and ranking.height(card) != card.rank:
            BOWERS[layout] |= 1 << index[card]
    IN_SUIT[layout] = lanes


for _layout in range(_LAYOUTS):
    _fill(_layout, PACKS[_layout // LAYOUTS_A_PACK], _RANKINGS[_layout % LAYOUTS_A_PACK])
