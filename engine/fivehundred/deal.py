"""The cards as they were dealt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from .cards import Card
from .errors import InvalidDeal
from .rules import Rules
from .seats import SEAT_NAMES, SEATS

HAND_SIZE = 10


@dataclass(frozen=True, slots=True)
class Deal:
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]

    @classmethod
    def from_pack(cls, pack: Iterable[Card], dealer: int) -> Deal:
        """Deal the first ten cards to North, the next ten to East, and so on. The rest are the kitty."""
        order = tuple(pack)
        hands = tuple(order[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS)
        return cls(dealer, hands, order[len(SEATS) * HAND_SIZE :])

    @classmethod
    def shuffled(cls, random: Random, rules: Rules | None = None, dealer: int | None = None) -> Deal:
        """A random deal. `random` also picks the dealer if none is given."""
        pack = (rules or Rules()).pack
        return cls.from_pack(
            random.sample(pack, len(pack)), random.choice(SEATS) if dealer is None else dealer
        )

    def check(self, rules: Rules) -> None:
        """Raise `InvalidDeal` unless this is the whole pack of `rules`, rightly shared out."""
        if self.dealer not in SEATS:
            raise InvalidDeal(f"The dealer must be a seat from 0 to {SEATS[-1]}.")
        if len(self.hands) != len(SEATS):
            raise InvalidDeal(f"A deal has {len(SEATS)} hands, not {len(self.hands)}.")
        for name, hand in zip(SEAT_NAMES, self.hands, strict=True):
            if len(hand) != HAND_SIZE:
                raise InvalidDeal(f"{name} must be dealt {HAND_SIZE} cards, not {len(hand)}.")
        if len(self.kitty) != rules.kitty:
            raise InvalidDeal(f"The kitty must have {rules.kitty} cards, not {len(self.kitty)}.")
        for card, times in Counter(sum(self.hands, self.kitty)).items():
            if not isinstance(card, Card):
                raise InvalidDeal(f"{card!r} is not a Card. Read text with Card.parse or cards.")
            if card not in rules.pack:
                raise InvalidDeal(f"The {card.label} is not in the pack under these rules.")
            if times > 1:
                raise InvalidDeal(f"The {card.label} is dealt more than once.")
