"""`steady`'s card play when the aim is to take tricks, with trumps or without."""

from ...cards import Card
from ...moves import Play
from ..heuristics.memory import Memory
from .leading import lead


def play_for_tricks(memory: Memory) -> Play:
    if not memory.trick:
        return lead(memory)
    return Play(memory.legal[0] if len(memory.legal) == 1 else _follow(memory))


def _follow(memory: Memory) -> Card:
    best = memory.ranking.winning(memory.trick)
    to_beat = memory.strength(best.card)
    winners = sorted((card for card in memory.legal if memory.strength(card) > to_beat), key=memory.strength)
    losers = [card for card in memory.legal if card not in winners]
    cheapest = min(losers, key=lambda card: _worth_keeping(memory, card)) if losers else winners[0]
    partners = memory.seat_of(best) in memory.partners
    if not winners or (partners and _holds(memory, best.card)):
        return cheapest
    if _waits_in_trumps(memory):
        return memory.legal[-1]
    if holding := [card for card in winners if _holds(memory, card)]:
        trumping = memory.ranking.suit_of(winners[0]) is not memory.led
        return winners[0] if trumping and not partners and holding[0] is Card.JOKER else holding[0]
    if memory.ranking.suit_of(winners[0]) is not memory.led:
        return cheapest if partners else winners[0]
    if any(seat in memory.partners for seat in memory.yet_to_play):
        return cheapest
    # Third hand plays high, with the lowest of equal cards, unless the partner's card is as good.
    top = memory.above(winners[-1])
    if partners and memory.above(best.card) <= top + 1:
        return cheapest
    if any(memory.will_trump(seat, memory.led) for seat in memory.yet_to_play):
        return cheapest if partners else winners[0]
    return next(card for card in winners if memory.above(card) == top)


def _waits_in_trumps(memory: Memory) -> bool:
    """Whether to play low, second to a low trump lead, keeping a lone top trump to catch a high one."""
    if len(memory.trick) > 1 or not memory.trumps or memory.led is not memory.trumps:
        return False
    return memory.above(memory.trick[0].card) > 2 and not memory.is_master(memory.legal[1])


def _holds(memory: Memory, card: Card) -> bool:
    """Whether a card that now heads the trick should win it, going by the suits that opponents have shown."""
    suit = memory.ranking.suit_of(card)
    if suit is None:
        return True
    for seat in memory.yet_to_play:
        if seat in memory.partners:
            continue
        trumps_in = memory.will_trump(seat, memory.led)
        if suit is memory.led:
            if trumps_in or memory.may_beat(seat, card):
                return False
        elif trumps_in and memory.may_beat(seat, card):
            return False
    return True


def _worth_keeping(memory: Memory, card: Card) -> float:
    suit, height = memory.ranking.suit_of(card), memory.ranking.height(card)
    if suit is None or suit is memory.trumps:
        return 100 + height
    cards = memory.mine[suit]
    if suit is memory.led:
        return height
    if memory.is_master(card):
        return 50 + height
    contract = memory.known.contract
    if contract and contract.seat in memory.opponents and not memory.may_hold(contract.seat, suit):
        return height - 15
    guards = 0 < memory.above(cards[0]) == len(cards) - 1 <= 2
    if memory.trumps:
        # With trumps in hand a short suit goes first, above all for the contractor, whose long one may run.
        for_length = (
            4 if contract and contract.seat == memory.known.seat else 2 * bool(memory.mine[memory.trumps])
        )
        return height + 8 * guards + for_length * len(cards)
    return height + 12 * guards + 4 * (memory.is_master(cards[0]) and len(cards) > 3)
