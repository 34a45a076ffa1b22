"""A bound on the work that one route has under way, so that no crowd at it starves the others."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from fivehundred_words import m

from ..protocol.refusals import Unavailable

T = TypeVar("T")

AT_ONCE, MOST_WAITING, LONGEST_WAIT_SECONDS = 2, 2000, 10


class Throttle(Generic[T]):
    """Requests with one key take turns, and those that wait together share an answer. Work that has begun is
    not shared, as it may have missed what a later caller has just done.
    """

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._begun: dict[Hashable, asyncio.Event] = {}
        self._waiting: dict[Hashable, asyncio.Task[T]] = {}

    async def run(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        if key not in self._waiting:
            if not (self._slots.locked() or key in self._begun):
                await self._slots.acquire()
                return await self._in_slot(key, work)
            if len(self._waiting) >= MOST_WAITING:
                raise Unavailable(m.refusal.busy())
            self._waiting[key] = asyncio.create_task(self._in_turn(key, work))
        return await self._waiting[key]

    async def _in_turn(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                if key in self._begun:
                    await self._begun[key].wait()
                await self._slots.acquire()
        except TimeoutError:
            raise Unavailable(m.refusal.busy()) from None
        finally:
            del self._waiting[key]
        return await self._in_slot(key, work)

    async def _in_slot(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        self._begun[key] = asyncio.Event()
        try:
            return await work()
        finally:
            self._begun.pop(key).set()
            self._slots.release()
