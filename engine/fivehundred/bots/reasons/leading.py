"""Why to lead a card, other than in a misère."""

from fivehundred_words import Message, m

from ...cards import RANKS, Card, Suit
from ...moves import Place, Play
from .position import Position

LONG_SUIT = 4


def why_lead(at: Position, play: Play) -> Message:
    card, suit = play.card, play.suit or at.ranking.suit_of(play.card)
    assert suit
    if play.suit and at.held_by(at.rivals, suit):
        return m.reason.joker_draws(suit=suit, count=len(at.out(suit)))
    if play.suit:
        return m.reason.joker_unfollowed(suit=suit)
    if suit is at.trumps and at.held_by(at.rivals, suit):
        return _trump(at, card, suit)
    if not (threats := at.threats(card)):
        if suit is at.trumps and not at.out(suit):
            return m.reason.no_trumps_left()
        return m.reason.cash() if at.held_by(at.rivals, suit) else m.reason.run(suit=suit)
    if any(at.ranking.suit_of(threat) is suit for threat in threats):
        return _for_partner(at, suit) or _loser(at, card, suit)
    if not at.known.piles and (void := [place for place in at.rivals if at.can_trump(place, suit)]):
        return m.reason.force_to_trump(seat=void[0].seat, suit=suit)
    return m.reason.top_card(trumps=bool(at.trumps))


def _trump(at: Position, card: Card, trumps: Suit) -> Message:
    out, contract = at.out(trumps), at.known.contract
    if not (threats := at.threats(card)):
        if len(out) > 1:
            return m.reason.draw_trumps(count=len(out))
        holders = [place for place in at.cards if out[0] in at.cards[place]]
        # Only the contractor knows that it was not discarded, and with piles it may lie under one.
        if at.known.discards and not at.known.piles and len(holders) == 1:
            return m.reason.draw_last_trump(seat=holders[0].seat)
        return m.reason.draw_unseen_trump()
    if contract and contract.seat != at.known.seat and Place(contract.seat) in at.partners:
        return m.reason.help_draw_trumps(seat=contract.seat)
    if not at.threats(top := at.mine[trumps][0]):
        return m.reason.lead_low_keep(card=top)
    return m.reason.force_out_trump(count=len(threats))


def _for_partner(at: Position, suit: Suit) -> Message | None:
    tricks = at.known.tricks
    for place in at.partners:
        if at.can_trump(place, suit):
            if place.seat == at.known.seat:
                return m.reason.own_trump(source=place.source, suit=suit)
            return m.reason.partner_may_trump(seat=place.seat, suit=suit)
    seats = [p.seat for p in at.partners if p.seat != at.known.seat and at.held_by([p], suit)]
    for seat, bid, _ in at.known.auction.calls:
        if seat in seats and bid.trumps is suit:
            return m.reason.lead_bid_suit(seat=seat, suit=suit)
    for plays, _ in tricks.completed:
        if plays[0].seat in seats and at.ranking.suit_led(plays) is suit:
            return m.reason.return_suit(seat=plays[0].seat, suit=suit)
    return None


def _loser(at: Position, card: Card, suit: Suit) -> Message:
    mine, higher, contract = at.mine[suit], at.above(card, at.out(suit)), at.known.contract
    if len(higher) == 1:
        rest = [other for other in mine if other is not card and at.above(other, at.out(suit)) == higher]
        if rest:
            return m.reason.drive_out(higher=higher[0], card=rest[0])
    contractor = Place(contract.seat) if contract and not at.known.piles else None
    if contractor and contractor in at.rivals and at.can_trump(contractor, suit):
        return m.reason.force_to_trump(seat=contractor.seat, suit=suit)
    if len(mine) == 1 and at.trumps and at.mine[at.trumps] and at.place.source == "hand":
        return m.reason.lead_singleton(suit=suit)
    if not at.trumps and len(mine) >= LONG_SUIT and at.place.source == "hand":
        return m.reason.lead_long_suit(suit=suit, count=len(mine))
    if card is mine[-1] and card.rank < RANKS["J"] and mine[0].rank >= RANKS["Q"]:
        return m.reason.lead_low_keep(card=mine[0])
    if at.uncovers(card):
        return m.reason.uncover()
    if not any(at.is_top(other) or not at.threats(other) for other in at.legal):
        return m.reason.no_winner()
    return m.reason.lead_loser(suit=suit)
