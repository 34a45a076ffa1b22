"""The tournaments that this process has in memory, and the pass that does whatever one is owed.

A pass makes the tables that do not exist, gives them any new orders, takes in their results, and files what
is over. Each step is safe to repeat, so a crash leaves only work that any process's next pass finishes.
"""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from ...clock import HOUR, MINUTE, Clock
from ...protocol.ids import is_tournament_id
from ...protocol.refusals import (
    DamagedTable,
    DamagedTournament,
    NewerFormat,
    Unavailable,
    UnknownTable,
    UnknownTournament,
)
from ...store.interface import Store
from ...tables.model.fixtures import follow
from ...tables.model.table import Fixture, Table
from ...tables.runtime.lease import Lease
from ...tables.runtime.rooms import Rooms as TableRooms
from ...tasks import Tasks
from .. import entries as e
from ..archive import TournamentArchive
from ..model import decisions
from ..model.fixtures import fixture_for, progress_of, table_for
from ..model.tournament import Match, Tournament
from .room import Room

_KEPT_UNUSED, _MOST_UNWATCHED = MINUTE, 200
_TABLES_AT_ONCE, _MOST_STEPS = 64, 10


class Rooms:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        lease: Lease,
        tasks: Tasks,
        tables: TableRooms,
        archive: TournamentArchive,
    ) -> None:
        self._store, self._clock, self._tasks = store, clock, tasks
        self._lease, self._tables, self._archive = lease, tables, archive
        self._rooms: dict[str, Room] = {}
        tables.on_progress = self._on_progress

    def get(self, tournament_id: str) -> Room:
        if not is_tournament_id(tournament_id):
            raise UnknownTournament
        if tournament_id not in self._rooms:
            self._rooms[tournament_id] = Room(tournament_id, self._store, self._clock)
            self._store.listen(tournament_id)
        room = self._rooms[tournament_id]
        room.used_at = self._clock()
        return room

    def changed_elsewhere(self, tournament_id: str) -> None:
        if (room := self._rooms.get(tournament_id)) and room.watchers:
            self._tasks.start(self._refresh(room))

    def ask_for_pass(self, room: Room) -> None:
        if not room.work_asked:
            room.work_asked = True
            self._tasks.start(self._asked_pass(room))

    async def overdue(self, tournament_id: str) -> None:
        room = self.get(tournament_id)
        try:
            if not room.working.locked():
                await self.work(room)
        except DamagedTournament:
            await self._store.set_aside(tournament_id, self._clock() + HOUR)

    async def work(self, room: Room) -> None:
        async with room.working:
            room.work_asked = False
            await room.refresh()
            for _ in range(_MOST_STEPS):
                if not await self._step(room):
                    return
        self.ask_for_pass(room)

    async def upkeep(self) -> None:
        """Catch up where a notice was lost, and let go of those that nobody uses."""
        idle = [r for r in self._rooms.values() if not (r.watchers or r.work_asked or r.working.locked())]
        idle.sort(key=lambda room: -room.used_at)
        for place, room in enumerate(idle):
            if room.loaded is None or place >= _MOST_UNWATCHED or room.used_at < self._clock() - _KEPT_UNUSED:
                self._forget(room)
        watched = [room for room in self._rooms.values() if room.watchers and room.loaded]
        for room, head in zip(watched, await self._store.heads([room.id for room in watched]), strict=True):
            if room.loaded and room.loaded.head != head:
                await self._refresh(room)

    def close(self) -> None:
        for room in self._rooms.values():
            room.watchers.close()

    def _forget(self, room: Room) -> None:
        del self._rooms[room.id]
        self._store.stop_listening(room.id)

    async def _refresh(self, room: Room) -> None:
        with suppress(Unavailable, DamagedTournament):
            await room.refresh()

    async def _asked_pass(self, room: Room) -> None:
        # What is owed is stored with a deadline, so after a failure the sweep brings it back.
        with suppress(Unavailable, DamagedTournament):
            await self.work(room)

    def _on_progress(self, table: Table) -> None:
        assert table.fixture is not None
        room = self.get(table.fixture.tournament)
        room.reports[table.id] = progress_of(table)
        self.ask_for_pass(room)

    async def _step(self, room: Room) -> bool:
        """Do the first thing that is owed. False if there was nothing."""
        reports, room.reports = list(room.reports.values()), {}
        if room.loaded is None or room.loaded.closed:
            await asyncio.gather(*(self._release(each.table) for each in reports if each.over))
            return False
        if reports:
            await room.run(lambda t, _: decisions.reported(t, reports))
        if decisions.rewind(room.state, self._clock()):
            await room.run(decisions.rewind)
        t = room.state
        # A table that reports a result twice has missed the news that it was counted.
        owed = {*t.unsynced, *(each.table for each in reports if each.over)}
        if matches := [match for table in owed if (match := t.match(table))]:
            for start in range(0, len(matches), _TABLES_AT_ONCE):
                await asyncio.gather(
                    *(self._direct(room, t, m) for m in matches[start : start + _TABLES_AT_ONCE])
                )
            await room.run(
                lambda now, _: e.Synced(t.seq) if any(s <= t.seq for s in now.unsynced.values()) else None
            )
        elif min(t.next_round_at or t.expires_at, t.expires_at) <= self._clock():
            await room.run(lambda state, now: decisions.on_deadline(state, now, self._lease.last_outage))
        # Last, so that a round starts on time while the archive is down.
        if room.loaded is t and t.unfiled and not t.unsynced:
            await self._archive.file(t, await self._store.read(t.id, 0))
            await room.run(lambda now, _: e.Filed(t.seq) if 0 < now.unfiled <= t.seq else None)
        return room.loaded is not t or bool(room.reports)

    async def _direct(self, room: Room, t: Tournament, match: Match) -> None:
        fixture = fixture_for(t, match)
        try:
            async with self._tables.hold(match.table) as table:
                if not (match.over or t.rounds[match.round - 1].made):
                    await table.create(table_for(t, match))
                await table.run(lambda state, _: follow(state, fixture))
        except (UnknownTable, DamagedTable):
            # It can never finish, so it counts as it last stood.
            if not match.over:
                room.reports[match.table] = e.Progress(match.table, match.hands, match.started, True, True)

    async def _release(self, table_id: str) -> None:
        """Let a table go to the archive, when there is no tournament left to count it."""

        def released(fixture: Fixture) -> Fixture:
            return replace(fixture, version=fixture.version + 1, counted=True, sealed=False)

        with suppress(UnknownTable, DamagedTable, NewerFormat):
            async with self._tables.hold(table_id) as table:
                await table.run(
                    lambda state, _: follow(state, released(state.fixture)) if state.fixture else None
                )
