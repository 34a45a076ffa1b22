"""A bound on the work that one route has under way, so that no crowd at it starves the others."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from ..protocol.refusals import Unavailable

T = TypeVar("T")

AT_ONCE, MOST_WAITING, LONGEST_WAIT_SECONDS = 2, 2000, 10
_BUSY = "Many people are asking for that just now. Try again in a moment."


class Throttle(Generic[T]):
    """Requests with one key that wait together share an answer. Work that has begun is not shared, as it
    may have missed what a later caller has just done.
    """

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._waiting: dict[Hashable, asyncio.Task[T]] = {}

    async def run(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        if not self._slots.locked():
            async with self._slots:
                return await work()
        if key not in self._waiting:
            if len(self._waiting) >= MOST_WAITING:
                raise Unavailable(_BUSY)
            self._waiting[key] = asyncio.create_task(self._in_turn(key, work))
        return await self._waiting[key]

    async def _in_turn(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise Unavailable(_BUSY) from None
        finally:
            del self._waiting[key]
        try:
            return await work()
        finally:
            self._slots.release()
