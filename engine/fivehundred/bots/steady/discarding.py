"""`steady`'s discard, with the suit that it gives the joker and the card that it calls."""

from ...cards import Card, Suit
from ...knowledge import Knowledge
from ...moves import Discard
from ..heuristics.calling import choose_call
from ..heuristics.hand_strength import misere_danger
from ..heuristics.memory import Memory
from ..heuristics.suits import SUITS, BySuit


def choose_discard(known: Knowledge) -> Discard:
    memory = Memory(known)
    if known.tricks.is_misere:
        return _for_misere(memory)
    kept = {suit: list(cards) for suit, cards in memory.mine.items()}
    discards = []
    for _ in range(known.rules.kitty):
        suit = min((suit for suit in SUITS if kept[suit]), key=lambda suit: _worth(memory, suit, kept[suit]))
        discards.append(kept[suit].pop())
    return Discard(tuple(discards), _nomination(memory, kept), choose_call(memory, discards))


def _worth(memory: Memory, suit: Suit, cards: list[Card]) -> tuple[float, float]:
    """What it costs to let the lowest of a suit go."""
    lowest, length = cards[-1], len(cards)
    if suit is memory.trumps:
        return (100, 0)
    if memory.is_master(lowest):
        return (50, lowest.rank)
    guards = not memory.is_master(cards[0]) and memory.above(cards[0]) == length - 1
    if memory.trumps:
        # Emptying a short suit lets small trumps take tricks.
        honour = memory.above(lowest) == 1 or (guards and length == 2)
        return (length + 3 * honour, lowest.rank)
    if guards and length <= 3:
        return (20 - length, lowest.rank)
    runs = length >= 4 and memory.above(cards[0]) <= 1
    return (10 * runs + lowest.rank / 2 - memory.above(cards[0]) / 4, lowest.rank)


def _nomination(memory: Memory, kept: BySuit) -> Suit | None:
    """The suit to give the joker, if any.

    A free joker stops any suit. With all of them stopped, it does more at the head of a long one.
    """
    if not memory.known.joker_suits:
        return None
    longest = max(SUITS, key=lambda suit: len(kept[suit]))
    stopped = all(kept[suit] and memory.above(kept[suit][0]) < len(kept[suit]) for suit in SUITS)
    return longest if stopped or len(kept[longest]) >= 5 else None


def _for_misere(memory: Memory) -> Discard:
    """The most dangerous cards. Passing them does a partner no harm, who can put the same ones away."""
    kept = {suit: list(memory.mine[suit]) for suit in SUITS}
    discards = list(memory.mine[None])

    def relief(choice: tuple[Suit, int]) -> tuple[float, float]:
        suit, count = choice
        cards, others = kept[suit], memory.unseen[suit]
        eased = misere_danger(cards, others) - misere_danger(cards[count:], others)
        return (eased / count, cards[0].rank)

    while room := memory.known.rules.kitty - len(discards):
        choices = ((suit, count) for suit in SUITS for count in range(1, min(room, len(kept[suit])) + 1))
        suit, _ = max(choices, key=relief)
        discards.append(kept[suit].pop(0))
    return Discard(tuple(discards))
