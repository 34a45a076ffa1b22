"""Waking a table in memory: at its deadline, when its expert has answered, or to try a job again."""

import asyncio
from collections.abc import Callable
from math import inf

from ...clock import SECOND, Clock
from ...workers.pool import WorkerPool
from ..model import absence
from ..model.deadlines import Due
from .expert_turn import ExpertTurn, wants_a_thinker
from .held import Held
from .jobs import Job
from .room import Room

_RETRY = 500
# The process that wrote a deadline fires it on time. The others give it this long.
_WRITERS_HEAD_START = 250


class Waking:
    def __init__(self, clock: Clock, thinkers: WorkerPool, ask: Callable[[str, Job], None]) -> None:
        self._clock, self._thinkers, self._ask = clock, thinkers, ask

    def arrange(self, held: Held) -> None:
        """Wake for the next thing to do."""
        room = held.room
        self._set_thinking(room)
        if held.owed:
            self._wake(held, _RETRY, Job.NONE)
        elif (deadline := room.next_due) is None or deadline.due is Due.REPORT:
            return
        elif absence.arrival(room.table, room.audience.users):
            self._wake(held, 0, Job.PRESENCE)
        else:
            head_start = 0 if room.wrote_last else _WRITERS_HEAD_START
            self._wake(held, max(deadline.at - self._clock(), 0) + head_start, Job.DEADLINE)

    def _wake(self, held: Held, wait: int, job: Job) -> None:
        """Set the table's timer, unless it is due sooner. Waking early does no harm, and sets the next."""
        loop = asyncio.get_running_loop()
        if (at := loop.time() + wait / SECOND) < held.wakes_at:
            if held.timer:
                held.timer.cancel()
            held.wakes_at, held.timer = at, loop.call_at(at, self._woken, held, job)

    def _woken(self, held: Held, job: Job) -> None:
        held.wakes_at = inf
        self._ask(held.room.id, job)

    def _set_thinking(self, room: Room) -> None:
        """Ask a thinker for an expert's move. Only the process that wrote the last entry does."""
        table, deadline = room.loaded, room.deadline
        if table is None:
            return
        if not self._thinkers.started and wants_a_thinker(table):
            self._thinkers.warm()
        if deadline and deadline.due is Due.EXPERT_MOVE and room.wrote_last and not room.expert:
            assert table.game.to_act is not None
            known, left = table.game.knowledge(table.game.to_act), max(deadline.at - self._clock(), 0)
            room.expert = ExpertTurn(
                table.game, self._thinkers.ask(known, self._thinkers.seconds, left / SECOND)
            )
            room.expert.answer.add_done_callback(lambda _: self._ask(room.id, Job.DEADLINE))
