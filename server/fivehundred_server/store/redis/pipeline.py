"""A pipelined connection to Redis, which carries all of a process's calls.

A pool would spend a write, a read and an fsync on each call. Here, calls made together share them.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

from hiredis import ProtocolError, Reader, pack_command
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.exceptions import ConnectionError as Refused
from redis.exceptions import ReadOnlyError, RedisError

from .primary import Primary

Argument = str | bytes | int
Command = tuple[Argument, ...]
Reply = asyncio.Future[Any]

TIMEOUT_SECONDS = 2
_CHECKS = 4
_RETRY_SECONDS = 0.05
_MOST_CALLS = 20_000
# Redis does nothing else while a script runs.
_MOST_MERGED = 50
_UNFIT = (ReadOnlyError, Refused)


class Wire(asyncio.Protocol):
    """Takes over a connection that redis-py has made, since its streams cost more than Redis's own work."""

    def __init__(self, connection: Any, on_reply: Callable[[Any], None]) -> None:
        if not connection.is_connected:
            raise ConnectionError
        self._on_reply, self._reader = on_reply, Reader(replyError=DefaultParser.parse_error)
        self._lost = asyncio.Event()
        self._transport: asyncio.Transport = connection._writer.transport
        self._transport.set_protocol(self)

    def send(self, commands: Iterable[Sequence[Argument]]) -> None:
        if not self._transport.is_closing():
            self._transport.write(b"".join(map(pack_command, map(tuple, commands))))  # type: ignore[arg-type]

    async def until_lost(self) -> None:
        await self._lost.wait()
        raise ConnectionError

    def data_received(self, data: bytes) -> None:
        reader = self._reader
        reader.feed(data)
        try:
            while (reply := reader.gets()) is not False:
                self._on_reply(reply)
        except (ConnectionError, ProtocolError):
            self._transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._lost.set()


class Pipeline:
    def __init__(self, primary: Primary, reconnected: Callable[[], None]) -> None:
        self._primary, self._reconnected = primary, reconnected
        self._wire: Wire | None = None
        self._unsent: list[Sequence[Argument]] = []
        self._replies: deque[Reply | list[Reply]] = deque()  # In the order of the calls, sent or not.
        self._merging: tuple[Command, list[Argument], list[Reply]] | None = None
        self._wanted = asyncio.Event()
        self.closed = False
        self.cuts = 0  # How many connections have been lost.

    def call(self, command: Command, part: Command | None = None) -> Reply:
        """Queue a command. Its reply fails with `ConnectionError` on a cut, and `TimeoutError` on silence.

        Parts that are given with the very same `command` are sent as one. It answers with a list, in order.
        """
        if self.closed or len(self._replies) >= _MOST_CALLS:
            raise TimeoutError
        loop, merging = asyncio.get_running_loop(), self._merging
        reply = loop.create_future()
        if not self._unsent:
            loop.call_soon(self._flush)
        if part is None:
            self._unsent.append(command)
            self._replies.append(reply)
        elif merging and merging[0] is command and len(merging[2]) < _MOST_MERGED:
            merging[1].extend(part)
            merging[2].append(reply)
        else:
            _, arguments, replies = self._merging = command, [*command, *part], [reply]
            self._unsent.append(arguments)
            self._replies.append(replies)
        return reply

    async def run(self, first: AbstractConnection) -> None:
        connection: AbstractConnection | None = first
        while True:
            failure: type[OSError] = ConnectionError
            try:
                if connection is None:
                    async with asyncio.timeout(TIMEOUT_SECONDS):
                        connection = await self._primary.connect()
                    self._reconnected()
                self._wire = Wire(connection, self._receive)
                self._flush()
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._wire.until_lost())
                    group.create_task(self._time_out())
                    group.create_task(self._primary.watch(connection))
            except* TimeoutError:
                failure = TimeoutError
            except* (RedisError, OSError):
                pass
            finally:
                self.cuts += 1
                for reply in self._replies:
                    _settle(reply, failure())
                self._wire, self._unsent, self._replies, self._merging = None, [], deque(), None
                self._wanted.clear()
                if connection:
                    await connection.disconnect(nowait=True)
            connection = None
            await asyncio.sleep(_RETRY_SECONDS)
            await self._wanted.wait()

    def _flush(self) -> None:
        if self._wire:
            self._wire.send(self._unsent)
            self._unsent, self._merging = [], None
        elif self._unsent:
            self._wanted.set()

    def _receive(self, result: Any) -> None:
        # It has become a replica, or is turning us away, which is the only time that it speaks unasked.
        if not self._replies or isinstance(result, _UNFIT):
            raise ConnectionError
        _settle(self._replies.popleft(), result)

    async def _time_out(self) -> None:
        """Raise `TimeoutError` when the oldest call is overdue. One timer is cheaper than one a call."""
        oldest, checks = None, 0
        while checks < _CHECKS:
            await asyncio.sleep(TIMEOUT_SECONDS / _CHECKS)
            waiting = self._replies[0] if self._replies else None
            oldest, checks = waiting, checks + 1 if waiting and waiting is oldest else 1
        raise TimeoutError


def _settle(replies: Reply | list[Reply], result: Any) -> None:
    if type(replies) is not list:
        replies, result = [replies], [result]  # type: ignore[list-item]
    for reply, own in zip(replies, result if type(result) is list else repeat(result)):  # noqa: B905
        if not reply.done():
            reply.set_exception(own) if isinstance(own, Exception) else reply.set_result(own)
