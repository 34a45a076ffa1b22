"""The moves that a player can make, and how a hand records them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .bids import Bid
from .cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Discard:
    """The cards that the contractor puts away, and a suit for the joker where the rules allow one."""

    cards: tuple[Card, ...]
    joker_suit: Suit | None = None

    def __post_init__(self) -> None:
        _check_types(self.cards, self.joker_suit)


@dataclass(frozen=True, slots=True)
class Play:
    """A card, and the suit that it names if it is the joker led without trumps."""

    card: Card
    suit: Suit | None = None

    def __post_init__(self) -> None:
        _check_types((self.card,), self.suit)


def _check_types(cards: tuple[Card, ...], suit: Suit | None) -> None:
    # Plain text equals the card or suit that it spells, and would get far enough to be misjudged.
    if not all(isinstance(card, Card) for card in cards) or not isinstance(suit, Suit | None):
        raise TypeError("A move takes Card and Suit values. Read text with Card.parse, cards or Suit.parse.")


Move = Bid | Discard | Play


class Call(NamedTuple):
    """A bid or pass that was made. `by` names who made it, if not the seat's own player."""

    seat: int
    bid: Bid
    by: str | None = None


class Played(NamedTuple):
    """A card that was played. `by` names who played it, if not the seat's own player."""

    seat: int
    card: Card
    suit: Suit | None = None
    by: str | None = None


class Trick(NamedTuple):
    plays: tuple[Played, ...]
    winner: int


class Contract(NamedTuple):
    seat: int
    bid: Bid
