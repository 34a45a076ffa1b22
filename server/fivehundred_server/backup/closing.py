"""Closing a backup's unfinished games, before any of it is put in place.

A game may have gone on after the backup, and its record then gave away its secret. A new secret would break
the commitment that its players were shown, so the game ends where it stood. A slow game, which may be weeks
of play, is worth that: it goes on from its score, and its record has both secrets.
"""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..daily.deals import WITHDRAWN
from ..db.database import FIRST_REVISION
from ..db.days import CALENDAR, Calendar
from ..logs.runtime import Logs, Runtime
from ..pads import log as pads
from ..protocol.ids import is_pad_id, is_tournament_id, new_id
from ..protocol.refusals import Damaged, NewerFormat, Unknown
from ..store.interface import BUS, PAIR, PAIR_KEPT
from ..store.sqlite.store import SqliteStore
from ..tables.model import moderation, restoring
from ..tables.runtime.experts import Experts
from ..tables.runtime.notifier import Notifier
from ..tables.runtime.room import Room
from ..tables.runtime.room import lists_of as lists_of_table
from ..tournaments import entries as e
from ..tournaments.model.fixtures import table_for
from ..tournaments.runtime.night import Night, lists_of
from ..workers.pool import WorkerPool
from .errors import BackupError
from .package import ARCHIVE, LIVE, NEWER, revision_of


@dataclass
class Closed:
    games: int = 0
    slow_games: int = 0  # These go on.
    paused: int = 0
    damaged: list[str] = field(default_factory=list)


async def close_games(directory: Path, taken_at: int, keep_games: bool) -> Closed:
    with closing(sqlite3.connect(directory / LIVE)) as live:
        logs = _Logs(directory, taken_at, keep_games)
        await logs.close_games(
            [log for (log,) in live.execute("SELECT id FROM tables WHERE deadline IS NOT NULL")]
        )
        with live:
            live.execute("PRAGMA foreign_keys = ON")
            # One that was mended later would deal again. What was on the bus is stale.
            live.executemany(
                "DELETE FROM tables WHERE id = ?", [(log,) for log in (*logs.closed.damaged, BUS)]
            )
            # Redis's lists cannot be read at the same moment as its logs, so they are worked out anew.
            live.execute("DELETE FROM members")
            live.executemany("INSERT INTO members VALUES (?, ?)", logs.members)
            # A token may have been revoked between the two copies, and the cache serves while SQL is down.
            live.execute("DELETE FROM memos WHERE key LIKE 'token:%'")
            # By this a server learns that its clock is behind the one that wrote the logs.
            live.execute("UPDATE pulse SET last = ?", (taken_at,))
        tables = {table for (table,) in live.execute("SELECT id FROM tables")}
    _pair_anew(directory, taken_at)
    if not keep_games:
        _withdraw_daily_deal(directory / ARCHIVE, tables, taken_at)
    return logs.closed


