"""Why to play a card in a misère, as one who must lose every trick or as a defender."""

from fivehundred_words import Message, m

from ...cards import Card, Suit
from ...moves import Place, Play
from .position import Position


def why_in_misere(at: Position, play: Play) -> list[Message | None]:
    card, must_lose = play.card, [Place(seat) for seat in at.known.tricks.must_lose]
    suit = at.led or play.suit or at.ranking.suit_of(card)
    assert suit
    if at.place in must_lose:
        return _follow(at, card) if at.led else [_lead(at, card, suit)]

    def is_in_danger(place: Place) -> tuple[bool, ...]:
        is_winning = at.led is not None and at.best.seat == place.seat
        return (is_winning, place in at.later, bool(at.held_by([place], suit)))

    # Against a double misère, the reason speaks of the partner who is nearer to taking the trick.
    target = max(must_lose, key=is_in_danger)
    return _follow_against(at, card, target) if at.led else [_lead_against(at, card, target)]


def _lead(at: Position, card: Card, suit: Suit) -> Message:
    theirs = at.held_by(at.rivals, suit)
    higher, lower = len(at.above(card, theirs)), len(at.below(card, theirs))
    if higher and not lower and not at.partners:
        return m.reason.lead_lowest(suit=suit)
    return m.reason.lead_odds(suit=suit, higher=higher, lower=lower)


def _lead_against(at: Position, card: Card, target: Place) -> Message:
    seat, suit = target.seat, at.ranking.suit_of(card)
    if suit is None:
        return m.reason.shed_joker(card=card)
    if not (theirs := at.held_by([target], suit)):
        return m.reason.cannot_follow(seat=seat, suit=suit)
    if not (lower := at.below(card, theirs)):
        if target in at.shown:
            return m.reason.cannot_duck(seat=seat, card=theirs[-1])
        return m.reason.nothing_lower(seat=seat, suit=suit)
    if len(lower) * 2 <= len(theirs) and target not in at.shown:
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


def _follow_against(at: Position, card: Card, target: Place) -> list[Message | None]:
    best, seat = at.best.card, target.seat
    is_over, must_go_over = at.beats(card, best), at.beats(at.legal[0], best)
    over = m.reason.nothing_under(card=best) if must_go_over else m.reason.beats(card=best)
    if at.best.seat == seat:
        if is_over:
            return [over, _shed(at, card, target) if must_go_over else None]
        return [m.reason.leave_winning(seat=seat, card=best)]
    if target not in at.later:
        return [m.reason.has_ducked(seat=seat), _shed(at, card, target)]
    assert at.led
    if not (theirs := at.held_by([target], at.led)):
        return [m.reason.cannot_follow(seat=seat, suit=at.led), _shed(at, card, target)]
    if (suit := at.ranking.suit_of(card)) is None:
        return [m.reason.shed_joker(card=card)]
    top = card if is_over else best
    if not any(at.beats(other, top) for other in theirs):
        return [m.reason.will_duck(seat=seat, suit=at.led, card=top), _shed(at, card, target)]
    if suit is not at.led:
        return [_throw(at, card, [target]) or m.reason.cannot_win()]
    if not is_over:
        return [m.reason.no_more_room(seat=seat, card=best)]
    if card is at.legal[0]:
        return [m.reason.least_room(seat=seat)]
    return [over, _shed(at, card, target)]


def _shed(at: Position, card: Card, target: Place) -> Message | None:
    """Why a defender is better off without this card."""
    suit = at.ranking.suit_of(card)
    if suit is None:
        return m.reason.shed_joker(card=card)
    if suit is at.led and card is at.mine[suit][0] and at.held_by([target], suit):
        return m.reason.shed_highest(suit=suit)
    return _throw(at, card, [target])


def _throw(at: Position, card: Card, against: list[Place]) -> Message | None:
    suit = at.ranking.suit_of(card)
    if suit and suit is not at.led and at.below(card, at.held_by(against, suit)):
        return m.reason.throw_danger(suit=suit)
    return None
