"""Decisions on people who are away, and on their return."""

from collections.abc import Collection, Mapping

from fivehundred_words import m

from ...clock import MINUTE, SECOND
from ...protocol import commands as c
from ...protocol.refusals import Forbidden
from ...protocol.terms import Absence
from ...protocol.users import Person
from .. import entries as e
from . import guards
from .deadlines import SILENCE, awaited
from .decisions import decides
from .house_bots import is_house_bot
from .table import Table

# A client learns that its server has frozen only when a ping fails to come.
TIME_TO_NOTICE = 25 * SECOND


@decides(c.Back, stages=["waiting", "playing"])
def come_back(table: Table, caller: Person, _: object = None) -> e.Change | None:
    number = guards.own_seat(table, caller)
    seat = table.at(number)
    if not table.over and seat.stand_in and (seat.present or seat.stand_in_asked):
        return e.StandInChanged(number, False)
    return arrive(table, caller)


def arrive(table: Table, caller: Person) -> e.Change | None:
    number = guards.own_seat(table, caller)
    return None if table.at(number).present or table.over else e.PresenceChanged(number, True)


def arrival(table: Table, here: Collection[str]) -> e.Change | None:
    """Someone who is connected to this process, and whom the table has as away."""
    if table.over:
        return None
    for number, seat in enumerate(table.seats):
        if seat and not seat.present and seat.person.id in here:
            return e.PresenceChanged(number, True)
    return e.AudienceChanged(True) if here and table.bots_only and not table.watched else None


def departure(table: Table, gone: Mapping[str, bool], anyone_left: bool, now: int) -> e.Change | None:
    """Someone who has gone. Any process may say so: if it is wrong, theirs will correct it at once.

    `gone` says of each whether it was their server that failed them.
    """
    if table.over:
        return None
    for number, seat in table.people.items():
        if seat.present and seat.person.id in gone:
            is_excused = gone[seat.person.id] and table.kind.minds_absence
            return e.PresenceChanged(number, False, now + TIME_TO_NOTICE if is_excused else 0)
    return e.AudienceChanged(False) if table.watched and not anyone_left else None


def give_up_on(table: Table) -> e.Change | None:
    """End a game with bots that its one person has walked away from, and not paused."""
    is_own = table.kind.leaving == "frees" and len(table.members) == len(table.people) == 1
    is_left = table.stage == "playing" and not (table.attended or table.paused)
    return e.Abandoned() if is_own and is_left else None


def affects_presence(table: Table, gone: Collection[str], anyone_here: bool) -> bool:
    """Whether the going of these users could be a `departure`."""
    is_seated = any(table.seat_of(user) is not None for user in gone)
    return not table.over and (is_seated or not anyone_here)


@decides(c.StandIn, stages=["playing"])
def stand_in(table: Table, caller: Person, command: c.StandIn) -> e.Change | None:
    guards.host_or_player(table, caller)
    asker, number = table.seat_of(caller.id), command.seat
    guards.under_way(table)
    seat = table.at(number)
    if seat.played_by_bot:
        return None
    if number != asker and not table.kind.minds_absence:
        raise Forbidden(m.refusal.stand_in_when_slow())
    if seat.present and number != asker and not (table.stalled and number in awaited(table)):
        raise Forbidden(m.refusal.is_here(name=seat.person.name, minutes=SILENCE // MINUTE))
    return e.StandInChanged(number, True, table.host if asker is None else table.at(asker).person)


@decides(c.Pause, c.Resume, stages=["playing"])
def pause(table: Table, caller: Person, command: c.Pause | c.Resume) -> e.Change | None:
    guards.host_or_player(table, caller)
    number, paused = table.seat_of(caller.id), isinstance(command, c.Pause)
    if not table.settings.private:
        raise Forbidden(m.refusal.pause_needs_private())
    guards.under_way(table)
    return None if table.paused == paused else e.PauseChanged(number, paused)


def leaver(table: Table) -> int | None:
    """The seat to blame for spoiling a rated game: the first to go, of those who have not come back.

    Others can hand a seat to a stand-in the moment that its connection drops. So a stand-in counts only
    once it has sat there for a while, and never saves the side that concedes.
    """
    end = table.finished_at or table.changed_at
    for number in table.deserted:
        since = table.at(number).stand_in_since
        conceded_to = table.game.outcome == "conceded" and table.game.winner == table.side_of(number)
        if table.has_changed_hands(number) or (
            since is not None and end - since >= SILENCE and not conceded_to
        ):
            return number
    return None


def absences(table: Table) -> dict[str, Absence]:
    """The people who did not see a finished game through: they left it, or made no move of their own."""
    if not table.started:
        return {seat.person.id: "missed" for seat in table.people.values() if not seat.has_come}
    moves, blamed, found = movers(table), leaver(table), dict[str, Absence]()
    for number, person in table.holders:
        seat, has_moved = table.at(number), (number, person.id) in moves
        if is_house_bot(person.id):
            continue
        # A tournament's standings say that whoever went before any move missed the round.
        went: Absence = "missed" if table.fixture and not has_moved else "left"
        if seat.person.id != person.id or number == blamed:
            found[person.id] = went
        elif seat.stand_in and not table.settings.rated and (seat.stand_in_asked or has_moved):
            end = table.finished_at or table.changed_at
            if seat.stand_in_asked or end - (seat.stand_in_since or end) >= SILENCE:
                found[person.id] = went
        elif not has_moved and (seat.stand_in or (number, "bot") in moves):
            found[person.id] = "missed"
    return found


def movers(table: Table) -> set[tuple[int, str]]:
    """Each seat of a finished game, with each who moved for it: a user's id, or "bot" for a stand-in."""
    made = {(seat, by) for line in table.game.sheet for seat, _, by in line.hand.moves}
    return {(seat, by or table.holders[seat][1].id) for seat, by in made}
