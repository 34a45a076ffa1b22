"""Claims, take-backs and concessions: one mechanism, an offer that others answer."""

from fivehundred import IllegalMove
from fivehundred.bots.claims import is_proven
from fivehundred_words import m

from ...protocol import commands as c
from ...protocol.refusals import AgainstTheRules, Forbidden, Stale
from ...protocol.terms import OfferKind
from ...protocol.users import Person
from .. import entries as e
from . import guards
from .apply import after_offer
from .deadlines import bot_to_answer
from .decisions import decides
from .table import Offer, Table


@decides(c.MakeOffer)
def make(table: Table, caller: Person, command: c.MakeOffer) -> e.Change | None:
    number, kind = guards.own_seat(table, caller), command.kind
    if (command.turn, number, kind) in table.recent_offers:
        return None
    guards.under_way(table)
    guards.not_paused(table)
    if kind == "take_back" and not table.settings.take_backs:
        raise Forbidden(m.refusal.no_take_backs())
    if kind == "concede" and table.kind.why_no_concession:
        raise Forbidden(table.kind.why_no_concession)
    if table.offer:
        raise Forbidden(m.refusal.offer_waiting())
    guards.current_turn(table, command.turn)
    try:
        after_offer(table, kind, number)
    except IllegalMove as error:
        raise AgainstTheRules(error.message) from None
    waiting_for = tuple(seat for side in _asked(table, number, kind) for seat in _speakers(table, side))
    return e.Offered(number, kind, waiting_for)


def open_to(table: Table, number: int) -> tuple[OfferKind, ...]:
    """The offers that `make` would accept from a seat now."""
    hand = table.game.hand
    if hand is None or table.game.outcome or table.paused or table.offer:
        return ()
    kinds: list[OfferKind] = []
    if not hand.why_no_claim(number):
        kinds.append("claim")
    if table.settings.take_backs and not hand.ended_by and not hand.why_no_take_back(number):
        kinds.append("take_back")
    if len(table.game.scores) == 2 and not table.kind.why_no_concession:
        kinds.append("concede")
    if table.recent_offers:
        kinds = [kind for kind in kinds if (table.turn, number, kind) not in table.recent_offers]
    return tuple(kinds)


@decides(c.Answer)
def answer(table: Table, caller: Person, command: c.Answer) -> e.Change | None:
    number, offer = guards.own_seat(table, caller), table.offer
    if (command.offer, number, command.accept) in table.recent_answers:
        return None
    if offer is None or offer.id != command.offer:
        raise Stale(m.refusal.offer_gone())
    if number not in offer.waiting_for:
        raise Forbidden(m.refusal.offer_not_yours())
    return e.Answered(number, command.accept)


def bots_answer(table: Table, offer: Offer) -> e.Change:
    number, accept = bot_to_answer(table, offer), True
    assert number is not None
    if offer.kind == "claim":
        shown, side = table.game.knowledge(offer.seat).held, table.settings.rules.sides[table.side_of(number)]
        accept = any(is_proven(table.game.knowledge(seat), offer.seat, shown) for seat in side)
    return e.Answered(number, accept)


def _asked(table: Table, number: int, kind: OfferKind) -> list[tuple[int, ...]]:
    """The groups that must each agree: one's own partners to a concession, and otherwise every other side."""
    variant = table.settings.rules.variant
    if kind == "concede":
        return [variant.partners_of(number)]
    return [side for side in variant.sides if number not in side]


def _speakers(table: Table, group: tuple[int, ...]) -> tuple[int, ...]:
    """People answer for their side, and a bot only where none can."""
    people = tuple(seat for seat in group if not table.at(seat).played_by_bot)
    return tuple(seat for seat in people if not table.is_away(table.at(seat))) or people or group[:1]
