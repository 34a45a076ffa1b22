"""A group's tables: finding a member their seat, and keeping the tables in step with the group."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from fivehundred_words import m

from ..clock import HOUR
from ..logs.broadcast import Viewer
from ..protocol import commands as c
from ..protocol import limits
from ..protocol.groups import Sit
from ..protocol.refusals import UNREADABLE, BadRequest, Forbidden, NotFound, SeatTaken, UnknownTable
from ..protocol.users import Person
from ..quotas import Quotas
from ..tables import entries as e
from ..tables.model import creation, seating, settings
from ..tables.model.table import Table
from ..tables.runtime.matchmaking import Matchmaker
from ..tables.runtime.room import listed_under
from ..tables.runtime.tables import Tables
from .model import Group

# After so long, a game or a seat was left over from another day, and is not what anyone has come for.
_GAME_LEFT_OVER, _SEAT_LEFT_OVER = 12 * HOUR, 2 * HOUR


class Seating:
    def __init__(self, tables: Tables, matchmaker: Matchmaker, quotas: Quotas) -> None:
        self._tables, self._matchmaker, self._quotas = tables, matchmaker, quotas
        self._store, self._clock = tables.rooms.runtime.store, tables.rooms.runtime.clock

    async def tables_of(self, group: Group) -> list[Table]:
        """Its unfinished tables, the oldest first."""
        return list(filter(group.has, await self._begun_by(group)))

    async def group_of(self, table_id: str) -> str | None:
        with suppress(UnknownTable, *UNREADABLE):
            return (await self._tables.load(table_id)).group
        return None

    async def sit(self, viewer: Viewer, group: Group, command: Sit) -> tuple[str, int | None]:
        caller, wanted = viewer.caller, settings.with_choices(group.settings, c.Choices(slow=command.slow))
        everything = await self.tables_of(group)
        tables = [t for t in everything if t.settings.slow == wanted.slow]
        tables = [t for t in tables if not (t.started and command.another)]
        own = own_table(tables, caller.id, self._clock())
        waiting = sorted((t for t in tables if not t.started), key=lambda table: -len(present_at(table)))
        for table in [own, *waiting] if own else waiting:
            with suppress(SeatTaken, Forbidden, NotFound):
                return table.id, await self._sit_at(viewer, table.id, back=table is own)
        self._quotas.at_most(limits.TABLES_OF_A_GROUP, len(everything) + 1, m.quota.group_tables)
        created = creation.for_group(caller, wanted, group.id)
        sit = partial(self._sit_at, viewer)
        return await self._matchmaker.at_a_shared_table(caller, (group.id, wanted), created, sit)

    async def follow(self, group: Group, command: c.Choices) -> None:
        """Pass the owner's choices on to the tables that can take them. A table keeps its kind and name."""

        def decide(table: Table) -> e.Change | None:
            is_alike = table.settings.slow == group.settings.slow
            taken = set(settings.changeable(table) if is_alike else ["call_link"]) - {"name", "slow"}
            return settings.reconfigured(table, c.Choices(**command.given(taken)))

        for table in await self.tables_of(group):
            with suppress(BadRequest, Forbidden):  # Such as rules for fewer than are sitting there.
                await self._run(table, decide)

    async def release(self, group: Group, person: Person) -> None:
        """Someone who leaves the group keeps only the games that they have begun."""
        for table in await self._begun_by(group):
            await self._run(table, lambda now: None if now.started else seating.leave(now, person))

    async def put_out(self, group: Group, person: Person, by: Person) -> None:
        """Or their seat, or a table's link, would still let them into the group's games and its call."""
        for table in await self._begun_by(group):
            # An owner must not be able to spoil someone's rating.
            if not (table.started and table.settings.rated and table.seat_of(person.id) is not None):
                await self._run(table, lambda now: _unseated(now, person, by))
                await self._run(table, lambda now: _banned(now, person))

    async def readmit(self, group: Group, user: str) -> None:
        for table in await self._begun_by(group):
            await self._run(table, lambda now: e.Readmitted(user) if now.is_banned(user) else None)

    async def _sit_at(self, viewer: Viewer, table_id: str, back: bool = False) -> int | None:
        """`back` is for a game that they are known to be in."""

        def sit(table: Table, caller: Person, join: c.Join) -> e.Change | None:
            if table.over or (table.started and not (back and table.seat_of(caller.id) is not None)):
                raise SeatTaken(m.refusal.no_longer_open())
            return seating.join(table, caller, join)

        room, caller = self._tables.rooms[table_id], viewer.caller
        for _ in (await room.load()).people:
            await room.run_if(_left_over_seat, caller.id, self._clock())
        return await self._tables.enter(viewer, c.Join(table=table_id), sit)

    async def _begun_by(self, group: Group) -> list[Table]:
        found = []
        for table_id in await self._store.logs_of(listed_under(group.id)):
            with suppress(UnknownTable, *UNREADABLE):
                found.append(await self._tables.load(table_id))
        return sorted((t for t in found if not t.over), key=lambda table: (table.created_at, table.id))

    async def _run(self, table: Table, decide: Callable[[Table], e.Change | None]) -> None:
        with suppress(UnknownTable, *UNREADABLE):
            await self._tables.rooms[table.id].run(lambda now: None if now.over else decide(now))


def present_at(table: Table) -> set[str]:
    return {seat.person.id for seat in table.people.values() if seat.present}


def own_table(tables: Sequence[Table], user: str, now: int) -> Table | None:
    """The table of theirs that someone who sits down would expect, among tables of one kind."""
    theirs = [table for table in reversed(tables) if table.seat_of(user) is not None]
    is_anyone_waiting = any(present_at(table) for table in tables if not table.started)

    def is_current(game: Table) -> bool:
        is_recent = game.paused or now - game.changed_at < _GAME_LEFT_OVER
        return game.settings.slow or bool(present_at(game)) or (is_recent and not is_anyone_waiting)

    waiting = (table for table in theirs if not table.started)
    return next(waiting, None) or next(filter(is_current, theirs), None)


def _left_over_seat(table: Table, comer: str, now: int) -> e.Change | None:
    """Whoever sat down on Tuesday must not hold up Sunday's game."""
    for number, seat in () if table.stage != "waiting" or table.settings.slow else table.people.items():
        if seat.person.id != comer and seat.away_since and now - seat.away_since >= _SEAT_LEFT_OVER:
            return e.Removed(number, ban=False)
    return None


def _unseated(table: Table, person: Person, by: Person) -> e.Change | None:
    if (number := table.seat_of(person.id)) is None:
        return seating.leave(table, person)
    return e.Removed(number, True, by.name, next(seating.spare_bots(table)) if table.started else None)


def _banned(table: Table, person: Person) -> e.Change | None:
    is_done = table.is_banned(person.id) or table.seat_of(person.id) is not None
    return None if is_done else e.SpectatorRemoved(person, ban=True)
