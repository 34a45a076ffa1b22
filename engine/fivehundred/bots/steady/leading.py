"""`steady`'s choice of a lead, when the aim is to take tricks."""

from ...cards import Card, Suit
from ...moves import Play
from ..heuristics.memory import Memory
from ..heuristics.suits import SUITS


def lead(memory: Memory) -> Play:
    return Play(_with_trumps(memory, memory.trumps)) if memory.trumps else _without_trumps(memory)


def _with_trumps(memory: Memory, trumps: Suit) -> Card:
    held = memory.mine[trumps]
    sides = [suit for suit in SUITS if suit is not trumps and memory.mine[suit]]
    if not sides:
        return held[0]
    if held and (card := _draw_trumps(memory, held, trumps)):
        return card
    suit = max(sides, key=lambda suit: _side_suit_appeal(memory, suit))
    return _card_from(memory, suit)


def _draw_trumps(memory: Memory, held: list[Card], trumps: Suit) -> Card | None:
    contract, out = memory.known.contract, memory.unseen[trumps]
    if not any(memory.may_trump(seat) for seat in memory.opponents):
        # With one loser left, running the trumps gives the others the chance to throw the wrong card.
        return held[0] if len(memory.known.playable) - len(held) == 1 and memory.is_master(held[0]) else None
    if contract is None or contract.seat in memory.opponents:
        return held[0] if memory.is_master(held[0]) and len(held) >= len(out) else None
    if contract.seat != memory.known.seat:
        # The last few are most likely the contractor's own.
        return held[0] if memory.is_master(held[0]) and len(out) > 3 else None
    if memory.is_master(held[0]):
        return held[0]
    if len(out) == 1 or len(held) < 2:
        return None
    return _card_from(memory, trumps)


def _side_suit_appeal(memory: Memory, suit: Suit) -> float:
    cards, contract = memory.mine[suit], memory.known.contract
    is_contractor = contract is not None and contract.seat == memory.known.seat
    if contract and contract.seat in memory.opponents and memory.will_trump(contract.seat, suit):
        # The contractor's trumps win anyway, so making them spend one gives less away than a new suit.
        return 5
    if any(memory.will_trump(seat, suit) for seat in memory.opponents):
        return -10 - cards[-1].rank / 10
    if _wins(memory, cards[0]):
        return 20 + len(memory.unseen[suit])
    if any(memory.will_trump(seat, suit) for seat in memory.partners):
        return 15
    if is_contractor and _finds_partner(memory, suit):
        return 12
    if _heads_sequence(memory, cards) and memory.above(cards[0]) == 1:
        return 10
    if is_contractor:
        return len(cards)
    can_trump_next = len(cards) == 1 and memory.trumps is not None and bool(memory.mine[memory.trumps])
    exposes_king = memory.above(cards[0]) == 1
    return 4 * can_trump_next + 3 * (suit in _bid_by(memory, memory.partners)) - 5 * exposes_king


def _without_trumps(memory: Memory) -> Play:
    suits = [suit for suit in SUITS if memory.mine[suit]]
    nameable = memory.known.joker_suits
    if not suits:
        return Play(memory.mine[None][0], nameable[0])
    suit = max(suits, key=lambda suit: _no_trump_appeal(memory, suit))
    cards = memory.mine[suit]
    # The joker, led for a long suit, draws a round of it and keeps the lead.
    if suit in nameable and len(cards) >= 4 and not _wins(memory, cards[0]) and len(memory.unseen[suit]) <= 2:
        return Play(memory.mine[None][0], suit)
    return Play(_card_from(memory, suit))


def _no_trump_appeal(memory: Memory, suit: Suit) -> float:
    cards = memory.mine[suit]
    winners = sum(_wins(memory, card) for card in cards)
    if winners == len(cards) and (winners > 1 or len(memory.unseen[suit]) <= 2):
        return 20 + winners
    if winners >= len(memory.unseen[suit]) / 2 and winners:
        return 20 + winners
    partners = suit in _bid_by(memory, memory.partners) and memory.partner_may_hold(suit)
    theirs = suit in _bid_by(memory, memory.opponents)
    # Setting up a long suit comes before cashing the lone winners that will bring us back to it.
    promise = sum(memory.above(card) <= 2 for card in cards)
    alone = not memory.partner_may_hold(suit) and not winners
    return len(cards) + promise + 3 * partners - 2 * theirs - 3 * alone


def _card_from(memory: Memory, suit: Suit) -> Card:
    """A winner, or the top of a sequence that will make one, or else the lowest."""
    cards = memory.mine[suit]
    if suit is not memory.trumps and any(memory.will_trump(seat, suit) for seat in memory.opponents):
        return cards[-1]
    forcing = _heads_sequence(memory, cards) and memory.above(cards[0]) <= 2
    return cards[0] if forcing or _wins(memory, cards[0]) else cards[-1]


def _wins(memory: Memory, card: Card) -> bool:
    suit = memory.ranking.suit_of(card)
    return memory.is_master(card) or not any(memory.may_hold(seat, suit) for seat in memory.opponents)


def _finds_partner(memory: Memory, suit: Suit) -> bool:
    """Whether leading a suit may bring out the called card."""
    called = memory.known.tricks.called
    return called is not None and called.card in memory.unseen[suit]


def _heads_sequence(memory: Memory, cards: list[Card]) -> bool:
    return len(cards) > 1 and memory.above(cards[0]) == memory.above(cards[1])


def _bid_by(memory: Memory, seats: list[int]) -> set[Suit | None]:
    return {call.bid.trumps for call in memory.known.auction.calls if call.seat in seats}
