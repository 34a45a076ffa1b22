"""One process's copy of a log, to which any process may append."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from ..clock import HOUR, MINUTE, SECOND
from ..process import metrics
from ..protocol.ids import new_entry_id
from ..protocol.refusals import Busy, Damaged, NewerFormat, Refusal, Unavailable, Unknown
from ..store.interface import Commit, Index, Stored
from .codec import Change, Codec, State

if TYPE_CHECKING:
    from .runtime import Logs

_MOST_WAITING, _LONGEST_WAIT_SECONDS, _MOST_ATTEMPTS = 5000, 5, 50
_RETRY, _JOBS_SECONDS = 500, 2.5
# Viewers are told of this many entries one by one, and after more they start afresh. So a snapshot keeps
# this many entries before it.
MOST_FOLLOWED = 50
_ENTRIES_BETWEEN_BREAKS = 200


class Log(ABC, Generic[State, Change]):
    """Whatever changes the state waits in one queue, be it a person's command, a bot's move or a clock's.

    A subclass says what its entries mean, what its viewers are told, and what work falls due.
    """

    codec: Codec[State, Change]
    is_id: ClassVar[Any]  # Whether a text could be the id of such a log.
    unknown: ClassVar[type[Unknown]]
    # The process that wrote a deadline fires it on time. The others give it this long.
    writers_head_start: ClassVar[int] = 250
    # Whether an outage is to be made up for even where nobody is connected.
    minds_outages: ClassVar[bool] = False
    is_compared: ClassVar[bool] = True

    def __init__(self, log_id: str, logs: "Logs[Any]") -> None:
        self.id, self._logs = log_id, logs
        self.runtime, self._store, self._clock = logs.runtime, logs.runtime.store, logs.runtime.clock
        self.loaded: State | None = None
        self.due_at: int | None = None
        self.wrote_last = self.kept = False
        self._busy = self._stale = False
        self._woken: asyncio.Future[bool] | None = None
        self._queue: deque[asyncio.Future[None]] | None = None
        self._one_run, self._runs = asyncio.Lock(), 0
        self._timer: asyncio.TimerHandle | None = None
        self._wakes_at = self._damaged_until = 0

    @property
    def state(self) -> State:
        if self.loaded is None:
            raise self.unknown
        return self.loaded

    # What a kind of log supplies.

    @abstractmethod
    def deadline_of(self, state: State) -> int | None:
        """When there is next work to do. It is stored, so that any process can do it."""

    @abstractmethod
    def commit_of(
        self, before: State | None, change: Change, entry_id: str, now: int
    ) -> tuple[Change, State, Commit]:
        """The change as it is stored, the state after it, and all that is to be written."""

    @abstractmethod
    def advanced(self, before: State | None, change: Change | None, after: State) -> None:
        """Tell the viewers of a stored change. With none, the state has been read afresh."""

    @abstractmethod
    def is_wanted(self) -> bool:
        """Whether this process should follow the log and fire its deadlines."""

    @abstractmethod
    async def work(self) -> None:
        """Do whatever is due. Each step must be safe to repeat, and to race with another process."""

    def lost(self, why: Refusal) -> None:
        """The log has gone, or is damaged."""

    def kept_changed(self) -> None:
        """This process has begun, or ceased, to follow the log."""

    # Changing it, and keeping up with it.

    async def run(self, decide: Callable[..., Change | None], *arguments: Any, new: bool = False) -> None:
        """Store what `decide` makes of the latest state, and only then tell the viewers."""
        if self._busy:
            await self._wait_in_queue()
        self._busy = True
        try:
            if self.loaded is None and not new:
                await self._catch_up()
            for _ in range(_MOST_ATTEMPTS):
                if (before := self.loaded) is None and not new:
                    raise self.unknown
                # This copy may be behind, so a refusal or a repeat stands only if the store agrees.
                try:
                    if change := decide(before, *arguments):
                        change, after, commit = self.commit_of(before, change, new_entry_id(), self._clock())
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if change and await self._store.append(commit):
                    metrics.unrecorded.entries += 1
                    self.loaded, self.due_at, self.wrote_last = after, commit.deadline, True
                    return self.advanced(before, change, after)
                if not (await self._catch_up() or change):
                    return None
            raise Busy
        except Unavailable as error:
            self._failed(error)
            raise
        finally:
            self._next()

    async def run_if(self, decide: Callable[..., Change | None], *arguments: Any) -> None:
        """The same, if this copy has anything to decide. Otherwise the store is not asked."""
        if decide(self.state, *arguments):
            await self.run(decide, *arguments)

    async def create(self, first: Change) -> None:
        """Begin the log, unless it has been begun."""
        await self.run(lambda state: None if state else first, new=True)

    async def load(self) -> State:
        await self.refresh()
        return self.state

    async def refresh(self) -> None:
        """Bring this copy up to date. It joins the queue only if it is behind."""
        if seen := self.loaded:
            (head,) = await self._store.heads([self.id])
            if self.loaded and head in (seen.head, self.loaded.head):
                return
        if self._busy:
            await self._wait_in_queue()
        self._busy = True
        try:
            if seen or self.loaded is None:
                await self._catch_up()
        except Unavailable as error:
            self._failed(error)
            raise
        finally:
            self._next()

    def follow(self, after: str, entry: Stored) -> None:
        """Take an entry that another process has just appended."""
        if (state := self.loaded) and state.head == after and not self._busy:
            with suppress(NewerFormat, Damaged):
                self._follow(state, entry)
                return self.schedule()
        if not (state and state.head == entry.id):
            self.mark_stale()
            self.wake()
        return None

    def mark_stale(self) -> None:
        """Have the next `work` look in the store for whatever this process may have missed."""
        self._stale = True

    def adopt(self, outage_ended: int) -> None:
        """The same, for a log whose own process may have died. `outage_ended` is when that was known."""
        self.mark_stale()

    def commit(
        self, before: State | None, change: Change, after: State, index: Index | None, snapshot: object = None
    ) -> Commit:
        entry = Stored(after.head, self.codec.encode(change, after.changed_at, snapshot))
        head, keep = before.head if before else "", MOST_FOLLOWED if snapshot else 0
        return Commit(self.id, after.seq, head, entry, self.deadline_of(after), index, keep)

    async def _catch_up(self) -> bool:
        """Apply what other processes have written. False if there was nothing."""
        if 0 < self._damaged_until - self._clock() <= MINUTE:
            raise self.codec.damaged
        try:
            before = self.loaded
            found = await self._store.read(self.id, before.seq - 1 if before else 0)
            if not (before and found and found[0].id == before.head):  # The store may have lost its tail.
                await self._replay(None, await self._store.read(self.id, 0) if before else found)
            elif len(found) > MOST_FOLLOWED:
                await self._replay(before, found[1:])
            else:
                for entry in found[1:]:
                    self._follow(self.state, entry)
        except Damaged as error:
            # It is not read and logged over and over, but it may be mended.
            self._damaged_until, self.loaded, self.due_at = self._clock() + MINUTE, None, None
            self.lost(error)
            self._logs.remember(self)
            with suppress(Unavailable):
                await self._store.set_aside(self.id, self._clock() + HOUR)
            raise
        return self.loaded is not before

    def _follow(self, before: State, entry: Stored) -> None:
        change, after = self.codec.follow(self.id, before, entry)
        self.loaded, self.due_at, self.wrote_last = after, self.deadline_of(after), False
        self.advanced(before, change, after)

    async def _replay(self, state: State | None, entries: list[Stored]) -> None:
        for count, state in enumerate(self.codec.replay(self.id, entries, state), 1):  # noqa: B007, B020
            if count % _ENTRIES_BETWEEN_BREAKS == 0:
                await asyncio.sleep(0)
        before, self.loaded, self.wrote_last = self.loaded, state, False
        self.due_at = self.deadline_of(state) if state else None
        if state:
            self.advanced(before, None, state)
        elif before:
            self.lost(self.unknown())

    def _failed(self, error: Unavailable) -> None:
        if isinstance(error, NewerFormat):
            self.due_at = None
        elif not isinstance(error, Busy):
            self._stale = True  # The write may have gone through, with nobody to tell us.
            self.runtime.lease.note_outage()

    # The queue.

    async def _wait_in_queue(self) -> None:
        queue = self._queue = self._queue or deque()
        if len(queue) >= _MOST_WAITING:
            raise Busy
        queue.append(turn := asyncio.get_running_loop().create_future())
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await turn
        except BaseException as error:
            if not turn.cancelled():  # The turn came at the same moment.
                self._next()
            if isinstance(error, TimeoutError):
                raise Busy from None
            raise

    def _next(self) -> None:
        while self._queue:
            if not (turn := self._queue.popleft()).done():
                return turn.set_result(None)
        self._busy, self._queue = False, None
        return self.schedule()

    # Work that nobody asked for.

    def wake(self) -> asyncio.Future[bool]:
        """Have `work` run soon. The future says whether it went without failure."""
        if self._woken is None:
            self._woken = asyncio.get_running_loop().create_future()
            self._runs += 1
            self.runtime.tasks.start(self._run_jobs(self._woken))
        return self._woken

    async def wait_for_jobs(self) -> bool:
        """Wake it, and wait a little. They go on after that, since a slow archive must hold up nobody."""
        done, _ = await asyncio.wait([self.wake()], timeout=_JOBS_SECONDS)
        return any(each.result() for each in done)

    async def refresh_if_stale(self) -> State:
        """The state, after catching up if this copy may be stale."""
        if self._stale or self.loaded is None:
            self._stale = False
            await self.refresh()
        return self.state

    def schedule(self, stuck: bool = False) -> None:
        """Set the timer for the next thing to do, or let go of the log. An early timer only sets the next."""
        if not self.is_wanted():
            return None if self._runs else self._logs.release(self)
        if not self.kept:
            self._logs.keep(self)
        if self._runs:
            return None
        if self._stale:
            if not 0 < self._wakes_at - (now := self._clock()) <= _RETRY:
                self._set_timer(now + _RETRY)
        elif (at := self.due_at) is not None and (state := self.loaded):
            at += 0 if self.wrote_last else self.writers_head_start
            if not state.changed_at < self._wakes_at <= at:
                now = self._clock()
                self._set_timer(now + _RETRY if stuck and at <= now else at)
        return None

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._wakes_at = None, 0

    def _set_timer(self, at: int) -> None:
        self.stop_timer()
        seconds = max(at - self._clock(), 0) / SECOND
        self._wakes_at, self._timer = at, asyncio.get_running_loop().call_later(seconds, self._on_timer)

    def _on_timer(self) -> None:
        self.stop_timer()
        self.wake()

    async def _run_jobs(self, done: asyncio.Future[bool]) -> None:
        """One run at a time. What fails is tried again, a little later."""
        seen, began, failed = self.loaded, self._clock(), True
        try:
            async with self._one_run:
                self._woken = None
                with suppress(Unknown, Damaged, NewerFormat):
                    await self.work()
            failed = False
        except Unavailable:
            pass
        finally:
            done.set_result(not failed)
            self._runs -= 1
            self._stale |= failed
            self.schedule(stuck=self.loaded is seen and (self.due_at or 0) <= began)
