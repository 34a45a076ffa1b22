"""A pipelined connection to Redis, which carries all of a process's calls.

A pool would spend a write, a read and an fsync on each call. Here, calls made together share them.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

Command = tuple[str | bytes | int, ...]

TIMEOUT_SECONDS = 2
_CHECKS = 4
_RETRY_SECONDS = 0.05
_MOST_CALLS = 20_000


class Pipeline:
    def __init__(self, connect: Callable[[], AbstractConnection]) -> None:
        self._connect = connect
        self._unsent: list[Command] = []
        self._replies: deque[asyncio.Future[Any]] = deque()  # In the order of the calls, sent or not.
        self._wake = asyncio.Event()
        self.closed = False

    def call(self, command: Command) -> asyncio.Future[Any]:
        """Queue a command. Its reply fails with `ConnectionError` on a cut, and `TimeoutError` on silence."""
        if self.closed or len(self._replies) >= _MOST_CALLS:
            raise TimeoutError
        reply = asyncio.get_running_loop().create_future()
        self._unsent.append(command)
        self._replies.append(reply)
        self._wake.set()
        return reply

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            connection = self._connect()
            failure: type[OSError] = ConnectionError
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await connection.connect()  # type: ignore[no-untyped-call]
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._send(connection))
                    group.create_task(self._receive(connection))
                    group.create_task(self._time_out())
            except* TimeoutError:
                failure = TimeoutError
            except* (RedisError, OSError):
                pass
            finally:
                _fail(self._replies, failure)
                self._unsent, self._replies = [], deque()
                self._wake.clear()
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send(self, connection: AbstractConnection) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            # Sending would quietly connect again, and replies would go to the wrong calls.
            if not connection.is_connected:
                raise ConnectionError
            commands, self._unsent = self._unsent, []
            await connection.send_packed_command(b"".join(map(pack_command, commands)), False)  # type: ignore[arg-type]

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            try:
                result = await connection.read_response()
            except ResponseError as error:
                result = error
            if not self._replies:
                raise ConnectionError  # Redis speaks unasked only to turn a client away.
            if not (reply := self._replies.popleft()).done():
                reply.set_exception(result) if isinstance(result, Exception) else reply.set_result(result)

    async def _time_out(self) -> None:
        """Raise `TimeoutError` when the oldest call is overdue. One timer is cheaper than one a call."""
        oldest, checks = None, 0
        while checks < _CHECKS:
            await asyncio.sleep(TIMEOUT_SECONDS / _CHECKS)
            waiting = self._replies[0] if self._replies else None
            oldest, checks = waiting, checks + 1 if waiting and waiting is oldest else 1
        raise TimeoutError


def _fail(replies: Iterable[asyncio.Future[Any]], failure: type[OSError]) -> None:
    for reply in replies:
        if not reply.done():
            reply.set_exception(failure())
