"""Cards sorted into the suits that they count as."""

from collections.abc import Iterable
from functools import cache

from ...cards import Card, Suit
from ...ranking import Ranking

# Each suit runs from the top down. A joker that has no suit is under None.
BySuit = dict[Suit | None, list[Card]]

SUITS = tuple(Suit)


def by_suit(cards: Iterable[Card], ranking: Ranking) -> BySuit:
    suits: BySuit = {suit: [] for suit in (*SUITS, None)}
    for card in ranking.sorted(cards):
        suits[ranking.suit_of(card)].append(card)
    return suits


def rest_of_pack(gone: Iterable[Card], pack: tuple[Card, ...], ranking: Ranking) -> BySuit:
    """The cards of the pack that are not in `gone`, by suit."""
    missing = set(gone)
    return {
        suit: [card for card in cards if card not in missing] for suit, cards in _whole(pack, ranking).items()
    }


@cache
def _whole(pack: tuple[Card, ...], ranking: Ranking) -> BySuit:
    return by_suit(pack, ranking)
