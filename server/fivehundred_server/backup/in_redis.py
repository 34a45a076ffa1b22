"""Copying the live store out of Redis, and back in. `store/redis/scripts.py` describes its keys."""

import asyncio
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from ..clock import Clock
from ..protocol.ids import ID_LENGTH
from ..store.redis.pipeline import Command
from ..store.redis.primary import Primary
from ..store.sqlite.file import SCHEMA

_AT_ONCE, _TIMEOUT_SECONDS = 200, 60
_LIVE, _STAGED, _REPLACED = "fh:", "fh:restoring:", "fh:replaced:"

# It takes tables, each with the entries already read. With `all`, it adds any that have been made since.
_READ_LOGS = """
local call, skips, found = redis.call, {}, {}
if ARGV[1] == 'all' then
  for _, id in ipairs(call('ZRANGEBYSCORE', 'fh:deadlines', '-inf', '+inf')) do skips[id] = 0 end
  for _, id in ipairs(call('SMEMBERS', 'fh:unarchived')) do skips[id] = 0 end
end
for i = 2, #ARGV, 2 do skips[ARGV[i]] = ARGV[i + 1] end
for id, skip in pairs(skips) do
  local log, dropped = 'fh:log:' .. id, tonumber(call('GET', 'fh:dropped:' .. id) or 0)
  local after = math.max(skip, dropped)
  found[#found + 1] = {
    id, dropped, after, call('LRANGE', log, after - dropped, -1), call('PTTL', log),
    call('ZSCORE', 'fh:deadlines', id), call('HGET', 'fh:lobby', id), call('SISMEMBER', 'fh:unarchived', id),
  }
end
return found
"""

# It takes pairs of names. A key may have expired since it was listed.
_RENAME = """
for i = 1, #ARGV, 2 do
  if redis.call('EXISTS', ARGV[i]) == 1 then redis.call('RENAME', ARGV[i], ARGV[i + 1]) end
end
"""


class InRedis:
    def __init__(self, url: str, clock: Clock) -> None:
        self._primary, self._clock = Primary(url), clock
        self._connection: AbstractConnection | None = None
        self._renames: list[tuple[str, str]] = []
        self._has_staged = False

    async def has_server(self) -> bool:
        """Every server listens for the lobby. Unlike a heartbeat, that shows a frozen one too."""
        ((_, listeners),) = await self._send([("PUBSUB", "NUMSUB", f"fh:{self._primary.database}:lobby")])
        return bool(listeners)

    async def has_data(self) -> bool:
        return bool(await self._keys(_LIVE))

    async def save(self, copy: Path) -> None:
        with closing(sqlite3.connect(copy)) as db, db:
            db.executescript(f"PRAGMA foreign_keys = ON; {SCHEMA}")
            # The bulk goes a little at a time. One last call then takes what is new, at a single moment.
            read = dict.fromkeys(await self._keys("fh:log:"), 0)
            for some in _batches(list(read)):
                read |= await self._save_logs(db, "some", dict.fromkeys(some, 0))
            await self._save_logs(db, "all", read)
            for some in _batches([table for (table,) in db.execute("SELECT id FROM tables")]):
                await self._save_chat_and_presence(db, some)
            for some in _batches(await self._keys("fh:memo:")):
                found = await self._send([(ask, f"fh:memo:{key}") for key in some for ask in ("GET", "PTTL")])
                for key, value, life in zip(some, found[::2], found[1::2], strict=True):
                    if life > 0:
                        db.execute(
                            "INSERT INTO memos VALUES (?, ?, ?)", (key, value.decode(), self._clock() + life)
                        )

    async def _save_logs(self, db: sqlite3.Connection, which: str, read: dict[str, int]) -> dict[str, int]:
        """Gives the number of each table's last entry."""
        skips = (word for table, skip in read.items() for word in (table, str(skip)))
        (found,) = await self._send([("EVAL", _READ_LOGS, 0, which, *skips)])
        last = {}
        for name, dropped, after, entries, life, deadline, row, unarchived in found:
            table = name.decode()
            if life == -2:  # It has expired.
                db.execute("DELETE FROM tables WHERE id = ?", (table,))
                last[table] = 0
                continue
            db.execute("INSERT OR IGNORE INTO tables (id, head) VALUES (?, '')", (table,))
            db.execute("DELETE FROM entries WHERE table_id = ? AND seq <= ?", (table, dropped))
            for seq, entry in enumerate(entries, after + 1):
                head = entry[:ID_LENGTH].decode(errors="replace")
                db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (table, seq, head, entry[ID_LENGTH:]))
            db.execute(
                "UPDATE tables SET head = coalesce(?, head), deadline = ?, row = ?, unarchived = ?, "
                "expires = ? WHERE id = ?",
                (
                    head if entries else None,
                    deadline and int(float(deadline)),
                    row,
                    unarchived,
                    self._clock() + life if life >= 0 else None,
                    table,
                ),
            )
            last[table] = after + len(entries)
        return last

    async def _save_chat_and_presence(self, db: sqlite3.Connection, tables: list[str]) -> None:
        """Chat, and who was connected: a server marks them as away when it finds their process gone."""
        chats = await self._send([("LRANGE", f"fh:chat:{table}", 0, -1) for table in tables])
        crowds = await self._send([("HGETALL", f"fh:crowd:{table}") for table in tables])
        for table, chat, crowd in zip(tables, chats, crowds, strict=True):
            for number, key, data in (message.split(b" ", 2) for message in chat):
                db.execute("INSERT INTO chat VALUES (?, ?, ?, ?)", (table, int(number), key.decode(), data))
            for user, processes in zip(crowd[::2], crowd[1::2], strict=True):
                for process in processes.decode().split():
                    db.execute("INSERT INTO visits VALUES (?, ?, ?)", (table, user.decode(), process))
                    db.execute("INSERT OR IGNORE INTO processes VALUES (?, 0)", (process,))

    async def stage(self, copy: Path) -> None:
        await self._delete(_STAGED)
        self._has_staged = True
        with closing(sqlite3.connect(copy)) as db:
            for some in _batches(_writes(db, self._clock())):
                await self._send([(name, f"{_STAGED}{key}", *rest) for name, key, *rest in some])

    async def swap(self) -> None:
        keys = await self._keys(_LIVE)
        old = [key for key in keys if not (_LIVE + key).startswith((_STAGED, _REPLACED))]
        renames = [(_LIVE + key, _REPLACED + key) for key in old]
        renames += [(_STAGED + key, _LIVE + key) for key in await self._keys(_STAGED)]
        await self._send([("EVAL", _RENAME, 0, *chain(*renames))])
        self._renames = renames

    async def undo(self) -> None:
        renames, self._renames = self._renames, []
        await self._send([("EVAL", _RENAME, 0, *chain(*((new, old) for old, new in reversed(renames))))])

    async def close(self) -> None:
        with suppress(RedisError, OSError):  # The next restore would clear these away.
            if self._has_staged:
                await self._delete(_STAGED)
            if self._renames:
                await self._delete(_REPLACED)
        if self._connection:
            await self._connection.disconnect(nowait=True)
        await self._primary.close()

    async def _keys(self, prefix: str) -> list[str]:
        """The keys that begin so, without that beginning."""
        cursor, found = 0, set[str]()
        while True:
            ((cursor, keys),) = await self._send([("SCAN", cursor, "MATCH", f"{prefix}*", "COUNT", 1000)])
            found.update(key.decode().removeprefix(prefix) for key in keys)
            if not int(cursor):
                return list(found)

    async def _delete(self, prefix: str) -> None:
        for some in _batches(await self._keys(prefix)):
            await self._send([("DEL", *(prefix + key for key in some))])

    async def _send(self, commands: list[Command]) -> list[Any]:
        # After a failure, replies may be left unread, so that connection is not used again.
        connection, self._connection = self._connection, None
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                connection = connection or await self._primary.connect()
                await connection.send_packed_command(connection.pack_commands(commands))
                replies = [await connection.read_response() for _ in commands]
        except BaseException:
            if connection:
                await connection.disconnect(nowait=True)
            raise
        self._connection = connection
        return replies


