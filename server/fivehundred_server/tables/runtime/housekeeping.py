"""The slow, cheap checks that put right whatever a crash or a lost notice left undone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from random import sample

from ...clock import SECOND, Clock
from ...protocol.ids import is_table_id
from ...protocol.refusals import UNREADABLE, Unavailable
from ...store.interface import Store
from ..model.rewinding import is_ahead
from .jobs import Job
from .lease import Lease
from .rooms import Rooms

log = logging.getLogger(__name__)

# A process that has the table in memory fires its deadlines well before this.
_OVERDUE = SECOND
_TABLES_AT_ONCE = 20
_OVERDUE_IN_A_ROUND = 200
_OVERDUE_LOOKED_AT = 2000
_HEADS_AT_ONCE = 500
_END_OF_TIME, _MOST_REWOUND = 2**53, 1_000_000


class Housekeeping:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        lease: Lease,
        rooms: Rooms,
        other_log: Callable[[str], Awaitable[None]],
    ) -> None:
        """`other_log` does what is due in a log that is not a table's."""
        self._other_log = other_log
        self._store, self._clock, self._lease, self._rooms = store, clock, lease, rooms
        self._lapsed: list[str] = []
        self._forgiven = 0
        self._to_rewind: list[str] = []

    async def beat(self) -> None:
        self._lapsed = await self._lease.beat(self._rooms.visits)
        outage = self._lease.last_outage
        if outage != self._forgiven:
            self._forgiven = outage
            for room in self._rooms:
                if room.loaded and room.loaded.clock_from < outage and room.loaded.turn_seconds:
                    self._rooms.ask(room.id, Job.RESTART_CLOCK)

    async def sweep(self) -> None:
        """Mark dead processes' users as away, and fire the deadlines that nobody else has."""
        lapsed, self._lapsed = self._lapsed, []
        for process in lapsed:
            visits = await self._store.visits(process)
            tables = sorted({table for table, _ in visits})
            # Its visits go last, so that if this process dies too, another starts from the top.
            if await self._do_all(tables, Job.CATCH_UP | Job.RESTART_CLOCK | Job.PRESENCE):
                await self._store.depart(process, visits)
                await self._do_all(tables, Job.PRESENCE)
                await self._store.forget_process(process)
        await self._rewind()
        overdue = await self._store.overdue(self._clock() - _OVERDUE, _OVERDUE_LOOKED_AT)
        # At random, so that processes share the work and no table can block the queue.
        chosen = sample(overdue, min(len(overdue), _OVERDUE_IN_A_ROUND))
        await self._do_all(chosen, Job.CATCH_UP | Job.DEADLINE)

    async def compare(self) -> None:
        """Compare each table's last entry with the store's, in case a notice was lost."""
        rooms = [room for room in self._rooms if room.audience.users]
        for start in range(0, len(rooms), _HEADS_AT_ONCE):
            batch = rooms[start : start + _HEADS_AT_ONCE]
            for room, head in zip(batch, await self._store.heads([room.id for room in batch]), strict=True):
                if room.loaded and room.loaded.head != head:
                    self._rooms.ask(room.id, Job.CATCH_UP | Job.CHAT)

    async def _rewind(self) -> None:
        """After the clock has gone back, visit every log, since its stored deadline may now be far off."""
        now = self._clock()
        if self._lease.clock_went_back:
            self._to_rewind = await self._store.overdue(_END_OF_TIME, _MOST_REWOUND)
            self._lease.clock_went_back = False
        here = [room.id for room in self._rooms if room.loaded and is_ahead(room.loaded, now)]
        logs = dict.fromkeys(here + self._to_rewind[:_OVERDUE_IN_A_ROUND])
        if logs and await self._do_all(logs, Job.CATCH_UP | Job.REWIND):
            del self._to_rewind[:_OVERDUE_IN_A_ROUND]

    async def _do_all(self, tables: Iterable[str], jobs: Job) -> bool:
        """Run jobs at many tables. False if the store failed; an unreadable table is passed over."""
        pending, answered = iter(tables), True

        async def work() -> None:
            nonlocal answered
            for table in pending:
                try:
                    await (self._rooms.do(table, jobs) if is_table_id(table) else self._other_log(table))
                except UNREADABLE:
                    pass
                except Unavailable:
                    answered = False
                    return
                except Exception:
                    log.exception("job failed", extra={"table": table})

        await asyncio.gather(*(work() for _ in range(_TABLES_AT_ONCE)))
        return answered
