"""The SQLite file of the live store, and the one thread that runs its transactions."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from ...config import StartupError
from ...process.logs import Outage
from ...process.private_files import make_private_database
from ...process.timings import StoreTimer
from ...protocol.refusals import Unavailable

T = TypeVar("T")
_Work = Callable[[sqlite3.Connection], Any]

FORMAT = 1
_TIMEOUT_SECONDS = 5
_MOST_WAITING = 20_000

SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, head TEXT NOT NULL, deadline INTEGER, row BLOB,
    unarchived INTEGER NOT NULL DEFAULT 0, expires INTEGER
);
CREATE INDEX tables_by_deadline ON tables (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX tables_by_expiry ON tables (expires) WHERE expires IS NOT NULL;
CREATE INDEX tables_unarchived ON tables (id) WHERE unarchived;
CREATE TABLE entries (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, seq INTEGER, id TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE TABLE chat (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, key TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE TABLE visits (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, user TEXT, process TEXT,
    PRIMARY KEY (table_id, user, process)
) WITHOUT ROWID;
CREATE TABLE members (user TEXT, table_id TEXT, PRIMARY KEY (user, table_id)) WITHOUT ROWID;
CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX memos_by_expiry ON memos (expires);
CREATE TABLE processes (id TEXT PRIMARY KEY, beat INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE pulse (last INTEGER NOT NULL, resumed INTEGER NOT NULL);
INSERT INTO pulse VALUES (0, 0);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "live-store")
        self._db: sqlite3.Connection | None = None
        self._outage, self._timer = Outage("sqlite"), StoreTimer("live", "sqlite")
        self._waiting: list[tuple[_Work, asyncio.Future[Any]]] = []
        self._busy = False

    async def open(self) -> None:
        try:
            await asyncio.wrap_future(self._thread.submit(self._open))
        except (sqlite3.Error, OSError) as error:
            raise StartupError(f"Cannot use {self._path}: {error}.") from None

    async def close(self) -> None:
        if self._db:
            await asyncio.wrap_future(self._thread.submit(self._db.close))
        self._thread.shutdown(wait=False)

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` atomically. It is on the disk when this returns."""
        if len(self._waiting) >= _MOST_WAITING:
            raise Unavailable
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        began = monotonic()
        self._waiting.append((work, done))
        self._begin_batch()
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                result = await done
        except (sqlite3.DatabaseError, TimeoutError) as error:
            self._outage.failed(str(error) or "no answer")
            raise Unavailable from None
        finally:
            self._timer.ended(began)
        self._outage.answered()
        return result

    def _begin_batch(self) -> None:
        """Run all queued work in one transaction, and so with one sync. If any fails, it all fails."""
        if self._busy:
            return
        batch, self._waiting = [job for job in self._waiting if not job[1].done()], []
        if batch:
            self._busy = True
            running = asyncio.wrap_future(self._thread.submit(self._run, [work for work, _ in batch]))
            running.add_done_callback(partial(self._end_batch, [done for _, done in batch]))

    def _run(self, batch: list[_Work]) -> list[Any]:
        assert self._db is not None
        with self._db:
            return [work(self._db) for work in batch]

    def _end_batch(self, waiters: list[asyncio.Future[Any]], running: asyncio.Future[list[Any]]) -> None:
        error = running.exception()
        for place, done in enumerate(waiters):
            if not done.done():
                done.set_exception(error) if error else done.set_result(running.result()[place])
        self._busy = False
        self._begin_batch()

    def _open(self) -> None:
        make_private_database(self._path)
        self._db = db = sqlite3.connect(self._path)
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise StartupError(
                f"{self._path} was written by a newer version of Five Hundred. Upgrade this one."
            )
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves the data in the drive's cache.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if not found:
            db.executescript(SCHEMA)
