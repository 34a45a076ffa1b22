"""Where the tricks come from after the answer and after a wrong move. Reasons are drawn from this."""

from functools import cached_property

import numpy as np

from fivehundred import Card, Move, Suit
from fivehundred.bots.fast.primitives import Ints

from .playing import PACK
from .position import Position
from .trials import holdings, played_out


class Line:
    """One move, played out on some deals. Every figure is a mean over them."""

    def __init__(self, position: Position, move: Move, deals: Ints) -> None:
        self._position, self._story = position, played_out(position, [move], deals).story()

    def _cards(self, suit: Suit | None) -> list[int]:
        return [at for at, card in enumerate(PACK) if self._position.ranking.suit_of(card) is suit]

    def tricks(self, suit: Suit | None, *seats: int) -> float:
        """The tricks that these seats take with cards of a suit."""
        return float(np.isin(self._story.takers[:, self._cards(suit)], seats).sum(1).mean())

    def wins(self, *cards: Card) -> float:
        """The tricks that these cards take."""
        return float((self._story.takers[:, [PACK.index(card) for card in cards]] >= 0).sum(1).mean())

    def ruffs(self, *seats: int) -> float:
        return float((np.isin(self._story.takers, seats) * self._story.ruffs).sum(1).mean())


class Evidence:
    def __init__(self, position: Position, deals: Ints, right: Line, wrong: Move) -> None:
        self._position, self._deals, self.right, self._wrong = position, deals, right, wrong

    @cached_property
    def wrong(self) -> Line:
        return Line(self._position, self._wrong, self._deals)

    def lengths(self, seat: int, suit: Suit | None) -> Ints:
        """By deal: how many cards of a suit a seat holds."""
        cards = [self._position.ranking.suit_of(card) is suit for card in PACK]
        lengths: Ints = holdings(self._deals, seat)[:, cards].sum(1)
        return lengths

    def holds(self, seat: int, cards: list[Card]) -> float:
        """How often a seat holds any of these cards."""
        return float(holdings(self._deals, seat)[:, [PACK.index(card) for card in cards]].any(1).mean())
