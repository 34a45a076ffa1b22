"""Duck: playing low, with a card in hand that might take the trick."""

from fivehundred import Card
from fivehundred_words import m

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, Reason, suit_in, takes_the_lead

# A card that wins this often is not said to be in danger.
_SURE = 0.8


def _winners(at: Position, duck: Card) -> list[Card]:
    """The cards that might take the trick which `duck` gives up."""
    memory = at.memory
    if not memory.trick:
        return [card for card in memory.mine[at.ranking.suit_of(duck)] if memory.is_master(card)]
    return [card for card in memory.legal if takes_the_lead(at, card)]


def fits(at: Position, card: Card) -> bool:
    memory = at.memory
    if at.contract.bid.is_misere or card.is_joker or not _winners(at, card):
        return False
    if not memory.trick:
        return at.can_spare_a_trick and memory.above(card) > 1 and card not in at.ranking.trump_cards
    is_theirs = at.ranking.winning(memory.trick).seat != at.partner
    return is_theirs and at.ranking.suit_of(card) is memory.led and not takes_the_lead(at, card)


def _why_low_lead(at: Position, card: Card, wrong: Card, seen: Evidence) -> Reason | None:
    suit, ours = suit_in(at, card), (at.seat, at.partner)
    gain = seen.right.tricks(suit, *ours) - seen.wrong.tricks(suit, *ours)
    if wrong not in _winners(at, card) or gain < TELLING or seen.right.wins(wrong) < 0.5:
        return None
    return [m.puzzle.duck_a_round(card=card, rival=wrong, suit=suit)]


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> Reason | None:
    if not at.memory.trick:
        return _why_low_lead(at, card, wrong, seen)
    if wrong not in _winners(at, card):
        return None
    memory, suit, right, rash = at.memory, suit_in(at, card), seen.right, seen.wrong
    best = at.ranking.winning(memory.trick)
    higher = [each for each in memory.unseen[suit] if memory.strength(each) > memory.strength(best.card)]
    partners_gain = right.tricks(suit, at.partner) - rash.tricks(suit, at.partner)
    if at.partner in memory.yet_to_play and partners_gain >= TELLING and seen.holds(at.partner, higher) > 0.3:
        return [m.puzzle.duck_for_partner(card=card, rival=wrong, best=best.card)]
    if rash.wins(wrong) < _SURE and right.wins(wrong) - rash.wins(wrong) >= TELLING:
        return [m.puzzle.duck_for_later(card=card, rival=wrong)]
    return None
