"""Beating a misère: making the contractor win a trick."""

from fivehundred import Card, Suit
from fivehundred.bots.reasons.wording import one_of

from ..evidence import Evidence
from ..position import Position
from .terms import run_of, suit_in, takes_the_lead, the


def fits(at: Position, card: Card) -> bool:
    return at.contract.bid.is_misere and not at.is_declaring and not card.is_joker


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> str | None:
    seat = at.contract.seat
    caught = max(Suit, key=lambda each: seen.right.tricks(each, seat) - seen.wrong.tricks(each, seat))
    if seen.right.tricks(caught, seat) - seen.wrong.tricks(caught, seat) < 0.15:
        return None
    if not at.memory.trick:
        return _why_lead(at, card, caught, seen)
    if suit_in(at, card) is not at.memory.led:
        return _why_throw(at, card, wrong, caught)
    return _why_follow(at, card, wrong, caught, seen)


def _hope(at: Position, caught: Suit) -> str:
    return f"{at.name(at.contract.seat)} may be caught in {caught.label}"


def _why_lead(at: Position, card: Card, caught: Suit, seen: Evidence) -> str | None:
    memory, suit, them = at.memory, suit_in(at, card), at.name(at.contract.seat)
    mine, hope = memory.mine[caught], _hope(at, caught)
    if suit is caught and memory.below(card) <= 1 and card in mine[-2:]:
        lower = memory.unseen[suit][memory.above(card) :]
        under = f"Only {the(lower)} is lower" if lower else f"No unseen {one_of(suit)} is lower"
        if at.known.open_hand is not None:
            under = f"{them} holds {the(c for c in at.known.open_hand if c.suit is suit)}"
        return f"Lead {run_of(at, card)}: {hope}. {under}. Any other lead may let the chance go."
    if suit is caught and memory.above(card) < memory.above(mine[-1]) and seen.right.wins(card) > 0.5:
        return (
            f"Lead {run_of(at, card)} first. "
            f"It should hold the lead and draw a low {one_of(suit)} from {them}, "
            f"who may then have to beat your {mine[-1].label}."
        )
    if suit is not caught and seen.right.wins(card) < 0.3 and not mine:
        return (
            f"You have no {caught.label}, where {them} may be caught. "
            f"Lead {run_of(at, card)} to give your partner the lead."
        )
    if suit is not caught and (seen.lengths(at.partner, suit) == 0).mean() > 0.6:
        return (
            f"Lead {run_of(at, card)}. Your partner is probably out of {suit.label}, and can throw away "
            f"a high card. Then {hope}."
        )
    return None


def _why_throw(at: Position, card: Card, wrong: Card, caught: Suit) -> str | None:
    memory, suit = at.memory, suit_in(at, card)
    mine, hope = memory.mine[caught], _hope(at, caught)
    if suit is caught and card is mine[0] and wrong not in mine:
        return f"Throw {run_of(at, card)}. {hope}, but not while you have to win the trick with it."
    if suit is not caught and wrong in mine and memory.below(wrong) <= 2:
        return (
            f"Throw {run_of(at, card)}, and keep the {wrong.label}: {hope}, and you need a low one for that."
        )
    return None


def _why_follow(at: Position, card: Card, wrong: Card, caught: Suit, seen: Evidence) -> str | None:
    memory, suit, seat = at.memory, suit_in(at, card), at.contract.seat
    mine, hope, them = memory.mine[caught], _hope(at, caught), at.name(seat)
    best = at.ranking.winning(memory.trick)
    if not takes_the_lead(at, card) and wrong.suit is suit and takes_the_lead(at, wrong):
        if best.seat == seat:
            return f"{them}'s {best.card.label} is winning. Stay under it with {run_of(at, card)}."
        if seat in memory.yet_to_play and suit is caught and seen.right.wins(best.card) < 0.7:
            return (
                f"Stay under the {best.card.label} with {run_of(at, card)}. {them} has still to play, "
                f"and could slip a higher {one_of(suit)} under your {wrong.label}."
            )
        if suit is not caught and best.seat == at.partner:
            return f"Play {run_of(at, card)}, and leave your partner on lead: {hope}, from that side."
    if wrong.suit is suit and card.rank > wrong.rank:
        if suit is caught:
            return (
                f"Get rid of {run_of(at, card)} now, and keep the {wrong.label}: {hope} on a later round, "
                "but only if you can then play low."
            )
        if takes_the_lead(at, card) and not takes_the_lead(at, wrong) and mine:
            return (
                f"Take the lead with {run_of(at, card)}: {hope}, and you have the {mine[-1].label} to lead."
            )
    return None
