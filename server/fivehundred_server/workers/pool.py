"""The pool of workers, and the queue of jobs that wait for one."""

import asyncio
import logging
from collections import deque
from time import monotonic
from typing import NamedTuple, TypeVar

from fivehundred import Knowledge
from fivehundred.question import HandAdvice, Question

from ..process import memory
from ..process.cores import usable_cores
from ..tasks import Tasks
from .messages import Advice, Failure, MoveRequest
from .worker import Worker, WorkerFailed, spawned

log = logging.getLogger(__name__)

T = TypeVar("T")
Answer = asyncio.Future[Advice | None]

_MOST_WORKERS = 8
_BYTES_EACH = 200_000_000  # For a server process, a worker or the coach.
_MOST_WAITING = 100
# Questions about a hand: how many may wait, and the seconds in which each is answered or given up.
_MOST_QUESTIONS, _QUESTION_WAIT = 4, 3
# Seconds. A search ends a little after its time, and its answer has yet to travel.
_MARGIN = 0.4
_LOADING = 5
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.1, 60


class _Job(NamedTuple):
    request: MoveRequest
    wanted_by: float
    answer: Answer


def share_of_cores(server_processes: int) -> int:
    """How many workers each process may have, leaving a core for the tables, and memory for all."""
    most = min(usable_cores() - 1, _MOST_WORKERS) // server_processes
    if limit := memory.limit():
        most = min(most, limit // _BYTES_EACH // server_processes - 2)
    return max(1, most)


class WorkerPool:
    """A pool that starts a worker when one is first wanted, and more only when jobs queue.

    With `seconds` of 0 it starts none.
    """

    def __init__(self, tasks: Tasks, seconds: float, most: int) -> None:
        self.seconds = seconds
        self.ready: set[int] = set()  # Their process ids.
        self._tasks, self._most = tasks, most if seconds else 0
        self.started = self._busy = 0
        self._loaded_by = 0.0
        self._waiting: deque[_Job] = deque()
        self._questions: dict[Question, asyncio.Future[HandAdvice | None]] = {}
        self._asked = asyncio.Event()

    def warm(self) -> None:
        """Start the first worker, so that it has loaded before it is needed."""
        if not self.started:
            self._start_another()

    def ask(self, knowledge: Knowledge, seconds: float, within: float, to_win: bool = False) -> Answer:
        """The expert's advice after at most `seconds` of thought, or None. Either comes `within` seconds."""
        self.warm()
        loop, now = asyncio.get_running_loop(), monotonic()
        answer: Answer = loop.create_future()
        self._waiting = deque(job for job in self._waiting if not job.answer.done())
        # A worker that is loading is worth waiting for. One that is compiling is not.
        if len(self._waiting) >= _MOST_WAITING or not (self.ready or now < self._loaded_by):
            answer.set_result(None)
            return answer
        self._waiting.append(_Job(MoveRequest(knowledge, seconds, to_win), now + within, answer))
        self._asked.set()
        too_late = loop.call_later(within, _resolve, answer, None)
        answer.add_done_callback(lambda _: too_late.cancel())
        # One at a time, so that only the first compiles.
        if self._busy == self.started:
            self._start_another()
        return answer

    async def advise(self, question: Question) -> HandAdvice | None:
        """A searched answer, or soon None. It waits behind every table, and never adds a second worker."""
        self.warm()
        loop, may_come = asyncio.get_running_loop(), self.ready or monotonic() < self._loaded_by
        self._questions = {each: answer for each, answer in self._questions.items() if not answer.done()}
        if question not in self._questions:
            if len(self._questions) >= _MOST_QUESTIONS or not may_come:
                return None
            answer = self._questions[question] = loop.create_future()
            too_late = loop.call_later(_QUESTION_WAIT, _resolve, answer, None)
            answer.add_done_callback(lambda _: too_late.cancel())
            self._asked.set()
        # Others may be waiting for the same answer.
        return await asyncio.shield(self._questions[question])

    def _start_another(self) -> None:
        if self.started < self._most:
            self.started += 1
            self._loaded_by = monotonic() + _LOADING
            self._tasks.start(self._supervise_one())

    async def _supervise_one(self) -> None:
        """Keep one worker running, and restart it with a backoff when it fails."""
        backoff = _FIRST_BACKOFF
        while True:
            try:
                async with spawned() as worker:
                    log.info("thinker started", extra={"thinker": worker.pid})
                    await worker.warm()
                    log.info("thinker ready", extra={"thinker": worker.pid})
                    backoff = _FIRST_BACKOFF
                    await self._run_jobs(worker)
            except WorkerFailed as cause:
                log.warning("replacing a thinker", extra={"cause": str(cause)})
            await asyncio.sleep(backoff)
            backoff = min(backoff * 4, _LONGEST_BACKOFF)

    async def _run_jobs(self, worker: Worker) -> None:
        self.ready.add(worker.pid)
        worker.ended.add_done_callback(lambda _: self._asked.set())
        try:
            while not worker.ended.done():
                if self._waiting:
                    await self._run_job(worker, self._waiting.popleft())
                elif self._questions:
                    await self._answer_question(worker)
                else:
                    self._asked.clear()
                    await self._asked.wait()
            raise WorkerFailed("It ended.")
        finally:
            self.ready.discard(worker.pid)

    async def _run_job(self, worker: Worker, job: _Job) -> None:
        share = job.request.seconds / (1 + len(self._waiting) / len(self.ready))
        seconds = min(share, job.wanted_by - _MARGIN - monotonic())
        self._busy += 1
        try:
            if seconds > 0 and not job.answer.done():
                reply = await worker.think(job.request._replace(seconds=seconds))
                if isinstance(reply, Failure):
                    log.error("the expert failed", extra=reply.fields)
                else:
                    _resolve(job.answer, reply)
        finally:
            self._busy -= 1
            _resolve(job.answer, None)

    async def _answer_question(self, worker: Worker) -> None:
        answer = self._questions.pop(question := next(iter(self._questions)))
        self._busy += 1
        try:
            reply = None if answer.done() else await worker.advise(question)
            if isinstance(reply, Failure):
                log.error("the advice failed", extra=reply.fields)
            else:
                _resolve(answer, reply)
        finally:
            self._busy -= 1
            _resolve(answer, None)


def _resolve(answer: asyncio.Future[T | None], advice: T | None) -> None:
    if not answer.done():
        answer.set_result(advice)
