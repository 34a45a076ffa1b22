"""The server's handle on one thinker process."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from fivehundred import Knowledge
from fivehundred.records.review import HandReview

from . import priority
from .frames import Advice, Failure, MoveRequest, ReviewRequest, frame, receive

_COMPILE_SECONDS = 900
_FROZEN_SECONDS = 4
_REVIEW_SECONDS = 900  # It has only the time that nothing else wants.


class ThinkerFailed(Exception):
    """The process could not start, ended or stopped answering, and must be replaced."""


class Thinker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.pid, self._questions, self._answers = process.pid, process.stdin, process.stdout
        self.ended = asyncio.ensure_future(process.wait())

    async def warm(self) -> None:
        """Wait until the process has loaded the search."""
        if failure := await self._receive(_COMPILE_SECONDS):
            raise ThinkerFailed(failure[0])
        priority.give_way(self.pid)

    async def think(self, knowledge: Knowledge, seconds: float) -> Advice | Failure:
        reply: Advice | Failure = await self._ask(MoveRequest(knowledge, seconds), seconds + _FROZEN_SECONDS)
        return reply

    async def review(self, record: dict[str, Any], number: int) -> HandReview | Failure:
        reply: HandReview | Failure = await self._ask(ReviewRequest(record, number), _REVIEW_SECONDS)
        return reply

    async def _ask(self, question: MoveRequest | ReviewRequest, seconds: float) -> Any:
        if self._questions.is_closing():
            raise ThinkerFailed("It ended.")
        self._questions.write(frame(question))
        return await self._receive(seconds)

    async def _receive(self, seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                return await receive(self._answers)
        except TimeoutError:
            raise ThinkerFailed("It stopped answering.") from None
        except (EOFError, OSError):
            raise ThinkerFailed("It ended.") from None


@asynccontextmanager
async def spawned(*, idle: bool = False) -> AsyncIterator[Thinker]:
    """Start a thinker, and kill it when the block ends."""
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "fivehundred_server.thinkers"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # In solo it would write over the table. Failures come by the pipe.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=priority.CREATION_FLAGS,
        )
    except OSError as error:
        raise ThinkerFailed(str(error)) from None
    priority.lower(process.pid, idle=idle)
    thinker = Thinker(process)
    try:
        yield thinker
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        assert process.stdin
        process.stdin.close()
        await thinker.ended
