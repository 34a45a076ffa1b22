"""The server's handle on one thinker process."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pickle import UnpicklingError
from typing import Any

from fivehundred import Knowledge
from fivehundred.records.review import HandReview

from . import priority
from .frames import Advice, Failure, MoveRequest, ReviewRequest, frame, read

_COMPILE_SECONDS = 900
_FROZEN_SECONDS = 4
_REVIEW_SECONDS = 900  # It has only the time that nothing else wants.


class ThinkerFailed(Exception):
    """The process could not start, ended or stopped answering, and must be replaced."""


class Thinker:
    """Threads wait on its pipes and for its end, which the event loop that we need on Windows cannot do."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.pid, self._questions, self._answers = process.pid, process.stdin, process.stdout
        self._process = process
        self._pipe_thread, waiting_thread = ThreadPoolExecutor(1, "thinker"), ThreadPoolExecutor(1, "thinker")
        self.ended = asyncio.wrap_future(waiting_thread.submit(process.wait))
        waiting_thread.shutdown(wait=False)

    async def warm(self) -> None:
        """Wait until the process has loaded the search."""
        if failure := await self._ask(None, _COMPILE_SECONDS):
            raise ThinkerFailed(failure)
        priority.give_way(self.pid)

    async def think(self, knowledge: Knowledge, seconds: float, to_win: bool = False) -> Advice | Failure:
        request = MoveRequest(knowledge, seconds, to_win)
        reply: Advice | Failure = await self._ask(request, seconds + _FROZEN_SECONDS)
        return reply

    async def review(self, record: dict[str, Any], number: int) -> HandReview | Failure:
        reply: HandReview | Failure = await self._ask(ReviewRequest(record, number), _REVIEW_SECONDS)
        return reply

    async def kill(self) -> None:
        self._process.kill()
        self._pipe_thread.submit(self._close_pipes)
        self._pipe_thread.shutdown(wait=False)
        await self.ended

    async def _ask(self, question: MoveRequest | ReviewRequest | None, seconds: float) -> Any:
        message = frame(question) if question else b""
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(self._pipe_thread.submit(self._exchange, message))
        except TimeoutError:
            raise ThinkerFailed("It stopped answering.") from None
        except (EOFError, OSError, UnpicklingError):
            raise ThinkerFailed("It ended.") from None

    def _exchange(self, message: bytes) -> Any:
        self._questions.write(message)
        self._questions.flush()
        return read(self._answers)

    def _close_pipes(self) -> None:
        self._answers.close()
        with suppress(OSError):
            self._questions.close()


@asynccontextmanager
async def spawned(*, idle: bool = False) -> AsyncIterator[Thinker]:
    """Start a thinker, and kill it when the block ends."""
    thinker = Thinker(_start())
    try:
        priority.lower(thinker.pid, idle=idle)
        yield thinker
    finally:
        await thinker.kill()


def _start() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            (sys.executable, "-P", "-m", "fivehundred_server.thinkers"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # In solo it would write over the table. Failures come by the pipe.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=priority.CREATION_FLAGS,
        )
    except OSError as error:
        raise ThinkerFailed(str(error)) from None