class _Logs:
    """Its clock stands at the backup, or whoever was away then would be blamed for all the time since."""

    def __init__(self, directory: Path, taken_at: int, keep_games: bool) -> None:
        self._clock, self._keep_games = lambda: taken_at, keep_games
        self._store, self._archive = SqliteStore(directory / LIVE, self._clock), directory / ARCHIVE
        runtime = self._runtime = Runtime(self._store, self._clock)
        unused: Any = None  # No task runs here, so nothing is filed, and nobody is sent a notice.
        experts, notifier = Experts(WorkerPool(runtime.tasks, 0, 0)), Notifier(runtime, unused)
        self._rooms = Logs(runtime, Room, experts, lambda table: None, notifier)
        self._pads = Logs(runtime, pads.PadLog, unused)
        self._nights = Logs(runtime, Night, self._rooms, self._pads, unused, unused)
        self.closed, self.members = Closed(), list[tuple[str, str]]()

    async def close_games(self, ids: list[str]) -> None:
        try:
            await self._runtime.tasks.close()  # What falls due is left to the server.
            await self._store.open(None)
            # Tables go first, so that a tournament makes only those that it still owes.
            for log in sorted(ids, key=is_tournament_id):
                try:
                    self.members += [(name, log) for name in await self._close(log)]
                except (Damaged, Unknown):
                    self.closed.damaged.append(log)
        except NewerFormat:
            raise BackupError(NEWER) from None
        finally:
            self._runtime.close()
            await self._store.close()

    async def _close(self, log: str) -> set[str]:
        """Gives the lists that the log is on. A pad has no secret, and goes on."""
        if is_pad_id(log):
            return pads.lists_of(await self._pads[log].load())
        return await (self._tournament(log) if is_tournament_id(log) else self._table(log))

    async def _table(self, table_id: str) -> set[str]:
        room = self._rooms[table_id]
        if not ((await room.load()).over or self._keep_games):
            goes_on = room.state.kind.outlasts_a_restore and not self._is_archived(table_id)
            await room.run(restoring.restore if goes_on else moderation.close)
            self.closed.games += room.state.over
            self.closed.slow_games += not room.state.over
        return set(lists_of_table(room.state))

    def _is_archived(self, table_id: str) -> bool:
        """It may have ended between the two copies."""
        with closing(sqlite3.connect(self._archive)) as archive:
            return bool(archive.execute("SELECT 1 FROM games WHERE id = ?", (table_id,)).fetchone())

    async def _tournament(self, tournament_id: str) -> set[str]:
        night = self._nights[tournament_id]
        t = await night.load()
        if t.has_real_cards and t.rounds and not t.closed:  # It has no secret, and goes on.
            await night.run(lambda _: e.Restored())
        if self._keep_games or t.over or not t.rounds or t.has_real_cards:
            return lists_of(t)
        # A round's secrets are chosen before its tables are made.
        for match in t.in_play.matches.values() if t.in_play and not t.in_play.made else ():
            if match.table not in self.closed.damaged:
                await self._rooms[match.table].create(table_for(t, match))
                await self._table(match.table)
        # Or the next round would start with nobody there.
        await night.run(lambda now: None if now.paused else e.PauseChanged(True))
        await night.run(lambda _: e.Restored())
        self.closed.paused += 1
        return lists_of(night.state)


def _pair_anew(directory: Path, taken_at: int) -> None:
    """So that neither store is taken for the partner of one from before, as after a restore cut short."""
    with closing(sqlite3.connect(directory / LIVE)) as live, live:
        live.execute("DELETE FROM memos WHERE key = ?", (PAIR,))
        if revision_of(directory / ARCHIVE) != FIRST_REVISION:
            live.execute("INSERT INTO memos VALUES (?, ?, ?)", (PAIR, mark := new_id(), taken_at + PAIR_KEPT))
            with closing(sqlite3.connect(directory / ARCHIVE)) as archive, archive:
                archive.execute("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", (PAIR, mark))


def _withdraw_daily_deal(archive: Path, tables: set[str], taken_at: int) -> None:
    """Its finished tries keep their places, which a new secret for the day would make meaningless."""
    with closing(sqlite3.connect(archive)) as db, db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'daily_deals'").fetchone():
            return  # A revision from before there was one.
        stored = db.execute("SELECT value FROM settings WHERE name = ?", (CALENDAR,)).fetchone()
        today = Calendar.read(stored and stored[0]).day_at(taken_at)
        # A clock that was once wrong may have left a day in the future.
        latest = "SELECT ?, day FROM daily_deals WHERE day <= ? ORDER BY day DESC LIMIT 1"
        db.execute(f"INSERT OR REPLACE INTO settings (name, value) {latest}", (WITHDRAWN, today))
        # A try that began between the two copies has no table to end it.
        for (table,) in db.execute("SELECT table_id FROM daily_tries WHERE ended_at IS NULL").fetchall():
            if table not in tables:
                db.execute("UPDATE daily_tries SET ended_at = ? WHERE table_id = ?", (taken_at, table))
