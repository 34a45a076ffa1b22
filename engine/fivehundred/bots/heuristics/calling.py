"""The five-handed contractor's choice: which card to call, or to go alone."""

from collections.abc import Collection

from ...cards import Card
from .memory import Memory
from .suits import BySuit, by_suit

_ACE = 14
_TRUMPS_TO_DRAW, _ROUNDS_TO_DRAW = 5, 3


def choose_call(memory: Memory, discards: Collection[Card]) -> Card | None:
    """The card that would help most, or None where the hand needs no partner or the rules give it none."""
    known = memory.known
    if not (calls := known.legal_calls) or known.contract is None:
        return None
    kept = by_suit((card for card in known.held if card not in discards), memory.ranking)
    if _tricks_alone(memory, kept) >= known.contract.bid.tricks:
        return None
    return max(calls, key=lambda card: _help_from(memory, card, kept))


def _tricks_alone(memory: Memory, kept: BySuit) -> int:
    """Sure winners and long trumps, less one for each trump too few to keep control."""
    winners = sum(
        memory.is_master(card) or (suit is memory.trumps and place >= _ROUNDS_TO_DRAW)
        for suit, cards in kept.items()
        for place, card in enumerate(cards)
    )
    if memory.trumps:
        return winners - max(0, _TRUMPS_TO_DRAW - len(kept[memory.trumps]))
    return winners


def _help_from(memory: Memory, card: Card, kept: BySuit) -> float:
    cards = kept[card.suit]
    if card.suit is memory.trumps:
        # It takes a trick only if few beat it, but its holder has one trump that need not be drawn.
        return 1.5 - memory.above(card) + card.rank / _ACE
    losers = sum(not memory.is_master(held) for held in cards)
    return min(losers, 2) + 1.5 * bool(losers) - 3 * memory.above(card) + card.rank / _ACE
