"""An exact solver for a hand with all cards face up. It needs Numba, so only the coach imports it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ...cards import Card, Suit
from ...moves import Play
from ...ranking import Ranking
from ...rules import Rules
from ...tricks import Tricks
from ..four_seats import SEATS
from . import search
from .search import GONE, JOKER_LANE, ON_TABLE, Ints

CARDS = Rules(kitty=5).pack
INDEX = {card: index for index, card in enumerate(CARDS)}

_JOKER_LEADS = {"any": search.ANY_SUIT, "unled": search.UNLED, "not_renounced": search.NOT_RENOUNCED}


def can_solve(rules: Rules) -> bool:
    one_joker = rules.players == len(SEATS) and Card.LOW_JOKER not in rules.pack
    return one_joker and rules.joker_lead in _JOKER_LEADS and rules.joker_follow == "void"


class Solver:
    """Solves a position. It caches results from one question to the next, until it is given a new one."""

    def __init__(self) -> None:
        self._memory = np.zeros(search.MEMORY_SIZE, np.int64)

    def set_up(self, tricks: Tricks, to_act: int, side: int, hands: Sequence[Iterable[Card]]) -> None:
        """Set the whole position. Answers are for the team of `side`, who in a misère is the contractor."""
        self.set_table(tricks, to_act, side)
        owners = np.full(len(CARDS), GONE)
        for seat, cards in enumerate(hands):
            owners[[INDEX[card] for card in cards]] = seat
        self.set_owners(owners)

    def set_table(self, tricks: Tricks, to_act: int, side: int) -> None:
        """Set the public part of a position: the rules, the trumps and the trick in progress."""
        ranking, rules, misere = tricks.ranking, tricks.rules, tricks.is_misere
        self._tricks, self._side = tricks, side
        self._suits, self._order, self._lanes = _layout(ranking)
        self._memory[search.KIND] = search.MISERE if misere else search.NO_TRUMPS - bool(ranking.trumps)
        self._memory[search.ALONE] = tricks.sitting_out is not None
        self._memory[search.JOKER_FORCED] = misere and rules.joker_forced
        self._memory[search.JOKER_LEAD] = _JOKER_LEADS[rules.joker_lead]
        # The search seats the side in question at 0 and 2.
        seats = [GONE if seat == tricks.sitting_out else (seat - side) % len(SEATS) for seat in SEATS]
        self._seats = np.array([*seats, GONE])
        self._on_table = [INDEX[played.card] for played in tricks.current]
        self._state = np.array([seats[to_act], 0, 0, -1, 0])
        if led := ranking.suit_led(tricks.current):
            best = ranking.winning(tricks.current)
            self._state[2:] = self._suits.index(led), INDEX[best.card], seats[best.seat]
        # By who holds the joker, and last for nobody.
        self._barred = [
            sum(1 << self._suits.index(suit) for suit in tricks.unnameable(seat)) for seat in SEATS
        ]
        self._barred.append(0)

    def set_owners(self, owners: Ints) -> None:
        """Set the hidden part of a position: the seat that holds each of `CARDS`, or `GONE`."""
        self._owners = self._seats[owners]
        self._owners[self._on_table] = ON_TABLE
        self._state[1] = self._barred[owners[INDEX[Card.JOKER]]]
        search.forget(self._memory)

    def tricks(self, play: Play | None = None, low: int = 0, high: int = 10, guess: int = 5) -> int:
        """The tricks still to come for the side if all play their best, held within `low` and `high`.

        The narrower the range and the better the guess, the quicker it is. In a misère it is 1 if the
        contractor gets home, and otherwise 0.
        """
        if self._tricks.is_misere:
            low, high = 0, 1
        card = -1 if play is None else INDEX[play.card]
        named = self._suits.index(play.suit) if play and play.suit else 0
        return search.solve(
            self._memory, self._order, self._lanes, self._owners, self._state, card, named, low, high, guess
        )


@cache
def _layout(ranking: Ranking) -> tuple[list[Suit], Ints, Ints]:
    """The suits by lane, the cards from the top down, and each card's lane."""
    suits = sorted(Suit, key=lambda suit: suit is not ranking.trumps)
    lanes = [suits.index(suit) if (suit := ranking.suit_of(card)) else JOKER_LANE for card in CARDS]
    return suits, np.array([INDEX[card] for card in ranking.sorted(CARDS)]), np.array(lanes)
