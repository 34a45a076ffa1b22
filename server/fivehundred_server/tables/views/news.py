"""The sentence for each event that is not an ordinary part of a hand. Clients word those themselves."""

from fivehundred_words import Message, Text, joined, m, sentences

from ...protocol import updates as u
from ...protocol.terms import OfferKind
from .. import entries as e
from ..model.table import Table
from . import results


def text_of(event: u.Event, before: Table, change: e.Change, after: Table) -> Message | None:
    match event:
        case u.SeatEvent():
            return _of_seat(event, before, change, after)
        case u.PartnerShown(seat) if after.game.hand and (contract := after.game.hand.contract):
            return m.news.partner(name=after.name_at(seat), contractor=after.name_at(contract.seat))
        case u.NoContract():
            return m.news.no_contract()
        case u.GameOver():
            return m.news.game_over(result=results.result(after), why=results.why_over(after))
        case u.HostChanged(name):
            return m.news.host(name=name)
        case u.SettingsChanged(name, changes):
            return m.news.settings(name=name, changes=joined(changes, "list.semicolon", "list.semicolon"))
        case u.Swapped(seats, by):
            return m.news.swapped(by=by, names=[before.name_at(seat) for seat in seats])
        case u.Drawn(by) if after.settings.rules.variant.partners_of(0):
            return m.news.drawn(by=by, sides=_sides(after))
        case u.Drawn(by):
            return m.news.drawn_seats(by=by)
        case u.Knocked(name):
            return m.news.knocked(name=name, players=len(after.seats) + 1)
        case u.KnockRefused(name):
            return m.news.knock_refused(name=name)
        case u.KnockLapsed(name):
            return m.news.knock_lapsed(name=name)
        case u.SpectatorRemoved(_, name, by, ban):
            return m.news.removed(name=name, by=by, ban=ban)
        case u.Readmitted(name, by):
            return m.news.readmitted(name=name, by=by)
        case u.HostPaused(name):
            return m.news.paused(name=name)
        case u.HostResumed(name):
            return m.news.resumed(name=name)
        case u.Restored():
            return m.news.restored()
        case u.Closed():
            return m.news.closed()
        case u.Offered(_, kind, seat):
            return offered(before, seat, kind)
        case u.OfferAnswered() if after.offer:
            return _answer(before, change)
        # The last answer's event comes after this one, so it is told here, before what it settled.
        case u.OfferClosed(kind=kind, why=why):
            return sentences(_answer(before, change), m.news.offer_closed(kind=kind, why=why))
    return None


def answerer(table: Table, number: int) -> Text:
    seat = table.at(number)
    return m.name.stand_in(name=seat.person.name) if seat.stand_in else seat.person.name


def _answer(before: Table, change: e.Change) -> Message | None:
    if not isinstance(change, e.Answered):
        return None
    return m.news.offer_answered(name=answerer(before, change.seat), accept=change.accept)


def offered(table: Table, seat: int, kind: OfferKind) -> Message:
    to_lose = table.game.hand is not None and table.game.hand.tricks.is_misere
    return m.news.offered(name=table.name_at(seat), kind=kind, to_lose=to_lose)


def _of_seat(event: u.SeatEvent, before: Table, change: e.Change, after: Table) -> Message | None:
    name, number = event.name, event.seat
    match event.type:
        case "seated" if isinstance(change, e.Dealt):
            return m.news.seat_given(name=name, holder=before.name_at(number))
        # A swap or a draw has said it already.
        case "seated" if not (isinstance(change, e.Drawn) or getattr(change, "by_host", False)):
            return m.news.seated(name=name, seat=after.compass_at(number))
        case "left" | "removed":
            went = m.news.removed(name=name, by=event.by, ban=event.ban)
            bot = m.news.bot_takes_seat(name=after.name_at(number)) if after.stage == "playing" else None
            return sentences(m.news.left(name=name) if event.type == "left" else went, bot)
        case "away" | "returned" if not after.kind.minds_absence:
            return None
        case "away":
            return m.news.away(name=name, keeps=after.started or not after.kind.unseats_the_slow)
        case "stand_in":
            return _why_stand_in(event, change)
        case "rematch":
            return m.news.rematch(name=name, new_partners=event.new_partners)
        case "seat_given" if isinstance(change, e.Transferred):  # The same person, who has signed in.
            return m.news.signed_in(guest=before.name_at(number), name=name)
        case "seat_asked" | "seat_given" | "seat_refused" | "seat_promised":
            return Message(f"news.{event.type}", name=name, holder=before.name_at(number))
        case "ready" | "returned" | "back" | "paused" | "resumed" | "went_on":
            return Message(f"news.{event.type}", name=name)
    return None


def _why_stand_in(event: u.SeatEvent, change: e.Change) -> Message:
    if isinstance(change, e.Dealt):
        return m.news.stand_in_late(name=event.name)
    if isinstance(change, e.Directed):
        return m.news.stand_in_out(name=event.name)
    if event.by is None:
        return m.news.stand_in_slow(name=event.name)
    if event.by == event.name:
        return m.news.stand_in_asked(name=event.name)
    return m.news.stand_in_called(by=event.by, name=event.name)


def _sides(table: Table) -> Message:
    def name(number: int) -> Text:
        return table.name_at(number) if table.seats[number] else m.name.empty_seat()

    sides = (joined(map(name, seats)) for seats in table.settings.rules.sides)
    return joined(sides, "list.against", "list.against")
