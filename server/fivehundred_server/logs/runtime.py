"""The logs that a process has in memory, and the checks that finish whatever a crash left undone."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from random import sample
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from ..clock import DRIFT, HOUR, MINUTE, SECOND, Clock
from ..store.interface import END_OF_TIME, Heartbeat, Store, Stored
from ..tasks import Tasks
from .lease import Lease, Visit
from .log import Log

AnyLog = Log[Any, Any]
L = TypeVar("L", bound=AnyLog)
P = ParamSpec("P")

KEPT_AFTER_DELIVERY = HOUR
_MOST_RECENT = 200
# A process that follows the log fires its deadlines well before this.
_OVERDUE = SECOND
_AT_ONCE, _IN_A_ROUND, _OVERDUE_LOOKED_AT, _HEADS_AT_ONCE = 20, 200, 2000, 500
# Days of outage leave every slow game overdue. They are in no hurry, and must leave the time to others.
_FROM_A_BACKLOG, _LATELY = 25, MINUTE
_DELIVERED_IN_A_ROUND, _MOST_VISITED = 1000, 1_000_000


class Logs(Generic[L]):
    """The logs of one kind. One stays in memory while it is followed, in use, or among the last used."""

    def __init__(
        self,
        runtime: "Runtime",
        kind: Callable[Concatenate[str, "Logs[L]", P], L],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> None:
        self.runtime, self.kind = runtime, cast(type[L], kind)
        self._make: Callable[[str], L] = lambda log_id: kind(log_id, self, *arguments, **named)
        self.kept: dict[str, L] = {}
        self._in_use: WeakValueDictionary[str, L] = WeakValueDictionary()
        self._recent: OrderedDict[str, L] = OrderedDict()
        # Is given the finished logs in the outbox, and retires each once nothing more is owed for it.
        self.deliver: Callable[[list[str]], Awaitable[None]] = runtime.retire
        runtime.kinds.append(self)

    def __getitem__(self, log_id: str) -> L:
        if (log := self.kept.get(log_id) or self._in_use.get(log_id)) is None:
            if not self.kind.is_id(log_id):
                raise self.kind.unknown
            log = self._in_use[log_id] = self._make(log_id)
        return log

    def __iter__(self) -> Iterator[L]:
        return iter(list(self.kept.values()))

    def keep(self, log: L) -> None:
        log.kept, self.kept[log.id] = True, log
        log.kept_changed()
        self.runtime.store.listen(log.id, True)

    def release(self, log: L) -> None:
        if log.kept:
            log.kept = False
            del self.kept[log.id]
            log.stop_timer()
            log.kept_changed()
            self.runtime.store.listen(log.id, False)
        if log.loaded:
            self.remember(log)

    def remember(self, log: L) -> None:
        self._recent[log.id] = log
        self._recent.move_to_end(log.id)
        if len(self._recent) > _MOST_RECENT:
            self._recent.popitem(last=False)


class Runtime:
    """It is the store's `Listener`."""

    def __init__(self, store: Store, clock: Clock, heartbeat: int = SECOND) -> None:
        self.store, self.clock, self.tasks = store, clock, Tasks()
        self.lease = Lease(store, clock, heartbeat)
        self.kinds: list[Logs[Any]] = []
        self.visits: Callable[[], list[Visit]] = list
        self.on_row_changed: Callable[[str | None], None] = lambda log: None
        self.on_beat: Callable[[Heartbeat], None] = lambda beat: None
        self._lapsed: list[str] = []
        self._has_overdue = self._has_outbox = False
        self._outage_seen = self._silence_seen = 0
        self._to_visit: list[str] = []

    def __iter__(self) -> Iterator[AnyLog]:
        return (log for logs in self.kinds for log in logs)

    def close(self) -> None:
        for logs in self.kinds:
            for log in logs:
                logs.release(log)

    def entry_appended(self, log: str, after: str, entry: Stored) -> None:
        for logs in self.kinds:
            if kept := logs.kept.get(log):
                return kept.follow(after, entry)  # type: ignore[no-any-return]
        return None

    def log_changed(self, log: str) -> None:
        for logs in self.kinds:
            if kept := logs.kept.get(log):
                kept.mark_stale()
                kept.wake()

    def row_changed(self, log: str | None) -> None:
        self.on_row_changed(log)

    async def beat(self) -> None:
        beat = await self.lease.beat(self.visits)
        self._lapsed, self._has_outbox = beat.lapsed, beat.has_outbox
        self._has_overdue = beat.next_deadline <= self.clock() - _OVERDUE
        self.on_beat(beat)
        if self.lease.last_outage != self._outage_seen:
            self._outage_seen = self.lease.last_outage
            for log in self:
                log.wake()

    async def sweep(self) -> None:
        """Mark dead processes' users as away, and fire the deadlines that nobody else has."""
        lapsed, self._lapsed = self._lapsed, []
        for process in lapsed:
            visits = await self.store.visits(process)
            tables = sorted({table for table, _ in visits})
            # Its visits go last, so that if this process dies too, another starts from the top.
            if await self._visit(tables, outage_ended=(now := self.clock())):
                await self.store.depart(process, visits)
                await self._visit(tables, outage_ended=now)
                await self.store.forget_process(process)
        await self._after_a_break()
        if self._has_overdue:
            await self._visit(await self._some_overdue(), outage_ended=0)

    async def compare(self) -> None:
        """Compare each log's last entry with the store's, in case a notice was lost."""
        followed = [log for log in self if log.loaded and log.is_compared]
        for start in range(0, len(followed), _HEADS_AT_ONCE):
            batch = followed[start : start + _HEADS_AT_ONCE]
            for log, head in zip(batch, await self.store.heads([log.id for log in batch]), strict=True):
                if log.loaded and log.loaded.head != head:
                    self.log_changed(log.id)

    async def deliver(self, only_if_told: bool = False) -> None:
        """Empty the outbox."""
        if self._has_outbox or not only_if_told:
            waiting = await self.store.outbox(_DELIVERED_IN_A_ROUND)
            for logs in reversed(self.kinds):
                await logs.deliver(list(filter(logs.kind.is_id, waiting)))

    async def retire(self, ids: list[str], keep_for: int = KEPT_AFTER_DELIVERY) -> None:
        await asyncio.gather(*(self.store.retire(log, keep_for) for log in ids))

    async def _some_overdue(self) -> list[str]:
        """At random, so that processes share the work and no log can block the queue."""
        before = self.clock() - _OVERDUE
        overdue = await self.store.overdue(before, _OVERDUE_LOOKED_AT)
        if len(overdue) <= _IN_A_ROUND:
            return sample(overdue, len(overdue))
        fresh = await self.store.overdue(before, _OVERDUE_LOOKED_AT, since=before - _LATELY)
        chosen = sample(fresh, min(len(fresh), _IN_A_ROUND)) + sample(overdue, _FROM_A_BACKLOG)
        return list(dict.fromkeys(chosen))

    async def _after_a_break(self) -> None:
        """Visit logs after the clock has gone back, and after a silence those that make up for one."""
        lease, now = self.lease, self.clock()
        if lease.clock_went_back or lease.silence[1] != self._silence_seen:
            went_back, silence_ended = lease.clock_went_back, lease.silence[1]
            everything = await self.store.overdue(END_OF_TIME, _MOST_VISITED)
            kinds = [logs.kind for logs in self.kinds if logs.kind.minds_outages]
            found = [log for kind in kinds for log in filter(kind.is_id, everything)]
            if went_back >= HOUR:
                found += everything
            elif went_back:  # A deadline that is hours away can bear to be a little late.
                found += await self.store.overdue(now + went_back + HOUR, _MOST_VISITED)
            self._to_visit = list(dict.fromkeys(found + self._to_visit))
            lease.clock_went_back, self._silence_seen = lease.clock_went_back - went_back, silence_ended
        ahead = [log.id for log in self if log.due_at and log.state.changed_at > now + DRIFT]
        count = _IN_A_ROUND if len(self._to_visit) <= _OVERDUE_LOOKED_AT else _FROM_A_BACKLOG
        if await self._visit(dict.fromkeys(ahead + self._to_visit[:count])):
            del self._to_visit[:count]

    async def _visit(self, ids: Iterable[str], outage_ended: int | None = None) -> bool:
        """Run logs' jobs, and with `outage_ended` adopt them. False if any failed, or has yet to finish."""
        pending = (logs[each] for each in ids for logs in self.kinds if logs.kind.is_id(each))
        answered = True

        async def work() -> None:
            nonlocal answered
            for log in pending:
                log.mark_stale() if outage_ended is None else log.adopt(outage_ended)
                if not await log.wait_for_jobs():
                    answered = False
                    return

        if ids:
            await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        return answered
