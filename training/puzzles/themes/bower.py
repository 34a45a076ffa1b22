"""The bower's suit: the left bower is a trump, and is missing from the suit printed on it."""

from fivehundred import Card
from fivehundred_words import m

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, Reason, takes_the_lead


def _left_bower(at: Position) -> Card | None:
    return Card(f"J{suit}") if (suit := at.ranking.left_bower_suit) else None


def fits(at: Position, card: Card) -> bool:
    """The jack is gone from its printed suit, which makes a void, a master, or a trump."""
    bower, memory, printed = _left_bower(at), at.memory, at.ranking.left_bower_suit
    if bower is None:
        return False
    if memory.led is printed and bower in at.known.held and not memory.mine[printed]:
        return card in at.ranking.trump_cards
    if card is bower:
        is_hidden = memory.led is memory.trumps or memory.mine[memory.trumps] == [bower]
        return bool(memory.trick) and is_hidden and takes_the_lead(at, card)
    is_promoted = card.suit is printed and card.rank < bower.rank and memory.is_master(card)
    return is_promoted and not memory.trick and bower in memory.unseen[memory.trumps]


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> Reason | None:
    bower, memory, printed = _left_bower(at), at.memory, at.ranking.left_bower_suit
    assert bower and printed
    fact = m.puzzle.left_bower(bower=bower, suit=printed)
    if seen.right.wins(card) < 0.6:
        return None
    if not memory.trick:
        if seen.right.wins(card) - seen.wrong.wins(card) < TELLING:
            return None
        return [fact, m.puzzle.cash_promoted(card=card, suit=printed)]
    best = at.ranking.winning(memory.trick)
    if wrong in at.ranking.trump_cards and takes_the_lead(at, wrong):
        if card is not bower or seen.wrong.wins(wrong) > 0.7 or not memory.yet_to_play:
            return None
        return [fact, m.puzzle.bower_is_higher(card=card, rival=wrong)]
    if best.seat == at.partner or not takes_the_lead(at, card):
        return None
    if memory.led is memory.trumps:
        return [fact, m.puzzle.bower_beats(card=card, best=best.card)]
    assert memory.led is not None
    return [fact, m.puzzle.trump_in_void(card=card, suit=memory.led, best=best.card)]
