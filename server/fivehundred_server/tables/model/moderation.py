"""Decisions on removing someone from a table, and on letting them back."""

from typing import NamedTuple

from fivehundred_words import m

from ...protocol import commands as c
from ...protocol.refusals import Forbidden, Stale
from ...protocol.users import Person
from .. import entries as e
from . import guards
from .decisions import decides
from .seating import leave, spare_bots
from .table import Table


class Spectator(NamedTuple):
    """Spectators are not in a table's state, so the runtime says what it knows of the one named."""

    person: Person
    connected: bool


@decides(c.Remove)
def remove(
    table: Table, caller: Person, command: c.Remove, spectator: Spectator | None = None
) -> e.Change | None:
    guards.host_or_player(table, caller)
    if (number := command.seat) is None:
        return _remove_spectator(table, caller, command, spectator)
    seat = table.seats[number]
    if seat is None or command.user not in (None, seat.person.id):
        return None
    if not table.is_host(caller.id):
        # Strangers cannot phone a host who has wandered off, and nor can friends one who is long gone.
        awaits_host = table.settings.private and table.host_seat is not None and not table.stalled
        if not table.is_away(seat) or command.ban or awaits_host:
            raise Forbidden(m.refusal.not_host(deed="remove"))
        guards.not_started(table)
        guards.host_not_just_away(table, caller, seat)
    guards.not_over(table)
    if seat.person.id == caller.id:
        guards.not_started(table)
        return leave(table, caller)
    if table.started and seat.level:
        raise Forbidden(m.refusal.bot_plays_on())
    if table.started and table.settings.rated:
        raise Forbidden(m.refusal.no_removal_when_rated())
    ban = seat.level is None and (seat.present if command.ban is None else command.ban)
    bot = next(spare_bots(table)) if table.started else None
    return e.Removed(number, ban, table.name_of(caller.id), bot)


@decides(c.Readmit)
def readmit(table: Table, caller: Person, command: c.Readmit) -> e.Change | None:
    guards.host(table, caller, "readmit")
    return e.Readmitted(command.user) if table.is_banned(command.user) else None


def close(table: Table) -> e.Change | None:
    return None if table.over else e.Abandoned(by_operator=True)


def _remove_spectator(
    table: Table, caller: Person, command: c.Remove, spectator: Spectator | None
) -> e.Change | None:
    guards.host(table, caller, "remove_spectator")
    if spectator is None or spectator.person.id == caller.id or table.is_banned(spectator.person.id):
        return None
    user, ban = spectator.person.id, command.ban is not False
    if table.seat_of(user) is not None:
        raise Stale(m.refusal.has_a_seat(name=spectator.person.name))
    if table.started and table.settings.rated and any(person.id == user for _, person in table.holders):
        raise Forbidden(m.refusal.no_removal_when_rated())  # They may yet come back to their seat.
    is_here = spectator.connected or table.seat_awaited_by(user) is not None
    return e.SpectatorRemoved(spectator.person, ban) if ban or is_here else None