def _writes(db: sqlite3.Connection, now: int) -> Iterator[tuple[Any, ...]]:
    """The commands that fill an empty Redis. Their keys have no prefix."""
    kept = "SELECT id, deadline, row, unarchived, expires FROM tables WHERE expires IS NULL OR expires > ?"
    for table, deadline, row, unarchived, expires in db.execute(kept, (now,)):
        entries = db.execute(
            "SELECT seq, id, CAST(data AS BLOB) FROM entries WHERE table_id = ? ORDER BY seq", (table,)
        ).fetchall()
        yield "RPUSH", f"log:{table}", *(head.encode() + data for _, head, data in entries)
        if dropped := entries[0][0] - 1:
            yield "SET", f"dropped:{table}", dropped
        chat = "SELECT number, key, data FROM chat WHERE table_id = ? ORDER BY number"
        for number, key, data in db.execute(chat, (table,)):
            yield "RPUSH", f"chat:{table}", f"{number} {key} ".encode() + data
        crowd = "SELECT user, group_concat(process, ' ') FROM visits WHERE table_id = ? GROUP BY user"
        for user, processes in db.execute(crowd, (table,)):
            yield "HSET", f"crowd:{table}", user, f"{processes} "
            for process in processes.split():
                yield "SADD", f"visits:{process}", f"{table} {user}"
                yield "ZADD", "processes", 0, process
        if deadline is not None:
            yield "ZADD", "deadlines", deadline, table
        if row:
            yield "HSET", "lobby", table, row
        if unarchived:
            yield "SADD", "unarchived", table
        if expires:
            yield from (
                ("PEXPIRE", f"{kind}:{table}", expires - now) for kind in ("log", "dropped", "chat", "crowd")
            )
    yield "HSET", "pulse", "last", *db.execute("SELECT last FROM pulse").fetchone()
    for user, table in db.execute("SELECT user, table_id FROM members"):
        yield "SADD", f"tables:{user}", table
    for key, value, expires in db.execute("SELECT key, value, expires FROM memos WHERE expires > ?", (now,)):
        yield "SET", f"memo:{key}", value, "PX", expires - now


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _AT_ONCE)), [])
