"""Which suit each card belongs to in a hand, and which card beats which."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from .cards import Card, Suit
from .moves import Played

_LEFT_BOWER, _RIGHT_BOWER, _LOW_JOKER, _JOKER = 16, 17, 17.5, 18
_JACK = 11
# Colours alternate, so that neighbouring suits are easy to tell apart.
_DISPLAY_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class Ranking:
    """The order of the cards under one choice of trumps. Get one from `Ranking.of`."""

    def __init__(self, trumps: Suit | None, joker_suit: Suit | None) -> None:
        self.trumps = trumps
        self._suits = {card: card.suit for card in Card} | {
            Card.JOKER: trumps or joker_suit,
            Card.LOW_JOKER: trumps,
        }
        self._heights = {card: card.rank for card in Card} | {Card.JOKER: _JOKER, Card.LOW_JOKER: _LOW_JOKER}
        self.left_bower_suit = trumps.same_colour if trumps else None
        for card in Card:
            if trumps and card.rank == _JACK and card.suit in (trumps, trumps.same_colour):
                self._suits[card] = trumps
                self._heights[card] = _RIGHT_BOWER if card.suit == trumps else _LEFT_BOWER
        suited = {suit: frozenset(c for c in Card if self._suits[c] is suit) for suit in (*Suit, None)}
        # The cards that follow a lead: by the card, or by the suit that a joker names.
        self.followers: dict[Card | Suit, frozenset[Card]] = {suit: suited[suit] for suit in Suit}
        self.followers.update({card: suited[suit] for card, suit in self._suits.items()})
        self.suitless = tuple(card for card in (Card.JOKER, Card.LOW_JOKER) if self._suits[card] is None)
        self.trump_cards = suited[trumps] if trumps else frozenset()
        first = _DISPLAY_ORDER.index(trumps) if trumps else 0
        suits = (None, *_DISPLAY_ORDER[first:], *_DISPLAY_ORDER[:first])
        shown = sorted(Card, key=lambda card: (suits.index(self._suits[card]), -self._heights[card]))
        self._places = {card: place for place, card in enumerate(shown)}
        self._strengths = {led: {card: self._strength(card, led) for card in Card} for led in (*Suit, None)}

    @staticmethod
    @cache
    def of(trumps: Suit | None = None, joker_suit: Suit | None = None) -> Ranking:
        return Ranking(trumps, joker_suit)

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card follows and leads as: None for a joker that has none."""
        return self._suits[card]

    def height(self, card: Card) -> float:
        """A card's rank within its suit, with the bowers and the joker above the ace."""
        return self._heights[card]

    def suit_led(self, trick: Sequence[Played]) -> Suit | None:
        return (trick[0].suit or self._suits[trick[0].card]) if trick else None

    def strength(self, card: Card, led: Suit | None) -> float:
        """A card's power in a trick: the strongest wins, and one that cannot win has 0."""
        return self._strengths[led][card]

    def _strength(self, card: Card, led: Suit | None) -> float:
        suit = self._suits[card]
        if suit is None or suit is self.trumps:
            return _JOKER + self._heights[card]
        return self._heights[card] if suit is led else 0

    def winning(self, trick: Sequence[Played]) -> Played:
        strengths = self._strengths[self.suit_led(trick)]
        return max(trick, key=lambda played: strengths[played.card])

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Sort cards as a player holds them: trumps first, and each suit from the top down."""
        return tuple(sorted(cards, key=self._places.__getitem__))
