"""Claims, take-backs and concessions: one mechanism, an offer that others answer."""

from fivehundred import IllegalMove, Phase
from fivehundred.bots.claims import is_proven
from fivehundred.deal import HAND_SIZE

from ...protocol import commands as c
from ...protocol.refusals import AgainstTheRules, Forbidden, Stale
from ...protocol.terms import OfferKind
from . import changes as e
from . import guards
from .apply import after_offer
from .playing import new_result
from .table import Caller, Offer, Table


def make(table: Table, caller: Caller, command: c.MakeOffer) -> e.Change | None:
    number, kind = guards.own_seat(table, caller), command.kind
    if (command.turn, number, kind) in table.recent_offers:
        return None
    guards.under_way(table)
    guards.not_paused(table)
    if kind == "take_back" and not table.settings.take_backs:
        raise Forbidden("This table does not allow take-backs.")
    if table.offer:
        raise Forbidden("Another offer is waiting for its answer.")
    guards.current_turn(table, command.turn)
    try:
        after_offer(table, kind, number)
    except IllegalMove as error:
        raise AgainstTheRules(str(error)) from None
    side = _answering_side(table, number, kind)
    people = tuple(seat for seat in side if not table.at(seat).played_by_bot)
    present = tuple(seat for seat in people if table.at(seat).present)
    return e.Offered(number, kind, present or people or side[:1])


def open_to(table: Table, number: int) -> tuple[OfferKind, ...]:
    """The offers that `make` would accept from a seat now."""
    hand = table.game.hand
    if hand is None or table.game.outcome or table.paused or table.offer:
        return ()
    kinds: list[OfferKind] = []
    contract = hand.tricks.contract
    if hand.phase is Phase.PLAY and not (contract and contract.bid.is_misere and contract.seat != number):
        kinds.append("claim")
    if table.settings.take_backs and not hand.ended_by:
        if hand.contract is None:
            has_moved = any(call.seat == number for call in hand.auction.calls)
        else:
            has_moved = len(hand.held[number]) < HAND_SIZE or (
                hand.contract.seat == number and bool(hand.discards)
            )
        if has_moved:
            kinds.append("take_back")
    kinds.append("concede")
    if table.recent_offers:
        kinds = [kind for kind in kinds if (table.turn, number, kind) not in table.recent_offers]
    return tuple(kinds)


def answer(table: Table, caller: Caller, command: c.Answer) -> e.Change | None:
    number, offer = guards.own_seat(table, caller), table.offer
    if (command.offer, number, command.accept) in table.recent_answers:
        return None
    if offer is None or offer.id != command.offer:
        raise Stale("That offer no longer stands.")
    if number not in offer.waiting_for:
        raise Forbidden("That offer is not yours to answer.")
    return _answered(table, offer, number, command.accept)


def bots_answer(table: Table, offer: Offer) -> e.Change:
    accept = True
    if offer.kind == "claim":
        shown = table.game.knowledge(offer.seat).held
        side = _answering_side(table, offer.seat, offer.kind)
        accept = any(is_proven(table.game.knowledge(seat), offer.seat, shown) for seat in side)
    return _answered(table, offer, offer.waiting_for[0], accept)


def _answered(table: Table, offer: Offer, number: int, accept: bool) -> e.Change:
    settles_it = accept and offer.waiting_for == (number,)
    return e.Answered(
        number,
        accept,
        new_result(table.game, after_offer(table, offer.kind, offer.seat)) if settles_it else None,
    )


def _answering_side(table: Table, number: int, kind: OfferKind) -> tuple[int, ...]:
    own = table.settings.rules.sides[table.side_of(number)]
    others = (seat for seat in range(len(table.seats)) if seat != number)
    return tuple(seat for seat in others if (seat in own) == (kind == "concede"))
