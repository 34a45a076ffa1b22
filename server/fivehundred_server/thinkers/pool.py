"""The pool of thinkers, and the queue of questions that wait for one."""

import asyncio
import logging
from collections import deque
from time import monotonic
from typing import NamedTuple

from fivehundred import Knowledge

from ..process.cores import usable_cores
from ..tasks import Tasks
from .frames import Advice, Failure
from .thinker import Thinker, ThinkerFailed, spawned

log = logging.getLogger(__name__)

Answer = asyncio.Future[Advice | None]

_MOST_THINKERS = 8
_MOST_WAITING = 100
# Seconds. A search ends a little after its time, and its answer has yet to travel.
_MARGIN = 0.4
_LOADING = 5
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.1, 60


class _Question(NamedTuple):
    knowledge: Knowledge
    seconds: float
    to_win: bool
    wanted_by: float
    answer: Answer


def share_of_cores(server_processes: int) -> int:
    """How many thinkers each process may have, leaving a core for the tables."""
    return max(1, min(usable_cores() - 1, _MOST_THINKERS) // server_processes)


class Thinkers:
    """A pool that starts a thinker when one is first wanted, and more only when questions queue.

    With `seconds` of 0 it starts none.
    """

    def __init__(self, tasks: Tasks, seconds: float, most: int) -> None:
        self.seconds = seconds
        self.ready: set[int] = set()  # Their process ids.
        self._tasks, self._most = tasks, most if seconds else 0
        self.started = self._busy = 0
        self._loaded_by = 0.0
        self._waiting: deque[_Question] = deque()
        self._asked = asyncio.Event()

    def warm(self) -> None:
        """Start the first thinker, so that it has loaded before it is needed."""
        if not self.started:
            self._start_another()

    def ask(self, knowledge: Knowledge, seconds: float, within: float, to_win: bool = False) -> Answer:
        """The expert's advice after at most `seconds` of thought, or None. Either comes `within` seconds."""
        self.warm()
        loop, now = asyncio.get_running_loop(), monotonic()
        answer: Answer = loop.create_future()
        self._waiting = deque(question for question in self._waiting if not question.answer.done())
        # A thinker that is loading is worth waiting for. One that is compiling is not.
        if len(self._waiting) >= _MOST_WAITING or not (self.ready or now < self._loaded_by):
            answer.set_result(None)
            return answer
        self._waiting.append(_Question(knowledge, seconds, to_win, now + within, answer))
        self._asked.set()
        too_late = loop.call_later(within, _settle, answer, None)
        answer.add_done_callback(lambda _: too_late.cancel())
        # One at a time, so that only the first compiles.
        if self._busy == self.started:
            self._start_another()
        return answer

    def _start_another(self) -> None:
        if self.started < self._most:
            self.started += 1
            self._loaded_by = monotonic() + _LOADING
            self._tasks.start(self._supervise_one())

    async def _supervise_one(self) -> None:
        """Keep one thinker running, and restart it with a backoff when it fails."""
        backoff = _FIRST_BACKOFF
        while True:
            try:
                async with spawned() as thinker:
                    log.info("thinker started", extra={"thinker": thinker.pid})
                    await thinker.warm()
                    log.info("thinker ready", extra={"thinker": thinker.pid})
                    backoff = _FIRST_BACKOFF
                    await self._serve_questions(thinker)
            except ThinkerFailed as cause:
                log.warning("replacing a thinker", extra={"cause": str(cause)})
            await asyncio.sleep(backoff)
            backoff = min(backoff * 4, _LONGEST_BACKOFF)

    async def _serve_questions(self, thinker: Thinker) -> None:
        self.ready.add(thinker.pid)
        thinker.ended.add_done_callback(lambda _: self._asked.set())
        try:
            while not thinker.ended.done():
                if self._waiting:
                    await self._answer(thinker, self._waiting.popleft())
                else:
                    self._asked.clear()
                    await self._asked.wait()
            raise ThinkerFailed("It ended.")
        finally:
            self.ready.discard(thinker.pid)

    async def _answer(self, thinker: Thinker, question: _Question) -> None:
        share = question.seconds / (1 + len(self._waiting) / len(self.ready))
        seconds = min(share, question.wanted_by - _MARGIN - monotonic())
        self._busy += 1
        try:
            if seconds > 0 and not question.answer.done():
                reply = await thinker.think(question.knowledge, seconds, question.to_win)
                if isinstance(reply, Failure):
                    log.error("the expert failed", extra=reply.fields)
                else:
                    _settle(question.answer, reply)
        finally:
            self._busy -= 1
            _settle(question.answer, None)


def _settle(answer: Answer, advice: Advice | None) -> None:
    if not answer.done():
        answer.set_result(advice)
