"""What the themes' tests and reasons have in common."""

from collections.abc import Iterable

from fivehundred import Card, Play, Suit
from fivehundred.bots.reasons.wording import listed

from ..position import Position

# In tricks a deal: the least difference that a reason may rest on.
TELLING = 0.2


def the(cards: Iterable[Card]) -> str:
    return f"the {listed([card.label for card in cards])}"


def run_of(at: Position, card: Card) -> str:
    """A card, or any of its equals."""
    *others, last = (move.card.label for move in at.alike[at.group_of(Play(card))] if isinstance(move, Play))
    return f"the {', '.join(others)} or {last}" if others else f"the {last}"


def suit_in(at: Position, card: Card) -> Suit:
    suit = at.ranking.suit_of(card)
    assert suit is not None
    return suit


def takes_the_lead(at: Position, card: Card) -> bool:
    return at.memory.strength(card) > max(at.memory.strength(each.card) for each in at.memory.trick)
