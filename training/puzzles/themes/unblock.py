"""Unblock: spending a high card, so that a partner's longer suit can be run."""

from fivehundred import Card

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, run_of, suit_in, takes_the_lead


def fits(at: Position, card: Card) -> bool:
    memory, suit = at.memory, at.ranking.suit_of(card)
    if at.contract.bid.is_misere or suit in (None, memory.trumps) or not memory.may_hold(at.partner, suit):
        return False
    mine = memory.mine[suit]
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


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> str | None:
    suit, memory = suit_in(at, card), at.memory
    mine = memory.mine[suit]
    if wrong not in mine[mine.index(card) + 1 :]:
        return None
    # If the trick needs the high card, this is only third hand playing high.
    overtakes = memory.trick and takes_the_lead(at, card)
    if overtakes and seen.wrong.wins(wrong, at.ranking.winning(memory.trick).card) < 0.85:
        return None
    followed = any(each.seat == at.partner and each.card.suit is suit for each in memory.trick)
    is_longer = seen.lengths(at.partner, suit) + (followed and memory.led is suit) > len(mine)
    gain = seen.right.tricks(suit, at.partner) - seen.wrong.tricks(suit, at.partner)
    ours = seen.right.tricks(suit, at.partner, at.seat) - seen.wrong.tricks(suit, at.partner, at.seat)
    # Kept back, the high card must go on to win a later round: that is the block.
    if is_longer.mean() < 0.5 or min(gain, ours) < TELLING or seen.wrong.wins(card) < 0.5:
        return None
    return (
        f"Unblock: your partner probably has more {suit.label} than you. "
        f"{'Play' if memory.trick else 'Lead'} "
        f"{run_of(at, card)} now, and keep the {mine[-1].label} for later. Kept back, the {card.label} would "
        f"win a later round, and leave the lead with you while your partner still has {suit.label} to cash."
    )
