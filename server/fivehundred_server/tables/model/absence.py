"""Decisions on people who are away, and on their return."""

from collections.abc import Container, Mapping

from ...clock import MINUTE, SECOND
from ...protocol import commands as c
from ...protocol.refusals import Forbidden, SeatTaken, Stale
from ...protocol.users import Person
from . import changes as e
from . import guards
from .deadlines import yet_to_go_on
from .table import Table

# A phone that rings leaves its owner connected, so a long silence is an absence too.
SILENCE = 2 * MINUTE
# A client learns that its server has frozen only when a ping fails to come.
TIME_TO_NOTICE = 25 * SECOND


def come_back(table: Table, user: Person) -> e.Change | None:
    number = guards.own_seat(table, user)
    seat = table.at(number)
    if table.over:
        return None
    if not seat.present:
        return e.PresenceChanged(number, True)
    return e.StandInChanged(number, False) if seat.stand_in else None


def arrival(table: Table, here: Container[str], anyone_here: bool) -> e.Change | None:
    """Only a process that has someone's connection says that they are present."""
    if table.over:
        return None
    for number, seat in enumerate(table.seats):
        if seat and not seat.present and seat.person.id in here:
            return e.PresenceChanged(number, True)
    return e.AudienceChanged(True) if anyone_here and table.bots_only and not table.watched else None


def departure(table: Table, gone: Mapping[str, bool], anyone_left: bool, now: int) -> e.Change | None:
    """Any process may say that someone has gone. If it is wrong, theirs will say so at once.

    `gone` says of each whether it was their server that failed them.
    """
    if table.over:
        return None
    for number, seat in table.people.items():
        if seat.present and seat.person.id in gone:
            return e.PresenceChanged(number, False, now + TIME_TO_NOTICE if gone[seat.person.id] else 0)
    return e.AudienceChanged(False) if table.watched and not anyone_left else None


def stand_in(table: Table, user: Person, number: int, now: int) -> e.Change | None:
    asker = guards.own_seat(table, user)
    guards.under_way(table)
    seat = table.at(number)
    if seat.played_by_bot:
        return None
    awaited = number == table.game.to_act or number in yet_to_go_on(table)
    silent = awaited and not table.paused and now - table.clock_from >= SILENCE
    if seat.present and number != asker and not silent:
        raise Forbidden(
            f"{seat.person.name} is here. A bot can stand in for someone who is away, "
            f"or who has kept the table waiting for {SILENCE // MINUTE} minutes."
        )
    return e.StandInChanged(number, True)


def pause(table: Table, user: Person, paused: bool) -> e.Change | None:
    number = guards.own_seat(table, user)
    if not table.settings.private:
        raise Forbidden("Only a private table can be paused.")
    guards.under_way(table)
    return None if table.paused == paused else e.PauseChanged(number, paused)


def ask_seat(table: Table, user: Person, number: int) -> e.Change | None:
    if not table.settings.private:
        raise Forbidden("A seat can be asked for only at a private table.")
    if table.settings.rated:
        raise Forbidden("A seat in a rated game cannot change hands. If it is yours, sign in.")
    own = table.seat_of(user.id)
    own = table.seat_awaited_by(user.id) if own is None else own
    if own == number:
        return None
    if own is not None:
        raise Forbidden("You already have a seat here, or have asked for one.")
    guards.not_over(table)
    if user.id in table.removed:
        raise Forbidden("The host has removed you from this table.")
    guards.never_sat_elsewhere(table, user, number)
    seat = table.seats[number]
    if seat is None:
        raise Forbidden("That seat is empty, so there is no need to ask: join the table.")
    if seat.successor or (seat.present and not seat.open):
        raise SeatTaken("That seat is in use. You can ask for one whose player is away.")
    return e.SeatAsked(number, user)


def answer_seat(table: Table, user: Person, command: c.AnswerSeat) -> e.Change | None:
    host_is_playing = any(seat.present and table.is_host(seat.person.id) for seat in table.people.values())
    if not table.is_host(user.id) and (host_is_playing or table.seat_of(user.id) is None):
        raise Forbidden("Only the host can give a seat to someone.")
    seat = table.seats[command.seat]
    if seat and seat.asked_by and seat.asked_by.id == command.user:
        guards.not_over(table)
        return e.SeatAnswered(command.seat, command.accept)
    given = command.seat in (table.seat_of(command.user), table.seat_awaited_by(command.user))
    if given == command.accept:
        return None
    raise Stale("That request for the seat no longer stands.")
