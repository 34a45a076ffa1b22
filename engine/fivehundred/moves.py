"""The moves that a player can make, and how a hand records them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .bids import Bid
from .cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Discard:
    """The cards that the contractor puts away.

    Where the rules allow, it also gives the joker a suit, or calls the card whose holder is the partner.
    """

    cards: tuple[Card, ...]
    joker_suit: Suit | None = None
    call: Card | None = None

    def __post_init__(self) -> None:
        _check_types(self.cards if self.call is None else (*self.cards, self.call), self.joker_suit)


@dataclass(frozen=True, slots=True)
class Play:
    """A card, and the suit that it names if it is the joker led without trumps."""

    card: Card
    suit: Suit | None = None

    def __post_init__(self) -> None:
        if type(self.card) is not Card or self.suit is not None:
            _check_types((self.card,), self.suit)


def _check_types(cards: tuple[Card, ...], suit: Suit | None) -> None:
    # Plain text equals the card or suit that it spells, and would get far enough to be misjudged.
    if not all(isinstance(card, Card) for card in cards) or not isinstance(suit, Suit | None):
        raise TypeError("A move takes Card and Suit values. Read text with Card.parse, cards or Suit.parse.")


# Where a seat plays from. Only the two-handed game has piles.
Source = Literal["hand", "piles"]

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
    source: Source = "hand"


class Place(NamedTuple):
    seat: int
    source: Source = "hand"


class CalledCard(NamedTuple):
    """The card that the contractor called. `partner` is its holder, and is None until it is played."""

    card: Card
    partner: int | None = None


class Pile(NamedTuple):
    """A pile as it was dealt: one card face down, under one face up."""

    under: Card
    top: Card


class PileView(NamedTuple):
    """A pile as everyone sees it: the card that shows, if any, and whether one lies face down."""

    card: Card | None
    covered: bool


class Trick(NamedTuple):
    plays: tuple[Played, ...]
    winner: int


class Contract(NamedTuple):
    seat: int
    bid: Bid
