"""Whom a table is waiting for, and what each player who is not there has yet to be told."""

from typing import Literal, NamedTuple

from .. import entries as e
from .deadlines import forced_card, offer_lapses_at, turn_deadline, yet_to_go_on
from .table import Table

About = Literal["ready", "turn", "reminder", "offer", "stand_in", "over", "nothing"]


class Owed(NamedTuple):
    """A notice. Every process works out the same one from the same table."""

    seat: int
    user: str
    about: About
    occasion: str  # Which turn, or offer, or whatever else it is about.
    of_restore: bool


def waiting_for(table: Table) -> tuple[int, ...]:
    """The seats whose people are to say that they are ready, to move, to go on or to answer."""
    if table.over or table.paused:
        return ()
    people = table.people
    if not table.started:
        is_asked = None not in table.seats and any(seat.ready for seat in people.values())
        return tuple(number for number, seat in people.items() if is_asked and not seat.ready)
    found, offer = set(yet_to_go_on(table)), table.offer
    if offer:
        found.update(offer.waiting_for)
    if table.game.to_act is not None and not (offer and offer.stops_clock) and not forced_card(table):
        found.add(table.game.to_act)
    return tuple(number for number in sorted(found) if not table.at(number).played_by_bot)


def users_awaited(table: Table) -> set[str]:
    return {table.at(number).person.id for number in waiting_for(table)}


def wait_ends_at(table: Table, number: int | None) -> int | None:
    """When the table stops waiting for this seat, or else for whoever it is waiting for."""
    offer = table.offer
    if offer and (offer.stops_clock or (number in offer.waiting_for and number != table.game.to_act)):
        return offer_lapses_at(table, offer)
    return turn_deadline(table)


def owed(table: Table) -> list[Owed]:
    """A player who is at the table is owed nothing, unless they go while it still waits for them."""
    if not table.kind.notifies:
        return []
    found, awaited = [], waiting_for(table)
    for number, seat in table.people.items():
        if not (seat.present or seat.person.bot):
            about, which = _latest(table, number, number in awaited)
            occasion = f"{about}:{which}"
            if seat.missed_restore or (about != "nothing" and occasion != seat.told):
                found.append(Owed(number, seat.person.id, about, occasion, seat.missed_restore))
    return found


def told(table: Table, notice: Owed) -> e.Change | None:
    return e.Told(notice.seat, notice.occasion) if notice in owed(table) else None


def _latest(table: Table, number: int, is_awaited: bool) -> tuple[About, int]:
    seat = table.at(number)
    if table.over:
        return "over" if table.started else "nothing", 0
    if seat.stand_in_since is not None and not seat.stand_in_asked:
        return "stand_in", seat.stand_in_since
    if not is_awaited:
        return "nothing", 0
    if not table.started:
        return "ready", seat.since
    if table.offer and number in table.offer.waiting_for:
        return "offer", table.offer.id
    return "reminder" if table.reminded_on == table.turn else "turn", table.turn
