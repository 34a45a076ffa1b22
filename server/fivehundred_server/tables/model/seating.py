"""Decisions on who sits where."""

from collections.abc import Iterator, Sequence

from fivehundred.seats import SEAT_NAMES

from ...protocol.refusals import Forbidden, SeatTaken
from ...protocol.terms import Level
from ...protocol.users import Person
from . import changes as e
from . import guards
from .absence import come_back
from .apply import next_host
from .table import Table

HOUSE_BOTS = [
    Person(f"bot:{name.lower()}", name, bot=True) for name in ("Magpie", "Galah", "Wren", "Rosella")
]


def is_house_bot(user: str) -> bool:
    return any(bot.id == user for bot in HOUSE_BOTS)


def watch(table: Table, user: Person) -> e.Change | None:
    if not table.may_watch(user.id):
        raise Forbidden("The host has closed this table to spectators.")
    return None if table.seat_of(user.id) is None else _resume(table, user)


def join(table: Table, user: Person, wanted: int | None, ready: bool = False) -> e.Change | None:
    if table.seat_of(user.id) is not None:
        return _resume(table, user)
    if any(seat and seat.successor and seat.successor.id == user.id for seat in table.seats):
        return None
    guards.not_over(table)
    if user.id in table.removed:
        raise Forbidden("The host has removed you from this table.")
    free = table.free_seats
    if not free:
        raise SeatTaken("Every seat at this table is taken.")
    if wanted is None:
        former = [number for number, person in table.holders if person.id == user.id and number in free]
        wanted = (former or free)[0]
    if wanted not in free:
        raise _taken(wanted)
    if not table.started:
        if table.settings.rated and not user.can_be_rated:
            raise Forbidden("This game is rated, so it is for people with an account. Sign in, or watch.")
        return e.Seated(wanted, user, ready)
    guards.never_sat_elsewhere(table, user, wanted)
    return e.SeatPromised(wanted, user)


def leave(table: Table, user: Person) -> e.Change | None:
    seated = table.seat_of(user.id) is not None
    if table.over or not (seated or table.is_host(user.id) or table.seat_awaited_by(user.id) is not None):
        return None
    host = next_host(table, user.id) if table.is_host(user.id) else table.host
    return e.Left(user.id, host, next(_spare_bots(table)) if seated and table.started else None)


def ready(table: Table, user: Person, entropy: str | None) -> e.Change | None:
    number = guards.own_seat(table, user)
    if table.at(number).ready:
        return None
    guards.not_started(table)
    return e.Readied(number, entropy)


def change_seat(table: Table, user: Person, to: int) -> e.Change | None:
    number = guards.own_seat(table, user)
    if number == to:
        return None
    guards.not_started(table)
    if to in table.people:
        raise _taken(to)
    return e.SeatChanged(number, to)


def add_bot(table: Table, user: Person, number: int, level: Level) -> e.Change | None:
    _host_or_player(table, user)
    if seat := table.seats[number]:
        if seat.level == level:
            return None
        raise _taken(number)
    return _seat_bots(table, [number], level)


def fill(table: Table, user: Person, level: Level) -> e.Change | None:
    _host_or_player(table, user)
    empty = [number for number, seat in enumerate(table.seats) if seat is None]
    return _seat_bots(table, empty, level) if empty else None


def remove(table: Table, user: Person, number: int) -> e.Change | None:
    _host_or_player(table, user)
    seat = table.seats[number]
    if seat is None:
        return None
    # Strangers cannot phone a host who has wandered off, so they may free the seat themselves.
    if not table.is_host(user.id) and (seat.present or table.settings.private):
        raise Forbidden("Only the host can remove a player or a bot.")
    guards.not_started(table)
    return leave(table, user) if seat.person.id == user.id else e.Removed(number)


def _resume(table: Table, user: Person) -> e.Change | None:
    number = guards.own_seat(table, user)
    if table.at(number).person != user and not table.over:
        return e.Renamed(number, user)
    return come_back(table, user)


def _seat_bots(table: Table, numbers: Sequence[int], level: Level) -> e.Change:
    guards.not_started(table)
    if table.settings.rated:
        raise Forbidden("A rated game is for four people. To play with bots, make the table unrated.")
    return e.BotsSeated(tuple(zip(numbers, _spare_bots(table), strict=False)), level)


def _spare_bots(table: Table) -> Iterator[Person]:
    return (bot for bot in HOUSE_BOTS if table.seat_of(bot.id) is None)


def _host_or_player(table: Table, user: Person) -> None:
    if not table.is_host(user.id) and table.seat_of(user.id) is None:
        raise Forbidden("Only the host or a seated player can do that.")


def _taken(number: int) -> SeatTaken:
    return SeatTaken(f"The {SEAT_NAMES[number]} seat is taken.")
