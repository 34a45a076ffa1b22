"""Live tables in Redis, shared by any number of processes."""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import cache
from hashlib import sha1
from itertools import chain
from time import monotonic
from typing import Any

from redis.exceptions import NoScriptError, RedisError, ResponseError

from ...config import StartupError
from ...process.logs import Outage
from ...process.timings import StoreTimer
from ...protocol.ids import ID_LENGTH, new_id
from ...protocol.refusals import Unavailable
from ...tasks import Tasks
from ..interface import Attendance, Commit, Heartbeat, Index, Listed, Listener, Stored
from . import requirements, scripts
from .notices import Notices
from .pipeline import TIMEOUT_SECONDS, Argument, Command, Pipeline
from .primary import Primary
from .replication import Replication

_SCRIPTS: dict[Argument, str] = {}  # By digest.
_QUICK_SECONDS = 0.01


class RedisStore:
    def __init__(self, url: str, *, accept_lossy: bool = False) -> None:
        self._primary, self._accept_lossy = Primary(url), accept_lossy
        # Channels are shared by all of a Redis's databases, unlike keys.
        self._channels = f"fh:{self._primary.database}:"
        self._writer = new_id()
        self._notices = Notices(self._primary, self._channels, self._writer)
        self._pipeline = Pipeline(self._primary, self._notices.renew)
        self._replication = Replication(self._pipeline, f"{self._channels}replicas")
        self._append: Command = "EVALSHA", _digest(scripts.APPEND), 0, self._channels, self._writer
        self._outage = Outage("redis")
        # A Redis that refuses writes still answers reads, so only a heartbeat ends this kind.
        self._refusal = Outage("redis")
        self._tasks, self._timer = Tasks(), StoreTimer("live", "redis")

    async def open(self, listener: Listener | None) -> None:
        connection = None
        try:
            async with asyncio.timeout(2 * TIMEOUT_SECONDS):
                connection = await self._primary.connect()
                await requirements.check(connection, self._channels)
                if listener:
                    await requirements.check_durable(connection, self._accept_lossy)
        except (RedisError, OSError, UnicodeError) as error:
            if connection:
                await connection.disconnect(nowait=True)
            cause = str(error) or "no answer"
            raise StartupError(f"Cannot use Redis at {self._primary.place}: {cause}") from None
        self._tasks.start(self._pipeline.run(connection))
        self._tasks.start(self._replication.run())
        if listener:
            self._tasks.start(self._notices.run(listener, self._replication))

    async def close(self) -> None:
        self._pipeline.closed = True
        await self._tasks.close()
        await self._primary.close()

    async def ping(self) -> None:
        await self._script(scripts.PING, self._channels)

    def append(self, commit: Commit) -> Awaitable[int]:
        log, entry = commit.log, commit.entry
        more = _indexed(commit.index or Index(), commit.keep) if commit.index or commit.keep else ()
        own, due = +(log in self._notices.confirmed), "" if commit.deadline is None else commit.deadline
        part = log, commit.seq, commit.after, entry.id.encode() + entry.data, due, own, len(more), *more
        return self._send(self._append, part)

    async def read(self, log: str, skip: int) -> list[Stored]:
        items = await self._script(scripts.READ, log, skip)
        return [Stored(item[:ID_LENGTH].decode(errors="replace"), item[ID_LENGTH:]) for item in items]

    async def heads(self, logs: Sequence[str]) -> list[str | None]:
        return [head.decode(errors="replace") or None for head in await self._script(scripts.HEADS, *logs)]

    def listen(self, log: str, wanted: bool) -> None:
        self._notices.want(log, wanted)

    async def overdue(self, before: int, limit: int, since: int = 0) -> list[str]:
        return await self._texts("ZRANGEBYSCORE", "fh:deadlines", since, before, "LIMIT", 0, limit)

    async def logs_of(self, member: str) -> list[str]:
        return await self._texts("SMEMBERS", f"fh:tables:{member}")

    async def drop_member(self, member: str, log: str) -> None:
        await self._call("SREM", f"fh:tables:{member}", log)

    async def set_aside(self, log: str, until: int) -> None:
        await self._script(scripts.SET_ASIDE, self._channels, log, until)

    async def listed(self, logs: Sequence[str] | None) -> dict[str, Listed]:
        found = await self._script(scripts.LISTED, *(logs or ()))
        return {log.decode(): Listed(row, crowd) for log, row, crowd in found}

    async def add_chat(self, table: str, key: str, data: bytes, after: int) -> int | None:
        number: int | None = await self._script(
            scripts.ADD_CHAT, self._channels, self._writer, table, key, data, after
        )
        return number

    async def read_chat(self, table: str, after: int) -> list[tuple[int, bytes]]:
        messages = (item.split(b" ", 2) for item in await self._script(scripts.READ_CHAT, table, after))
        return [(int(number), data) for number, _, data in messages if int(number) > after]

    async def outbox(self, limit: int) -> list[str]:
        return await self._texts("SRANDMEMBER", "fh:unarchived", limit)

    async def retire(self, log: str, keep_for: int) -> None:
        await self._script(scripts.RETIRE, log, keep_for)

    async def set_key(self, key: str, value: str, keep_for: int, replacing: str = "") -> str:
        held: bytes = await self._script(scripts.SET_KEY, key, value, keep_for, replacing)
        return held.decode()

    async def get_key(self, key: str, keep_for: int) -> str | None:
        held: bytes | None = await self._call("GETEX", f"fh:memo:{key}", "PX", keep_for)
        return None if held is None else held.decode()

    async def heartbeat(self, process: str, now: int, *, first: bool, gap: int, lease: int) -> Heartbeat:
        command = "EVALSHA", _digest(scripts.HEARTBEAT), 0, self._channels, process, now, +first, gap, lease
        # It shows nobody a move, so it need not ask whether a replica has come.
        reply = await self._send(command, confirm=self._replication.has_replicas)
        known, since, resumed, lapsed, latest, deadline, has_outbox, head = reply
        self._refusal.answered()
        others = [other.decode() for other in lapsed]
        return Heartbeat(known, int(since), int(resumed), others, latest, deadline, has_outbox, head.decode())

    async def rewind(self, now: int) -> None:
        await self._script(scripts.REWIND, now)

    async def processes(self, after: int) -> list[str]:
        return await self._texts("ZRANGEBYSCORE", "fh:processes", f"({after}", "+inf")

    async def attend(self, process: str, visits: Sequence[tuple[str, str]]) -> int:
        return int(await self._script(scripts.ATTEND, self._channels, process, *chain(*visits)))

    async def depart(self, process: str, visits: Sequence[tuple[str, str]]) -> None:
        await self._script(scripts.DEPART, self._channels, process, *chain(*visits))

    async def attendance(self, table: str, users: Sequence[str]) -> Attendance:
        found, crowd = await self._script(scripts.ATTENDANCE, table, *users)
        processes: dict[str, dict[str, int]] = {user: {} for user in users}
        for user, process, beat in found:
            processes[user.decode()][process.decode()] = int(float(beat))
        return Attendance(processes, crowd)

    async def crowd(self, table: str, limit: int) -> list[str]:
        return await self._texts("HRANDFIELD", f"fh:crowd:{table}", limit)

    async def visits(self, process: str) -> list[tuple[str, str]]:
        pairs = (pair.partition(" ") for pair in await self._texts("SMEMBERS", f"fh:visits:{process}"))
        return [(table, user) for table, _, user in pairs]

    async def forget_process(self, process: str) -> None:
        await self._script(scripts.FORGET_PROCESS, process)

    async def _texts(self, *command: Argument) -> list[str]:
        return [item.decode() for item in await self._call(*command)]

    async def _script(self, script: str, *arguments: Argument) -> Any:
        return await self._call("EVALSHA", _digest(script), 0, *arguments)

    async def _call(self, *command: Argument) -> Any:
        return await self._send(command)

    async def _send(self, command: Command, part: Command | None = None, confirm: bool = True) -> Any:
        pipeline, was_cut, began = self._pipeline, False, monotonic()
        while True:
            cuts = pipeline.cuts
            try:
                reply = await pipeline.call(command, part)
                if (now := monotonic()) >= self._replication.recount_at and confirm:
                    await self._replication.confirm(cuts)
                    now = monotonic()
            except NoScriptError:
                command = "EVAL", _SCRIPTS[command[1]], *command[2:]
            except (RedisError, OSError) as error:
                # Every step is safe to repeat, so one retry hides a connection that was cut.
                if was_cut or not isinstance(error, ConnectionError):
                    # The text of an error may quote the command, and so a deal.
                    outage = self._refusal if isinstance(error, ResponseError) else self._outage
                    outage.failed(type(error).__name__)
                    self._timer.ended(began)
                    raise Unavailable from None
                was_cut = True
            else:
                # Every move comes this way, so the usual case makes no call.
                if (seconds := now - began) > _QUICK_SECONDS or self._outage.down:
                    self._outage.answered()
                    self._timer.ended(began)
                else:
                    self._timer.seconds.append(seconds)
                return reply


def _indexed(index: Index, keep: int) -> Command:
    row = "=" if index.row is None else index.row
    return row, " ".join(index.joined), " ".join(index.parted), +index.outbox, keep


@cache
def _digest(script: str) -> str:
    digest = sha1(script.encode(), usedforsecurity=False).hexdigest()
    _SCRIPTS[digest] = script
    return digest
