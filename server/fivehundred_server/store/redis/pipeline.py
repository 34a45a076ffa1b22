"""A pipelined connection to Redis, which carries all of a process's calls.

A pool would spend a write, a read and an fsync on each call. Here, calls made together share them.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import repeat
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ReadOnlyError, RedisError, ResponseError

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


class Pipeline:
    def __init__(self, primary: Primary, reconnected: Callable[[], None]) -> None:
        self._primary, self._reconnected = primary, reconnected
        self._unsent: list[Command | list[Argument]] = []
        self._replies: deque[Reply | list[Reply]] = deque()  # In the order of the calls, sent or not.
        self._merging: tuple[Command, list[Argument], list[Reply]] | None = None
        self._wake = asyncio.Event()
        self.closed = False
        self.cuts = 0  # How many connections have been lost.

    def call(self, command: Command, part: Command | None = None) -> Reply:
        """Queue a command. Its reply fails with `ConnectionError` on a cut, and `TimeoutError` on silence.

        Parts that are given with the very same `command` are sent as one. It answers with a list, in order.
        """
        if self.closed or len(self._replies) >= _MOST_CALLS:
            raise TimeoutError
        reply, merging = asyncio.get_running_loop().create_future(), self._merging
        if part is None:
            self._queue(command, reply)
        elif merging and merging[0] is command and len(merging[2]) < _MOST_MERGED:
            merging[1].extend(part)
            merging[2].append(reply)
        else:
            merging = self._merging = command, [*command, *part], [reply]
            self._queue(merging[1], merging[2])
        return reply

    def _queue(self, command: Command | list[Argument], reply: Reply | list[Reply]) -> None:
        self._unsent.append(command)
        self._replies.append(reply)
        self._wake.set()

    async def run(self, first: AbstractConnection) -> None:
        connection: AbstractConnection | None = first
        while True:
            failure: type[OSError] = ConnectionError
            try:
                if connection is None:
                    async with asyncio.timeout(TIMEOUT_SECONDS):
                        connection = await self._primary.connect()
                    self._reconnected()
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._send(connection))
                    group.create_task(self._receive(connection))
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
                self._unsent, self._replies, self._merging = [], deque(), None
                self._wake.clear()
                if connection:
                    await connection.disconnect(nowait=True)
            connection = None
            await asyncio.sleep(_RETRY_SECONDS)
            await self._wake.wait()

    async def _send(self, connection: AbstractConnection) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            # Sending would quietly connect again, and replies would go to the wrong calls.
            if not connection.is_connected:
                raise ConnectionError
            commands, self._unsent, self._merging = self._unsent, [], None
            packed = [pack_command(tuple(each)) for each in commands]  # type: ignore[arg-type]
            await connection.send_packed_command(b"".join(packed), False)

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            try:
                result = await connection.read_response()
            except ReadOnlyError:
                raise  # It has become a replica. The heartbeat finds that out within a second.
            except ResponseError as error:
                result = error
            if not self._replies:
                raise ConnectionError  # Redis speaks unasked only to turn a client away.
            _settle(self._replies.popleft(), result)

    async def _time_out(self) -> None:
        """Raise `TimeoutError` when the oldest call is overdue. One timer is cheaper than one a call."""
        oldest, checks = None, 0
        while checks < _CHECKS:
            await asyncio.sleep(TIMEOUT_SECONDS / _CHECKS)
            waiting = self._replies[0] if self._replies else None
            oldest, checks = waiting, checks + 1 if waiting and waiting is oldest else 1
        raise TimeoutError


def _settle(reply: Reply | list[Reply], result: Any) -> None:
    if isinstance(reply, list):
        for each, own in zip(reply, result if isinstance(result, list) else repeat(result), strict=False):
            _settle(each, own)
    elif not reply.done():
        reply.set_exception(result) if isinstance(result, Exception) else reply.set_result(result)
