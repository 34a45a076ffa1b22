"""The games for two to six, each as a value: its pack, its seats and its sides."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from fivehundred_words import Message, m

from .cards import RANKS, Card, Suit

# A number for each side, in the order of `Variant.sides`.
BySide = tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Variant:
    """Who plays, and with what. Get one from `Rules.variant`.

    A side is those who share a score for the whole game. Where the contractor `calls_partner`, each player
    is a side, and the partnership lasts for one hand. `pack` is in the order that the shuffle starts from.
    `compass` has each seat's point, such as `N` or `SE`.
    """

    pack: tuple[Card, ...] = field(repr=False)
    compass: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    calls_partner: bool = False
    piles: int = 0
    side_of: tuple[int, ...] = field(init=False, repr=False)  # By seat.

    def __post_init__(self) -> None:
        by_seat = sorted((seat, side) for side, seats in enumerate(self.sides) for seat in seats)
        object.__setattr__(self, "side_of", tuple(side for _, side in by_seat))

    @property
    def seats(self) -> range:
        return range(len(self.compass))

    @property
    def seat_labels(self) -> tuple[Message, ...]:
        return tuple(m.form.compass(value=point) for point in self.compass)

    @property
    def seat_names(self) -> tuple[str, ...]:
        """`seat_labels` in English."""
        return tuple(map(str, self.seat_labels))

    @property
    def zeros(self) -> BySide:
        return (0,) * len(self.sides)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.compass)

    def partners_of(self, seat: int) -> tuple[int, ...]:
        """The others on a seat's side."""
        return tuple(other for other in self.sides[self.side_of[seat]] if other != seat)


@cache
def variant_for(players: int, teams: int, kitty: int) -> Variant:
    alone = tuple((seat,) for seat in range(players))
    if players == 2:
        return Variant(_pack("5", "4D 4H"), ("N", "S"), alone, piles=5)
    if players == 3:
        return Variant(_pack("7"), ("N", "SE", "SW"), alone)
    if players == 4:
        pack = _pack("5", {3: "4D 4H", 5: "4S 4C 4D 4H", 6: "4S 4C 4D 4H JL"}[kitty])
        return Variant(pack, ("N", "E", "S", "W"), ((0, 2), (1, 3)))
    if players == 5:
        return Variant(_pack("2"), ("N", "E", "SE", "SW", "W"), alone, calls_partner=True)
    return Variant(
        _pack("2", "11S 11C 11D 11H 12S 12C 12D 12H 13D 13H"),
        ("N", "NE", "SE", "S", "SW", "NW"),
        tuple(tuple(range(first, players, teams)) for first in range(teams)),
    )


def _pack(lowest: str, extras: str = "") -> tuple[Card, ...]:
    """The joker, an ordinary pack from `lowest` up, and `extras`: by suit from the bottom, jokers last."""
    ranks = [rank for rank in "23456789TJQKA" if RANKS[rank] >= RANKS[lowest]]
    cards = [Card.JOKER, *(Card(rank + suit) for suit in Suit for rank in ranks), *map(Card, extras.split())]
    suits = (*Suit, None)
    return tuple(
        sorted(cards, key=lambda card: (suits.index(card.suit), card.rank * (-1 if card.is_joker else 1)))
    )
