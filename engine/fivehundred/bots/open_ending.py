"""Proving a two-handed claim. Once no card is covered, the seat that judges it can see every card in play."""

from ..cards import Card
from ..knowledge import Knowledge
from ..moves import Place, Played
from ..tricks import Tricks

# The search runs while a table waits, so a claim that needs more is left unproven.
_MOST_POSITIONS = 3000

_Cards = dict[Place, tuple[Card, ...]]


def wins_open_ending(known: Knowledge, claimer: int, shown: tuple[Card, ...]) -> bool:
    """Whether `claimer`, whose hand is `shown`, takes every trick left against any defence."""
    is_covered = any(pile.covered for piles in known.piles for pile in piles)
    if is_covered or claimer == known.seat or known.tricks.is_misere:
        return False
    left: _Cards = {Place(known.seat): known.held, Place(claimer): shown}
    for seat, piles in enumerate(known.piles):
        left[Place(seat, "piles")] = known.tricks.ranking.sorted(pile.card for pile in piles if pile.card)
    return _Search(claimer).wins(known.tricks, left)


class _Search:
    def __init__(self, claimer: int) -> None:
        self._claimer, self._positions = claimer, 0
        self._results: dict[object, bool] = {}

    def wins(self, tricks: Tricks, left: _Cards) -> bool:
        place = tricks.next_place
        self._positions += 1
        if place is None or self._positions > _MOST_POSITIONS:
            return False
        if not left[place]:
            return True
        # What a joker with no suit may do depends on the earlier tricks.
        has_free_joker = any(not tricks.ranking.suit_of(card) for cards in left.values() for card in cards)
        key = (place, tricks.current, *left.values(), has_free_joker and tricks.completed)
        if key not in self._results:
            held = left[place]
            suits = tricks.joker_suits(place.seat, held)
            outcomes = (
                self._wins_after(tricks, left, Played(place.seat, card, suit, source=place.source))
                for card in tricks.legal_cards(place.seat, held)
                for suit in (suits if suits and card.is_joker else (None,))
            )
            self._results[key] = any(outcomes) if place.seat == self._claimer else all(outcomes)
        return self._results[key]

    def _wins_after(self, tricks: Tricks, left: _Cards, played: Played) -> bool:
        after, place = tricks.after(played), Place(played.seat, played.source)
        if not after.current and after.completed[-1].winner != self._claimer:
            return False
        return self.wins(
            after, left | {place: tuple(card for card in left[place] if card is not played.card)}
        )
