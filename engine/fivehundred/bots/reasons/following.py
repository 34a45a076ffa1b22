"""Why to play a card to another's lead, other than in a misère."""

from fivehundred_words import Message, m

from ...cards import RANKS, Card
from ...moves import Place
from .position import Position


def why_follow(at: Position, card: Card) -> list[Message | None]:
    best = at.best.card
    is_ours = Place(at.best.seat, at.best.source) in at.partners
    if at.beats(card, best):
        has_choice = not at.beats(at.legal[0], best)
        return [_overtake(at, card) if is_ours and has_choice else _win(at, card)]
    spare = _spare(at, card, is_ours)
    if is_ours and not at.threats(best):
        return [m.reason.trick_is_safe(card=best), spare]
    if not at.beats(at.legal[-1], best):
        return [m.reason.cannot_beat(card=best), spare]
    if is_ours:
        return [m.reason.let_stand(card=best), spare]
    for place in at.later:
        may_win = any(at.beats(other, best) for other in at.cards[place])
        if may_win and place in at.partners and place.seat != at.known.seat:
            return [m.reason.still_to_play(seat=place.seat), _kept(at) or spare]
    return [m.reason.let_go(), _kept(at) or spare]


def _kept(at: Position) -> Message | None:
    """What is worth keeping, of the cards that could have won."""
    top = at.legal[-1]
    if _is_trumping(at, top):
        return m.reason.save_trumps()
    return m.reason.hold_back(card=top) if top.rank >= RANKS["J"] else None


def _is_trumping(at: Position, card: Card) -> bool:
    return card in at.ranking.trump_cards and at.led is not at.trumps


def _overtake(at: Position, card: Card) -> Message:
    best, threats, trumping = at.best.card, at.threats(card), _is_trumping(at, card)
    if len(threats) < len(at.threats(best)):
        return m.reason.protect(card=best, trumping=trumping)
    return m.reason.overtake_for_lead(card=best, trumping=trumping, safe=not threats)


def _win(at: Position, card: Card) -> Message:
    best, threats, suit = at.best.card, at.threats(card), at.ranking.suit_of(card)
    assert at.led
    if _is_trumping(at, card):
        if at.ranking.suit_of(best) is suit:
            return m.reason.overtrump(card=best, safe=not threats)
        return m.reason.trump(suit=at.led, safe=not threats)
    if not threats:
        winners = [other for other in at.legal if at.beats(other, best) and not at.threats(other)]
        return m.reason.win_cheaply() if winners[0] is card is not winners[-1] else m.reason.win()
    if at.ranking.suit_of(threats[0]) is not at.led:
        return m.reason.top_card(trumps=bool(at.trumps))
    if card is at.legal[0]:
        top = at.legal[-1]
        return m.reason.play_low_keep(card=top) if top.rank >= RANKS["J"] else m.reason.play_low()
    if at.ranking.height(threats[0]) >= RANKS["J"] and len(threats) < len(at.threats(best)):
        return m.reason.force_higher(suit=at.led, trumps=at.led is at.trumps)
    return m.reason.beats(card=best)


def _spare(at: Position, card: Card, is_ours: bool) -> Message | None:
    """Why this card, of those that do not win."""
    suit = at.ranking.suit_of(card)
    if suit is None:
        return None
    mine = at.mine[suit]
    if suit is at.led and card is mine[-1]:
        return m.reason.play_low()
    if at.uncovers(card):
        return m.reason.uncover()
    if suit is at.led:
        theirs = at.held_by([Place(at.best.seat, at.best.source)], suit)
        is_in_the_way = is_ours and at.is_top(card) and at.below(card, at.above(mine[-1], theirs))
        return m.reason.unblock(card=card) if is_in_the_way and suit is not at.trumps else None
    if suit is at.trumps or at.is_top(card):
        return None
    if len(mine) == 1 and at.trumps and at.mine[at.trumps] and at.place.source == "hand":
        return m.reason.throw_singleton(suit=suit)
    if card is mine[-1] and card.rank < RANKS["T"]:
        return m.reason.throw_low(suit=suit)
    return None
