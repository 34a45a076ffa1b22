"""Beating a misère: making the contractor win a trick."""

from fivehundred import Card, Suit
from fivehundred_words import m

from ..evidence import Evidence
from ..position import Position
from .terms import Reason, suit_in, takes_the_lead


def fits(at: Position, card: Card) -> bool:
    return at.contract.bid.is_misere and not at.is_declaring and not card.is_joker


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> Reason | None:
    seat = at.contract.seat
    caught = max(Suit, key=lambda each: seen.right.tricks(each, seat) - seen.wrong.tricks(each, seat))
    if seen.right.tricks(caught, seat) - seen.wrong.tricks(caught, seat) < 0.15:
        return None
    if not at.memory.trick:
        return _why_lead(at, card, caught, seen)
    if suit_in(at, card) is not at.memory.led:
        return _why_throw(at, card, wrong, caught)
    return _why_follow(at, card, wrong, caught, seen)


def _why_lead(at: Position, card: Card, caught: Suit, seen: Evidence) -> Reason | None:
    memory, suit, seat = at.memory, suit_in(at, card), at.contract.seat
    mine = memory.mine[caught]
    if suit is caught and memory.below(card) <= 1 and card in mine[-2:]:
        if shown := at.known.open_hand:
            why = m.puzzle.open_cards(seat=seat, cards=[each for each in shown if each.suit is suit])
        elif lower := memory.unseen[suit][memory.above(card) :]:
            why = m.puzzle.one_lower(lower=lower[0])
        else:
            why = m.puzzle.none_lower(suit=suit)
        return [m.puzzle.lead_low(card=card, seat=seat, suit=suit), why]
    if suit is caught and memory.above(card) < memory.above(mine[-1]) and seen.right.wins(card) > 0.5:
        return [m.puzzle.draw_low_card(card=card, low=mine[-1], seat=seat, suit=suit)]
    if suit is not caught and (seen.lengths(at.partner, suit) == 0).mean() > 0.6:
        return [m.puzzle.let_partner_throw(card=card, led=suit, seat=seat, suit=caught)]
    return None


def _why_throw(at: Position, card: Card, wrong: Card, caught: Suit) -> Reason | None:
    if suit_in(at, card) is not caught and wrong in at.memory.mine[caught] and at.memory.below(wrong) <= 2:
        return [m.puzzle.throw_other_suit(card=card, rival=wrong, seat=at.contract.seat, suit=caught)]
    return None


def _why_follow(at: Position, card: Card, wrong: Card, caught: Suit, seen: Evidence) -> Reason | None:
    memory, suit, seat = at.memory, suit_in(at, card), at.contract.seat
    mine, best = memory.mine[caught], at.ranking.winning(memory.trick)
    if not takes_the_lead(at, card) and wrong.suit is suit and takes_the_lead(at, wrong):
        if best.seat == seat:
            return [m.puzzle.stay_under(card=card, seat=seat, best=best.card)]
        if seat in memory.yet_to_play and suit is caught and seen.right.wins(best.card) < 0.7:
            return [m.puzzle.stay_under_first(card=card, best=best.card, seat=seat, suit=suit, rival=wrong)]
    if wrong.suit is suit and card.rank > wrong.rank:
        wins_the_lead = takes_the_lead(at, card) and not takes_the_lead(at, wrong)
        if wins_the_lead and mine and wrong is not mine[-1]:
            return [m.puzzle.take_the_lead(card=card, seat=seat, suit=caught, low=mine[-1])]
        if suit is caught:
            return [m.puzzle.keep_low(card=card, rival=wrong, seat=seat, suit=suit)]
    return None
