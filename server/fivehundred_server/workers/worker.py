"""The server's handle on one worker process."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

from fivehundred.question import HandAdvice, Question
from fivehundred.records.review import HandReview

from ..process import memory
from . import priority
from .messages import COACH, Advice, Failure, FirstLookRequest, MoveRequest, Request, ReviewRequest, send

_COMPILE_SECONDS = 900
_FROZEN_SECONDS = 4
_QUESTION_SECONDS = 30
_REVIEW_SECONDS = 900  # It has only the time that nothing else wants.


class WorkerFailed(Exception):
    """The process could not start, ended or stopped answering, and must be replaced."""


class Worker:
    """Threads wait on its pipes and for its end, which the event loop that we need on Windows cannot do."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.pid, self._requests, self._answers = process.pid, process.stdin, process.stdout
        self._process = process
        self._pipe_thread, waiting_thread = ThreadPoolExecutor(1, "worker"), ThreadPoolExecutor(1, "worker")
        self.ended = asyncio.wrap_future(waiting_thread.submit(process.wait))
        waiting_thread.shutdown(wait=False)

    async def warm(self) -> None:
        """Wait until the process has loaded the search."""
        if failure := await self._ask(None, _COMPILE_SECONDS):
            raise WorkerFailed(failure)
        priority.make_idle(self.pid)

    async def think(self, request: MoveRequest) -> Advice | Failure:
        reply: Advice | Failure = await self._ask(request, request.seconds + _FROZEN_SECONDS)
        return reply

    async def advise(self, question: Question) -> HandAdvice | Failure:
        reply: HandAdvice | Failure = await self._ask(question, _QUESTION_SECONDS)
        return reply

    async def review(self, request: ReviewRequest | FirstLookRequest) -> HandReview | Failure:
        reply: HandReview | Failure = await self._ask(request, _REVIEW_SECONDS)
        return reply

    async def kill(self) -> None:
        self._process.kill()
        self._pipe_thread.submit(self._close_pipes)
        self._pipe_thread.shutdown(wait=False)
        await self.ended

    async def _ask(self, request: Request | None, seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(self._pipe_thread.submit(self._exchange, request))
        except TimeoutError:
            raise WorkerFailed("It stopped answering.") from None
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerFailed("It ended.") from None

    def _exchange(self, request: Request | None) -> Any:
        if request:
            send(self._requests, request)
        return pickle.load(self._answers)

    def _close_pipes(self) -> None:
        self._answers.close()
        with suppress(OSError):
            self._requests.close()


@asynccontextmanager
async def spawned(*, coach: bool = False) -> AsyncIterator[Worker]:
    """Start a worker, and kill it when the block ends."""
    worker = Worker(_start([COACH] if coach else []))
    memory.children[worker.pid] = "coach" if coach else "thinker"
    try:
        priority.lower(worker.pid, idle=coach)
        yield worker
    finally:
        del memory.children[worker.pid]
        await worker.kill()


def _start(arguments: list[str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            (sys.executable, "-P", "-m", "fivehundred_server.workers", *arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # In solo it would write over the table. Failures come by the pipe.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=priority.CREATION_FLAGS,
        )
    except OSError as error:
        raise WorkerFailed(str(error)) from None
