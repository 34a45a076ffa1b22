"""One tournament in this process: its log, its watchers, and the work of keeping its tables in step.

That work makes the tables or pads that do not exist, gives them any new orders, takes in their results, and
files what is over. Each step is safe to repeat, so a crash leaves only what any process will finish.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ...clock import SECOND
from ...logs.log import Log
from ...logs.runtime import Logs
from ...pads import decisions as pad_decisions
from ...pads.entries import Closed as PadClosed
from ...pads.log import PadLogs
from ...pads.model import Pad
from ...protocol.ids import is_tournament_id
from ...protocol.refusals import UNREADABLE, Damaged, DamagedTable, Unknown, UnknownTable, UnknownTournament
from ...store.interface import Commit, Index
from ...tables.entries import Change as TableChange
from ...tables.model.fixtures import follow
from ...tables.model.table import Table
from ...tables.runtime.room import Rooms
from .. import entries as e
from .. import views
from ..archive import CODEC, TournamentArchive
from ..model import decisions
from ..model.apply import apply
from ..model.fixtures import fixture_for, pad_for, progress_of, progress_on, table_for
from ..model.tournament import Match, Tournament
from .round_notices import RoundNotices
from .watchers import Watchers

# The store lists a user's tables under their id. Under these names it lists tournaments.
PUBLIC = "tournaments:public"
_TABLES_AT_ONCE, _MOST_STEPS = 64, 10


def listed_under(user: str) -> str:
    return f"tournaments:of:{user}"


def invited_under(user: str) -> str:
    return f"tournaments:for:{user}"


def lists_of(t: Tournament | None) -> set[str]:
    if t is None:
        return set()
    while_open = {*map(invited_under, t.invited), *[PUBLIC] * (not t.settings.private)}
    offered = set() if t.closed else set(map(invited_under, t.offers))
    return set(map(listed_under, t.members)) | offered | (set() if t.over else while_open)


class Night(Log[Tournament, e.Change]):
    codec, is_id, unknown = CODEC, staticmethod(is_tournament_id), UnknownTournament
    writers_head_start, minds_outages = SECOND, True

    def __init__(
        self,
        tournament_id: str,
        logs: Logs["Night"],
        rooms: Rooms,
        pads: PadLogs,
        archive: TournamentArchive,
        notices: RoundNotices,
    ) -> None:
        super().__init__(tournament_id, logs)
        self._rooms, self._pads, self._archive = rooms, pads, archive
        self._notices, self._announced = notices, 0  # The entry that began the last round that we told of.
        self.watchers = Watchers(self._clock)
        self._reports: dict[str, e.Progress] = {}

    def deadline_of(self, t: Tournament) -> int | None:
        return t.deadline

    def commit_of(
        self, before: Tournament | None, change: e.Change, entry_id: str, now: int
    ) -> tuple[e.Change, Tournament, Commit]:
        after = apply(self.id, before, entry_id, change, now)
        were, are = lists_of(before), lists_of(after)
        row = views.listing(after) if PUBLIC in are else b"" if PUBLIC in were else None
        return (
            change,
            after,
            self.commit(before, change, after, Index(row, are - were, were - are, after.closed)),
        )

    def advanced(self, before: Tournament | None, change: e.Change | None, after: Tournament) -> None:
        self.watchers.show(after)

    def is_wanted(self) -> bool:
        return bool(self.watchers or self._reports)

    def kept_changed(self) -> None:
        if not self.kept:
            self.watchers.close()

    def report(self, table: Table) -> None:
        self._reports[table.id] = progress_of(table)
        self.wake()

    async def take(self, pad: Pad, table: str) -> None:
        """Store what a pad says. It tells us again until this has returned, so no crash loses a result."""
        with suppress(Unknown, Damaged):
            await self.run(decisions.reported, [progress_on(pad, table)])
            if self.state.unsynced or self.state.unfiled:
                self.wake()

    async def work(self) -> None:
        self.mark_stale()
        try:
            with suppress(UnknownTournament):
                await self.refresh_if_stale()
        except UNREADABLE:
            self._reports.clear()  # A table that is over reports again.
            raise
        for _ in range(_MOST_STEPS):
            if not await self._step():
                return
        self.wake()

    async def _step(self) -> bool:
        """Do the first thing that is owed. False if there was nothing."""
        reports, self._reports, lease = list(self._reports.values()), {}, self.runtime.lease
        if self.loaded is None or self.loaded.closed:
            await asyncio.gather(*(self._release(each.table) for each in reports if each.over))
            return False
        await self.run_if(decisions.reported, reports)
        await self.run_if(decisions.rewind, self._clock())
        await self.run_if(decisions.interrupted, lease.silence)
        t = self.state
        # A table that reports a result twice has missed the news that it was counted.
        owed = {*t.unsynced, *(each.table for each in reports if each.over)}
        if matches := [match for table in owed if (match := t.match(table))]:
            await _for_each(matches, partial(self._direct_pad if t.has_real_cards else self._direct, t))
            # Before the round is marked as made, so that after a crash another process owes its notices.
            if (begun := t.in_play) and not begun.made and begun.started_by != self._announced:
                self._announced = begun.started_by
                await self._notices.owe(t, begun)
            await self.run(
                lambda now: e.Synced(t.seq) if any(s <= t.seq for s in now.unsynced.values()) else None
            )
        elif min(t.next_round_at or t.expires_at, t.expires_at) <= self._clock():
            if t.over and t.has_real_cards and not t.unfiled:
                await _for_each(list(t.matches()), self._erase_pad)
            await self.run(decisions.on_deadline, self._clock(), lease.last_outage)
        # Last, so that a round starts on time while the archive is down.
        if self.loaded is t and t.unfiled and not t.unsynced:
            await self._archive.file(t, await self._store.read(t.id, 0))
            await self.run(lambda now: e.Filed(t.seq) if 0 < now.unfiled <= t.seq else None)
        return self.loaded is not t or bool(self._reports)

    async def _direct(self, t: Tournament, match: Match) -> None:
        room = self._rooms[match.table]
        try:
            if not (match.over or t.rounds[match.round - 1].made):
                await room.create(table_for(t, match))
            await room.run(follow, fixture_for(t, match))
        except (UnknownTable, DamagedTable):
            # It can never finish, so it counts as it last stood.
            if not match.over:
                self._reports[match.table] = e.Progress(match.table, match.hands, match.started, True, True)

    async def _direct_pad(self, t: Tournament, match: Match) -> None:
        log, first = self._pads[match.pad or ""], pad_for(t, match)
        # Without its pad, a table still has the director.
        with suppress(Unknown, Damaged):
            if not match.over:
                await log.create(first)
            await log.run(pad_decisions.directed, first.match, first.names)
            await self.run_if(decisions.reported, [progress_on(log.state, match.table)])

    async def _erase_pad(self, match: Match) -> None:
        with suppress(Unknown, Damaged):
            await self._pads[match.pad or ""].run(lambda pad: None if pad.closed else PadClosed(erased=True))

    async def _release(self, table_id: str) -> None:
        """Let a table go to the archive, when there is no tournament left to count it."""

        def released(table: Table) -> TableChange | None:
            if (held := table.fixture) is None:
                return None
            return follow(table, replace(held, version=held.version + 1, counted=True, sealed=False))

        with suppress(UnknownTable, *UNREADABLE):
            await self._rooms[table_id].run(released)


async def _for_each(matches: list[Match], do: Callable[[Match], Awaitable[None]]) -> None:
    for start in range(0, len(matches), _TABLES_AT_ONCE):
        await asyncio.gather(*map(do, matches[start : start + _TABLES_AT_ONCE]))


Nights = Logs[Night]
