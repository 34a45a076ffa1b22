"""What the themes' tests and reasons have in common."""

from fivehundred import Card, Suit
from fivehundred_words import Message

from ..position import Position

# In tricks a deal: the least difference that a reason may rest on.
TELLING = 0.2

# Its sentences. `card` is always the answer, and `rival` a wrong card.
Reason = list[Message]


def suit_in(at: Position, card: Card) -> Suit:
    suit = at.ranking.suit_of(card)
    assert suit is not None
    return suit


def takes_the_lead(at: Position, card: Card) -> bool:
    return at.memory.strength(card) > max(at.memory.strength(each.card) for each in at.memory.trick)
