"""Unblock: playing a suit in the order that lets the side take all its tricks in it."""

from fivehundred import Card
from fivehundred_words import m

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, Reason, suit_in, takes_the_lead


def _is_led_to_partner(at: Position, card: Card) -> bool:
    """A low lead from under the top card, with no trick to spare, is no duck: the partner must win it."""
    memory = at.memory
    is_under_the_top = memory.is_master(memory.mine[suit_in(at, card)][0]) and not memory.is_master(card)
    return not memory.trick and is_under_the_top and not at.can_spare_a_trick


def fits(at: Position, card: Card) -> bool:
    memory, suit = at.memory, at.ranking.suit_of(card)
    if at.contract.bid.is_misere or suit in (None, memory.trumps) or not memory.may_hold(at.partner, suit):
        return False
    mine = memory.mine[suit]
    if _is_led_to_partner(at, card):
        return True
    if (
        not 2 <= len(mine) <= 4
        or memory.above(card) == memory.above(mine[-1])
        or len(memory.unseen[suit]) < 2
    ):
        return False
    if not memory.trick:
        return memory.is_master(card) and len(mine) <= 3
    # The high card must be one that this trick does not need.
    return at.ranking.winning(memory.trick).seat == at.partner or not takes_the_lead(at, card)


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> Reason | None:
    suit, memory = suit_in(at, card), at.memory
    mine = memory.mine[suit]
    ours = seen.right.tricks(suit, at.partner, at.seat) - seen.wrong.tricks(suit, at.partner, at.seat)
    if _is_led_to_partner(at, card):
        if wrong is not mine[0] or ours < TELLING or seen.wrong.tricks(suit, at.partner) < 0.5:
            return None
        return [m.puzzle.unblock_partner(card=card, rival=wrong, suit=suit)]
    if wrong not in mine[mine.index(card) + 1 :]:
        return None
    # If the trick needs the high card, this is only third hand playing high.
    overtakes = memory.trick and takes_the_lead(at, card)
    if overtakes and seen.wrong.wins(wrong, at.ranking.winning(memory.trick).card) < 0.85:
        return None
    followed = any(each.seat == at.partner and each.card.suit is suit for each in memory.trick)
    is_longer = seen.lengths(at.partner, suit) + (followed and memory.led is suit) > len(mine)
    gain = seen.right.tricks(suit, at.partner) - seen.wrong.tricks(suit, at.partner)
    # Kept back, the high card must go on to win a later round: that is the block.
    if is_longer.mean() < 0.5 or min(gain, ours) < TELLING or seen.wrong.wins(card) < 0.5:
        return None
    return [m.puzzle.unblock(card=card, rival=mine[-1], suit=suit)]
