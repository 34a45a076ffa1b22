"""Background work. Every task has an owner, which cancels and awaits it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from .protocol.refusals import Unavailable

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._closed = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def repeat(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        async def forever() -> None:
            while not self._closed:
                await asyncio.sleep(seconds)
                try:
                    await job()
                except Unavailable:
                    pass  # The store has logged it, and the next round tries again.
                except Exception:
                    log.exception("background job failed")

        self.start(forever())

    def persist(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        """Do a job once, trying again for as long as a store is down."""

        async def until_done() -> None:
            while True:
                try:
                    return await job()
                except Unavailable:
                    await asyncio.sleep(seconds)

        self.start(until_done())

    async def close(self) -> None:
        self._closed = True
        # A library may swallow one cancellation, so keep asking.
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.1)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background task failed", exc_info=error)
