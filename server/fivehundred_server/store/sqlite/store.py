"""Live tables in SQLite, for one process, with the same promises as on Redis."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from ...clock import DAY, Clock
from ..interface import (
    BUS,
    CHAT_KEPT,
    END_OF_TIME,
    Attendance,
    Commit,
    Heartbeat,
    Index,
    Listed,
    Listener,
    Stored,
)
from .file import FORMAT, SqliteFile

_SILENCE_KEPT = 30 * DAY  # Longer than any turn that it is to be given back to.
_CROWD = "SELECT count(DISTINCT user) FROM visits WHERE table_id = "


class SqliteStore:
    def __init__(self, path: Path, clock: Clock) -> None:
        self._file, self._clock = SqliteFile(path), clock
        self._listener: Listener | None = None
        self._has_beaten = False

    async def open(self, listener: Listener | None) -> None:
        await self._file.open()
        self._listener = listener
        if listener:  # There is only ever one server, so whichever came before is gone.
            await self._rows("UPDATE processes SET beat = 0")

    async def close(self) -> None:
        await self._file.close()

    async def ping(self) -> None:
        # A write that changes nothing, since a full disk still reads well.
        await self._rows(f"PRAGMA user_version = {FORMAT}")

    async def append(self, commit: Commit) -> bool:
        table, entry, index = commit.log, commit.entry, commit.index or Index()

        def work(db: Connection) -> bool:
            if not db.in_transaction:  # An operator's command may be writing to the bus.
                db.execute("BEGIN IMMEDIATE")
            if (_value(db, "SELECT head FROM tables WHERE id = ?", table) or "") != commit.after:
                stored = _value(
                    db, "SELECT id FROM entries WHERE table_id = ? AND seq = ?", table, commit.seq
                )
                return bool(stored == entry.id)
            db.execute(
                "INSERT INTO tables (id, head, deadline, unarchived) "
                "VALUES (:id, :head, :deadline, :finished) ON CONFLICT (id) DO UPDATE "
                "SET head = :head, deadline = :deadline, unarchived = max(unarchived, :finished)",
                {"id": table, "head": entry.id, "deadline": commit.deadline, "finished": index.outbox},
            )
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (table, commit.seq, entry.id, entry.data))
            if commit.keep:
                db.execute(
                    "DELETE FROM entries WHERE table_id = ? AND seq <= ?", (table, commit.seq - commit.keep)
                )
            if index.row is not None:
                db.execute("UPDATE tables SET row = ? WHERE id = ?", (index.row or None, table))
            for user in index.joined:
                db.execute("INSERT OR IGNORE INTO members VALUES (?, ?)", (user, table))
            for user in index.parted:
                db.execute("DELETE FROM members WHERE user = ? AND table_id = ?", (user, table))
            return True

        appended = await self._file.transact(work)
        if index.row is not None:
            self._row_changed(table)
        return appended

    async def read(self, log: str, skip: int) -> list[Stored]:
        sql = "SELECT id, CAST(data AS BLOB) FROM entries WHERE table_id = ? AND seq > ? ORDER BY seq"
        return [Stored(*row) for row in await self._rows(sql, log, skip)]

    async def heads(self, logs: Sequence[str]) -> list[str | None]:
        sql = "SELECT head FROM tables WHERE id = ?"
        return await self._file.transact(lambda db: [_value(db, sql, log) for log in logs])

    def listen(self, log: str, wanted: bool) -> None:
        """No other server writes here, and a heartbeat shows what a command has put on the bus."""

    async def overdue(self, before: int, limit: int, since: int = 0) -> list[str]:
        return await self._column(
            "SELECT id FROM tables WHERE deadline BETWEEN ? AND ? ORDER BY deadline LIMIT ?",
            since,
            before,
            limit,
        )

    async def logs_of(self, member: str) -> list[str]:
        return await self._column("SELECT table_id FROM members WHERE user = ?", member)

    async def drop_member(self, member: str, log: str) -> None:
        await self._rows("DELETE FROM members WHERE user = ? AND table_id = ?", member, log)

    async def set_aside(self, log: str, until: int) -> None:
        await self._rows("UPDATE tables SET row = NULL, deadline = max(deadline, ?) WHERE id = ?", until, log)
        self._row_changed(log)

    async def listed(self, logs: Sequence[str] | None) -> dict[str, Listed]:
        sql = f"SELECT id, row, ({_CROWD} id) FROM tables WHERE row IS NOT NULL"

        def work(db: Connection) -> list[Any]:
            if logs is None:
                return db.execute(sql).fetchall()
            return [row for log in logs for row in db.execute(f"{sql} AND id = ?", (log,))]

        return {log: Listed(row, crowd) for log, row, crowd in await self._file.transact(work)}

    async def add_chat(self, table: str, key: str, data: bytes, after: int) -> int | None:
        def work(db: Connection) -> int | None:
            if not _value(db, "SELECT 1 FROM tables WHERE id = ?", table):
                return None
            if first := _value(db, "SELECT number FROM chat WHERE table_id = ? AND key = ?", table, key):
                return int(first)
            number = (
                max(after, int(_value(db, "SELECT max(number) FROM chat WHERE table_id = ?", table) or 0)) + 1
            )
            db.execute("INSERT INTO chat VALUES (?, ?, ?, ?)", (table, number, key, data))
            too_old = "SELECT number FROM chat WHERE table_id = ? ORDER BY number DESC LIMIT 1 OFFSET ?"
            db.execute(
                f"DELETE FROM chat WHERE table_id = ? AND number <= ({too_old})", (table, table, CHAT_KEPT)
            )
            return number

        return await self._file.transact(work)

    async def read_chat(self, table: str, after: int) -> list[tuple[int, bytes]]:
        sql = "SELECT number, data FROM chat WHERE table_id = ? AND number > ? ORDER BY number"
        return await self._rows(sql, table, after)

    async def outbox(self, limit: int) -> list[str]:
        return await self._column("SELECT id FROM tables WHERE unarchived ORDER BY random() LIMIT ?", limit)

    async def retire(self, log: str, keep_for: int) -> None:
        sql = "UPDATE tables SET unarchived = 0, expires = ? WHERE id = ? AND unarchived"
        await self._rows(sql, self._clock() + keep_for, log)

    async def set_key(self, key: str, value: str, keep_for: int, replacing: str = "") -> str:
        now = self._clock()

        def work(db: Connection) -> str:
            # One statement, since an operator's command may write here too.
            db.execute(
                "INSERT INTO memos VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE "
                "SET value = excluded.value, expires = excluded.expires WHERE value = ? OR expires <= ?",
                (key, value, now + keep_for, replacing, now),
            )
            return str(_value(db, "SELECT value FROM memos WHERE key = ?", key))

        return await self._file.transact(work)

    async def get_key(self, key: str, keep_for: int) -> str | None:
        now = self._clock()

        def work(db: Connection) -> str | None:
            db.execute(
                "UPDATE memos SET expires = ? WHERE key = ? AND expires > ?", (now + keep_for, key, now)
            )
            held: str | None = _value(db, "SELECT value FROM memos WHERE key = ? AND expires > ?", key, now)
            return held

        return await self._file.transact(work)

    async def heartbeat(self, process: str, now: int, *, first: bool, gap: int, lease: int) -> Heartbeat:
        def work(db: Connection) -> Heartbeat:
            # SQLite expires nothing by itself.
            db.execute("DELETE FROM tables WHERE expires <= ?", (now,))
            db.execute("DELETE FROM memos WHERE expires <= ?", (now,))
            if (last := _value(db, "SELECT last FROM pulse")) < now - gap or not self._has_beaten:
                _note_silence(db, min(last, now), now)
            db.execute("UPDATE pulse SET last = max(last, ?)", (now,))
            if first:
                db.execute("INSERT OR IGNORE INTO processes VALUES (?, 0)", (process,))
            known = db.execute("UPDATE processes SET beat = ? WHERE id = ?", (now, process)).rowcount > 0
            lapsed = [
                other for (other,) in db.execute("SELECT id FROM processes WHERE beat <= ?", (now - lease,))
            ]
            resumed, latest = db.execute("SELECT resumed, last FROM pulse").fetchone()
            since = int(_value(db, "SELECT value FROM memos WHERE key = 'silent-since'") or 0)
            deadline = _value(db, "SELECT min(deadline) FROM tables WHERE deadline IS NOT NULL")
            has_outbox = bool(_value(db, "SELECT 1 FROM tables WHERE unarchived"))
            head = _value(db, "SELECT head FROM tables WHERE id = ?", BUS) or ""
            return Heartbeat(known, since, resumed, lapsed, latest, deadline or END_OF_TIME, has_outbox, head)

        beat = await self._file.transact(work)
        self._has_beaten = True
        return beat

    async def rewind(self, now: int) -> None:
        def work(db: Connection) -> None:
            _note_silence(db, now, now)
            db.execute("UPDATE pulse SET last = ?", (now,))
            db.execute("UPDATE processes SET beat = min(beat, ?)", (now,))

        await self._file.transact(work)

    async def processes(self, after: int) -> list[str]:
        return await self._column("SELECT id FROM processes WHERE beat > ?", after)

    async def attend(self, process: str, visits: Sequence[tuple[str, str]]) -> int:
        def work(db: Connection) -> int:
            db.execute("INSERT OR IGNORE INTO processes VALUES (?, 0)", (process,))
            sql = "INSERT OR IGNORE INTO visits SELECT id, ?, ? FROM tables WHERE id = ?"
            db.executemany(sql, [(user, process, table) for table, user in visits])
            return int(_value(db, f"{_CROWD} ?", visits[-1][0]))

        crowd = await self._file.transact(work)
        self._crowds_changed(visits)
        return crowd

    async def depart(self, process: str, visits: Sequence[tuple[str, str]]) -> None:
        sql = "DELETE FROM visits WHERE table_id = ? AND user = ? AND process = ?"
        await self._file.transact(lambda db: db.executemany(sql, [(*v, process) for v in visits]).rowcount)
        self._crowds_changed(visits)

    async def attendance(self, table: str, users: Sequence[str]) -> Attendance:
        sql = "SELECT id, beat FROM visits JOIN processes ON id = process WHERE table_id = ? AND user = ?"

        def work(db: Connection) -> Attendance:
            processes = {user: dict(db.execute(sql, (table, user))) for user in users}
            return Attendance(processes, _value(db, f"{_CROWD} ?", table))

        return await self._file.transact(work)

    async def crowd(self, table: str, limit: int) -> list[str]:
        return await self._column("SELECT DISTINCT user FROM visits WHERE table_id = ? LIMIT ?", table, limit)

    async def visits(self, process: str) -> list[tuple[str, str]]:
        return await self._rows("SELECT table_id, user FROM visits WHERE process = ?", process)

    async def forget_process(self, process: str) -> None:
        await self._rows(
            "DELETE FROM processes WHERE id = ? AND id NOT IN (SELECT process FROM visits)", process
        )

    def _crowds_changed(self, visits: Iterable[tuple[str, str]]) -> None:
        for table, _ in visits:
            self._row_changed(table)

    def _row_changed(self, table: str) -> None:
        if self._listener:
            self._listener.row_changed(table)

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        return await self._file.transact(lambda db: db.execute(sql, values).fetchall())

    async def _column(self, sql: str, *values: object) -> list[str]:
        return [value for (value,) in await self._rows(sql, *values)]


def _note_silence(db: Connection, since: int, now: int) -> None:
    db.execute("UPDATE pulse SET resumed = ?", (now,))
    db.execute("INSERT OR REPLACE INTO memos VALUES ('silent-since', ?, ?)", (since, now + _SILENCE_KEPT))


def _value(db: Connection, sql: str, *values: object) -> Any:
    row = db.execute(sql, values).fetchone()
    return row and row[0]
