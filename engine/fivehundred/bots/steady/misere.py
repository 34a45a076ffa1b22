"""`steady`'s card play in a misère, as contractor or partner, and as defender."""

from collections.abc import Sequence

from ...cards import Card, Suit
from ...moves import Play
from ..heuristics.hand_strength import misere_danger
from ..heuristics.memory import Memory
from ..heuristics.suits import SUITS, BySuit, by_suit


def play_in_misere(memory: Memory) -> Play:
    known = memory.known
    return _lose(memory) if known.seat in known.tricks.must_lose else _defend(memory)


def _lose(memory: Memory) -> Play:
    cards = _sparing_the_joker(memory)
    if not memory.trick:
        return _lead(memory, min(cards, key=lambda card: _risk_of_leading(memory, card)))
    if memory.mine[memory.led]:
        return Play(_duck(memory, cards) or cards[-1])
    return Play(max(cards, key=lambda card: (_relief(memory, card), card.rank)))


def _defend(memory: Memory) -> Play:
    known, cards = memory.known, _sparing_the_joker(memory)
    targets = known.tricks.must_lose
    exposed = None if known.open_hand is None else by_suit(known.open_hand, memory.ranking)
    if not memory.trick:
        return _lead(memory, _attack(memory, cards, targets, exposed))
    if not memory.mine[memory.led]:
        return Play(max(cards, key=lambda card: _blocking(memory, card, targets, exposed)))
    if memory.ranking.winning(memory.trick).seat in targets and (under := _duck(memory, cards)):
        return Play(under)
    if not (waiting := [seat for seat in targets if seat in memory.yet_to_play]):
        return Play(cards[0])
    if exposed is None:
        may_follow = _any_may_hold(memory, waiting, memory.led)
        return Play((_duck(memory, cards) or cards[-1]) if may_follow else cards[0])
    theirs = exposed[memory.led]
    lowest = memory.strength(theirs[-1]) if theirs else 0
    if lowest > max(memory.strength(card) for card in (memory.trick[0].card, cards[-1])):
        return Play(cards[-1])
    return Play(cards[0])


def _any_may_hold(memory: Memory, seats: Sequence[int], suit: Suit | None) -> bool:
    return any(memory.may_hold(seat, suit) for seat in seats)


def _sparing_the_joker(memory: Memory) -> list[Card]:
    """The legal cards from the top down. A suitless joker wins its trick, which neither side wants."""
    cards = [card for card in memory.legal if memory.ranking.suit_of(card) is not None]
    return cards or list(memory.legal)


def _lead(memory: Memory, card: Card) -> Play:
    suits = memory.known.joker_suits if card.is_joker else ()
    return Play(card, suits[0] if suits else None)


def _duck(memory: Memory, cards: list[Card]) -> Card | None:
    """The highest card that stays under the trick."""
    best = memory.strength(memory.ranking.winning(memory.trick).card)
    return next((card for card in cards if memory.strength(card) < best), None)


def _relief(memory: Memory, card: Card) -> float:
    """How much safer the contractor is without a card."""
    suit = memory.ranking.suit_of(card)
    cards, others = memory.mine[suit], memory.against(suit)
    return misere_danger(cards, others) - misere_danger([kept for kept in cards if kept is not card], others)


def _risk_of_leading(memory: Memory, card: Card) -> float:
    # Each defender holds about two in five of the unseen cards, and plays under the lead if they can.
    suit, height = memory.ranking.suit_of(card), memory.ranking.height
    theirs = memory.against(suit)
    can_duck = 1 - 0.6 ** sum(height(other) < height(card) for other in theirs) + 0.6 ** len(theirs)
    # A partner who was passed high cards of the suit may have had to keep one.
    exposes_partner = any(other in memory.known.passed for other in memory.unseen[suit])
    return can_duck**2 - 0.1 * _relief(memory, card) + 0.05 * exposes_partner


def _attack(memory: Memory, cards: list[Card], targets: Sequence[int], exposed: BySuit | None) -> Card:
    suits = [suit for suit in SUITS if memory.mine[suit]]
    if not suits:
        return cards[0]
    if exposed is None:
        suit = max(suits, key=lambda suit: _blind_appeal(memory, suit, targets))
        return memory.mine[suit][-1]
    suit = max(suits, key=lambda suit: _open_appeal(memory, suit, exposed[suit]))
    mine, theirs = memory.mine[suit], exposed[suit]
    # A round that they can duck anyway takes our high card, and keeps the low one for later.
    ducked = theirs and memory.ranking.height(theirs[-1]) < memory.ranking.height(mine[-1])
    return mine[0] if ducked and len(theirs) > 1 else mine[-1]


def _blind_appeal(memory: Memory, suit: Suit, targets: Sequence[int]) -> tuple[bool, float]:
    partner_is_out = not memory.partner_may_hold(suit)
    lowest = memory.mine[suit][-1]
    return (
        _any_may_hold(memory, targets, suit),
        2 * (partner_is_out and memory.above(lowest) > 0) - memory.below(lowest),
    )


def _open_appeal(memory: Memory, suit: Suit, theirs: list[Card]) -> tuple[int, float]:
    mine, height = memory.mine[suit], memory.ranking.height
    if not theirs:
        return (0, memory.above(mine[-1]))
    if height(mine[-1]) < height(theirs[-1]):
        partner_may_overtake = memory.partner_may_hold(suit) and not memory.is_master(theirs[-1])
        return (3, memory.below(theirs[-1]) - memory.above(theirs[-1])) if partner_may_overtake else (4, 0)
    ours = memory.ranking.sorted((*mine, *memory.unseen[suit]))
    danger = misere_danger(theirs, ours)
    return (2 if danger else 1, danger)


def _blocking(
    memory: Memory, card: Card, targets: Sequence[int], exposed: BySuit | None
) -> tuple[bool, float]:
    """How good a card is for a defender to throw away.

    High cards go first from suits that the contractor may hold, so as to get under the contractor later.
    """
    suit = memory.ranking.suit_of(card)
    they_hold = _any_may_hold(memory, targets, suit) if exposed is None else bool(exposed[suit])
    is_low = memory.below(card) <= 1
    return (they_hold and not is_low, card.rank - 10 * (they_hold and is_low))
