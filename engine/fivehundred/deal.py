"""The cards as they were dealt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random

from fivehundred_words import m

from .cards import Card
from .contracts import TRICKS
from .errors import InvalidDeal
from .moves import Pile
from .rules import Rules

HAND_SIZE = TRICKS


@dataclass(frozen=True, slots=True)
class Deal:
    """`hands` and `piles` are by seat. Only the two-handed game has piles."""

    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    piles: tuple[tuple[Pile, ...], ...] = ()

    @classmethod
    def from_pack(cls, pack: Iterable[Card], dealer: int, rules: Rules | None = None) -> Deal:
        """Ten cards to each seat in turn, then each seat's piles from the bottom. The rest are the kitty."""
        order, variant = iter(pack), (rules or Rules()).variant
        hands = tuple(tuple(islice(order, HAND_SIZE)) for _ in variant.seats)
        pairs = map(Pile, order, order)
        piles = tuple(tuple(islice(pairs, variant.piles)) for _ in variant.seats if variant.piles)
        return cls(dealer, hands, tuple(order), piles)

    @classmethod
    def shuffled(cls, random: Random, rules: Rules | None = None, dealer: int | None = None) -> Deal:
        """A deal from the caller's source of chance, which also picks the dealer if none is given."""
        variant = (rules or Rules()).variant
        pack = random.sample(variant.pack, len(variant.pack))
        return cls.from_pack(pack, random.choice(variant.seats) if dealer is None else dealer, rules)

    def check(self, rules: Rules) -> None:
        """Raise `InvalidDeal` unless this is the whole pack of `rules`, rightly shared out."""
        variant = rules.variant
        if self.dealer not in variant.seats:
            raise InvalidDeal(m.error.dealer_not_a_seat(last=variant.seats[-1]))
        if len(self.hands) != rules.players:
            raise InvalidDeal(m.error.hands_dealt(wanted=rules.players, count=len(self.hands)))
        for seat, hand in zip(variant.compass, self.hands, strict=True):
            if len(hand) != HAND_SIZE:
                raise InvalidDeal(m.error.cards_dealt(seat=seat, wanted=HAND_SIZE, count=len(hand)))
        if len(self.kitty) != rules.kitty:
            raise InvalidDeal(m.error.kitty_dealt(wanted=rules.kitty, count=len(self.kitty)))
        if self.piles and not variant.piles:
            raise InvalidDeal(m.error.no_piles())
        piles = [pile for own in self.piles for pile in own]
        counts = [len(own) for own in self.piles]
        if variant.piles and (counts != [variant.piles] * rules.players or any(len(p) != 2 for p in piles)):
            raise InvalidDeal(m.error.piles_dealt(wanted=variant.piles))
        for card, times in Counter(sum((*self.hands, *map(tuple, piles)), self.kitty)).items():
            if not isinstance(card, Card):
                raise InvalidDeal(f"{card!r} is not a Card. Read text with Card.parse or cards.")
            if card not in variant.pack:
                raise InvalidDeal(m.error.not_in_pack(card=card))
            if times > 1:
                raise InvalidDeal(m.error.dealt_twice(card=card))
