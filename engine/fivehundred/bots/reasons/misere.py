"""Why to play a card in a misère, as its contractor or against it."""

from fivehundred_words import Message, m

from ...cards import Card, Suit
from ...moves import Place, Play
from .position import Position


def why_in_misere(at: Position, play: Play) -> list[Message | None]:
    card, contract = play.card, at.known.contract
    assert contract
    contractor = Place(contract.seat)
    if at.led is None:
        suit = play.suit or at.ranking.suit_of(card)
        assert suit
        return [_lead(at, card, suit) if contractor == at.place else _lead_against(at, card, contractor)]
    return _follow(at, card) if contractor == at.place else _follow_against(at, card, contractor)


def _lead(at: Position, card: Card, suit: Suit) -> Message:
    theirs = at.held_by(at.rivals, suit)
    higher, lower = len(at.above(card, theirs)), len(at.below(card, theirs))
    if higher and not lower:
        return m.reason.lead_lowest(suit=suit)
    return m.reason.lead_odds(suit=suit, higher=higher, lower=lower)


def _lead_against(at: Position, card: Card, contractor: Place) -> Message:
    seat, suit = contractor.seat, at.ranking.suit_of(card)
    if suit is None:
        return m.reason.shed_joker(card=card)
    if not (theirs := at.held_by([contractor], suit)):
        return m.reason.cannot_follow(seat=seat, suit=suit)
    if not (lower := at.below(card, theirs)):
        if contractor in at.shown:
            return m.reason.cannot_duck(seat=seat, card=theirs[-1])
        return m.reason.nothing_lower(seat=seat, suit=suit)
    if len(lower) * 2 <= len(theirs) and contractor not in at.shown:
        return m.reason.little_room(seat=seat, suit=suit, count=len(lower))
    return m.reason.draw_low_card(seat=seat, suit=suit)


def _follow(at: Position, card: Card) -> list[Message | None]:
    best = at.best.card
    under = [other for other in at.legal if not at.beats(other, best)]
    if card not in under:
        hope = m.reason.may_be_beaten() if at.threats(card) else None
        return [m.reason.beats(card=best) if under else m.reason.nothing_under(card=best), hope]
    if at.ranking.suit_of(card) is not at.led:
        return [_throw(at, card, at.rivals) or m.reason.cannot_win()]
    if under[-1] is card is not under[0]:
        return [m.reason.highest_under(card=best)]
    return [m.reason.stay_under(card=best)]


def _follow_against(at: Position, card: Card, contractor: Place) -> list[Message | None]:
    best, seat = at.best.card, contractor.seat
    is_over, must_go_over = at.beats(card, best), at.beats(at.legal[0], best)
    over = m.reason.nothing_under(card=best) if must_go_over else m.reason.beats(card=best)
    if at.best.seat == seat:
        if is_over:
            return [over, _shed(at, card, contractor) if must_go_over else None]
        return [m.reason.leave_winning(seat=seat, card=best)]
    if contractor not in at.later:
        return [m.reason.has_ducked(seat=seat), _shed(at, card, contractor)]
    assert at.led
    if not (theirs := at.held_by([contractor], at.led)):
        return [m.reason.cannot_follow(seat=seat, suit=at.led), _shed(at, card, contractor)]
    if (suit := at.ranking.suit_of(card)) is None:
        return [m.reason.shed_joker(card=card)]
    top = card if is_over else best
    if not any(at.beats(other, top) for other in theirs):
        return [m.reason.will_duck(seat=seat, suit=at.led, card=top), _shed(at, card, contractor)]
    if suit is not at.led:
        return [_throw(at, card, [contractor]) or m.reason.cannot_win()]
    if not is_over:
        return [m.reason.no_more_room(seat=seat, card=best)]
    if card is at.legal[0]:
        return [m.reason.least_room(seat=seat)]
    return [over, _shed(at, card, contractor)]


def _shed(at: Position, card: Card, contractor: Place) -> Message | None:
    """Why a defender is better off without this card."""
    suit = at.ranking.suit_of(card)
    if suit is None:
        return m.reason.shed_joker(card=card)
    if suit is at.led and card is at.mine[suit][0] and at.held_by([contractor], suit):
        return m.reason.shed_highest(suit=suit)
    return _throw(at, card, [contractor])


def _throw(at: Position, card: Card, against: list[Place]) -> Message | None:
    suit = at.ranking.suit_of(card)
    if suit and suit is not at.led and at.below(card, at.held_by(against, suit)):
        return m.reason.throw_danger(suit=suit)
    return None
