"""Draw trumps: leading one, so that the defenders cannot trump a winner."""

from fivehundred import Card
from fivehundred_words import m

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, Reason


def _may_be_trumped(at: Position) -> bool:
    return any(at.memory.may_trump(seat) for seat in at.memory.opponents)


def fits(at: Position, card: Card) -> bool:
    is_trump_lead = not at.memory.trick and card in at.ranking.trump_cards
    return is_trump_lead and at.is_declaring and _may_be_trumped(at)


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> Reason | None:
    memory, theirs = at.memory, at.memory.opponents
    if wrong in at.ranking.trump_cards or seen.wrong.ruffs(*theirs) - seen.right.ruffs(*theirs) < TELLING:
        return None
    out = memory.unseen[memory.trumps]
    if memory.is_master(card):
        draw = m.puzzle.draw_with_top(card=card, count=len(out))
    else:
        draw = m.puzzle.draw_without_top(card=card, count=len(out), higher=out[0])
    return [draw, m.puzzle.or_be_trumped(rival=wrong)]
