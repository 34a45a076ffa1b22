"""Estimating the tricks that a hand will take, before a card is played.

The weights are in tricks. They are near a least-squares fit to hands that this bot played out, shaded
down because people defend better than it does.
"""

from collections.abc import Sequence
from math import (  # Unlike sum, fsum rounds alike in every Python, so close bids fall the same way.
    fsum,
    inf,
    sqrt,
)

from ...bids import Bid
from ...cards import Card, Suit
from ...knowledge import Knowledge
from ...ranking import Ranking
from ...rules import Rules
from .suits import SUITS, by_suit, rest_of_pack

_ACE, _KING, _QUEEN, _JACK = 14, 13, 12, 11
_RIGHT_BOWER, _LEFT_BOWER = 17, 16

# By height: the jokers, the bowers, the ace and the king, each on top of its worth as a trump.
_TRUMP_HONOURS: dict[float, float] = {
    18: 0.75,
    17.5: 0.7,
    _RIGHT_BOWER: 0.6,
    _LEFT_BOWER: 0.4,
    _ACE: 0.2,
    _KING: 0.15,
}
_TRUMP = 0.58
_SIDE_HONOURS: dict[float, float] = {_ACE: 0.6, _KING: 0.25, _QUEEN: 0.1}
_NO_TRUMP_HONOURS: dict[float, float] = {_ACE: 0.95, _KING: 0.55, _QUEEN: 0.3, _JACK: 0.2}
_NO_TRUMP_JOKER = 1.4
_LONG_CARD = 0.2
# What the kitty, the lead and average partners add, with trumps and without, by players and teams.
_HELP = {
    (2, 2): (2.4, 2.7),
    (3, 2): (1.9, 1.8),
    (4, 2): (2.9, 3.1),
    (5, 2): (2.75, 2.9),
    (6, 2): (2.55, 2.8),
    (6, 3): (1.6, 1.7),
}
# How much of their strength the tops of a player's piles add, and the opponent's take away.
_OWN_PILES, _THEIR_PILES = 0.6, 0.3
_BIG_KITTY = 0.55
# By players. A short pack has few cards under any card, and many defenders get in each other's way.
_MISERE_SCALE = {2: 1.2, 3: 2.2, 4: 1.0, 5: 0.8, 6: 0.7}
_NO_KITTY = 1.0  # More danger, for a contractor who cannot empty a suit.
# The least and the most that each misère is commonly worth, which is what the bots' limits of risk suit.
_USUAL_VALUES = {Bid.MISERE: (250, 250), Bid.OPEN_MISERE: (330, 520), Bid.DOUBLE_MISERE: (500, 500)}


def strength(held: Sequence[Card], trumps: Suit | None) -> float:
    """The tricks that these cards bring to their team."""
    ranking = Ranking.of(trumps)
    total = 0.0
    for suit, cards in by_suit(held, ranking).items():
        heights = [ranking.height(card) for card in cards]
        if suit is None:
            total += _NO_TRUMP_JOKER * len(cards)
        elif suit is trumps:
            total += fsum(_TRUMP + _TRUMP_HONOURS.get(height, 0) for height in heights)
        else:
            honours = _SIDE_HONOURS if trumps else _NO_TRUMP_HONOURS
            # A king needs one guard, and a queen two.
            total += fsum(honours.get(height, 0) for height in heights if _ACE - height < len(cards))
            if trumps is None and _ACE in heights:
                total += _LONG_CARD * max(0, len(cards) - 3)
    return total


def expected_tricks(known: Knowledge, trumps: Suit | None) -> float:
    """The team's tricks with this seat as contractor, opposite partners of whom nothing is known."""
    rules = known.rules
    help_ = _HELP[rules.players, rules.teams][trumps is None]
    for seat, piles in enumerate(known.piles):
        tops = strength([pile.card for pile in piles if pile.card], trumps)
        help_ += tops * (_OWN_PILES if seat == known.seat else -_THEIR_PILES)
    return strength(known.held, trumps) + help_ + _BIG_KITTY * (rules.kitty > 3)


def least_bad_bid(known: Knowledge) -> Bid:
    """The bid for a dealer who may not pass."""
    return max(
        (bid for bid in known.legal_bids if bid.tricks),
        key=lambda bid: expected_tricks(known, bid.trumps) - bid.tricks,
    )


def has_suit(held: Sequence[Card], trumps: Suit) -> bool:
    """Whether a suit is biddable: five trumps, four with the ace or better, or three of the top four."""
    heights = _trump_heights(held, trumps)
    return len(heights) + sum(height >= _ACE for height in heights) >= 5 + (len(heights) < 4)


def has_support(held: Sequence[Card], trumps: Suit | None) -> bool:
    """Whether a hand can raise the partner's bid.

    That takes three trumps, or two with a bower or the joker. In no-trumps, two of the aces and the joker.
    """
    if trumps is None:
        return sum(card.rank >= _ACE for card in held) >= 2
    heights = _trump_heights(held, trumps)
    return len(heights) >= 3 or (len(heights) == 2 and heights[0] >= _LEFT_BOWER)


def fits_no_trumps(held: Sequence[Card]) -> bool:
    """Whether every suit is stopped, counting the joker for one."""
    suits = by_suit(held, Ranking.of())
    open_suits = sum(
        not any(card.rank >= _QUEEN and _ACE - card.rank < len(suits[suit]) for card in suits[suit])
        for suit in SUITS
    )
    return open_suits <= len(suits[None]) and sum(card.rank >= _ACE for card in held) >= 2


def misere_danger(cards: Sequence[Card], others: Sequence[Card]) -> float:
    """How hard it is to duck with `cards` of one suit against `others`. Both run from the top down."""
    danger = 0.0
    for lower, card in enumerate(reversed(cards)):
        beneath = sum(other.rank < card.rank for other in others)
        # Each lower card ducks a round, which draws one of theirs for certain and usually two.
        danger += max(0.0, beneath - 1.5 * lower) * 0.6**lower
    return danger


def misere_risk(held: Sequence[Card], rules: Rules) -> float:
    """The danger left once the worst cards are discarded, allowing for a kitty that brings more.

    Where the kitty stays down, all of it is left, and a joker is sure to take a trick.
    """
    ranking = Ranking.of()
    suits, others = by_suit(held, ranking), rest_of_pack(held, rules.pack, ranking)
    dangers = [misere_danger(suits[suit], others[suit]) for suit in SUITS]
    if not rules.misere_kitty:
        return inf if suits[None] else (fsum(dangers) + _NO_KITTY) * _MISERE_SCALE[rules.players]
    return (fsum(dangers) - max(dangers) / 2 + 2 * len(suits[None])) * _MISERE_SCALE[rules.players]


def misere_nerve(rules: Rules, bid: Bid) -> float:
    """The share of its usual risk that a misère justifies. A cheap one gains little, and a dear one ruins."""
    (least, most), value = _USUAL_VALUES[bid], rules.value_of(bid)
    return min(1, sqrt(value / least), sqrt(sqrt(most / value)))


def _trump_heights(held: Sequence[Card], trumps: Suit) -> list[float]:
    ranking = Ranking.of(trumps)
    return sorted((ranking.height(card) for card in held if ranking.suit_of(card) is trumps), reverse=True)
