"""The tables that this process has in memory, and the lock that makes each serial."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import ceil

from ...clock import SECOND, Clock
from ...process import metrics
from ...protocol.ids import is_table_id
from ...protocol.refusals import UNREADABLE, Busy, DamagedTable, Unavailable, UnknownTable
from ...store.interface import Store
from ...tasks import Tasks
from ...workers.pool import WorkerPool
from ..model import absence
from ..model.table import Table
from . import witnesses
from .broadcast import Viewer
from .damaged import Damaged
from .held import Held
from .jobs import Job, run_jobs
from .lease import Lease, Visit
from .room import Room
from .waking import Waking

_LONGEST_WAIT_SECONDS = 5
_MOST_JUST_FINISHED = 200


class Rooms:
    """A table is kept only while it has viewers or work here, or plays on by itself in a tournament."""

    def __init__(self, store: Store, clock: Clock, lease: Lease, tasks: Tasks, thinkers: WorkerPool) -> None:
        self._store, self._clock, self._lease, self._tasks = store, clock, lease, tasks
        self._think = ceil(thinkers.seconds * SECOND)
        self._waking, self._damaged = Waking(clock, thinkers, self.ask), Damaged(store, clock, tasks)
        self._held: dict[str, Held] = {}
        self._just_finished: dict[str, Table] = {}
        # Is given a tournament's table when it starts, scores a hand or ends. It must not wait.
        self.on_progress: Callable[[Table], None] = lambda table: None

    def __iter__(self) -> Iterator[Room]:
        return iter([held.room for held in self._held.values()])

    def __len__(self) -> int:
        return len(self._held)

    def visits(self) -> list[Visit]:
        return [(table, user) for table, held in self._held.items() for user in held.visitors]

    def hold(self, table_id: str) -> "_Hold":
        """Lock a table, with `async with`. People, bots and timeouts all come through here."""
        return _Hold(self, table_id)

    @contextmanager
    def pinned(self, table_id: str) -> Iterator[Room]:
        """Keep a table in memory without its lock, which onlookers must leave to the players."""
        held = self._find(table_id)
        held.pins += 1
        try:
            yield held.room
        finally:
            self._unpin(held)

    async def refresh(self, room: Room) -> None:
        """Bring a pinned table up to date. The lock is taken only if this copy is behind."""
        if room.loaded is None:
            async with self.hold(room.id):
                if room.loaded is None:
                    await room.catch_up()
                    return
        seen = room.table.head
        (head,) = await self._store.heads([room.id])
        if head not in (seen, room.table.head):
            async with self.hold(room.id):
                if room.loaded is None or room.loaded.head != head:
                    await room.catch_up()

    @asynccontextmanager
    async def arriving(self, room: Room, user: str) -> AsyncIterator[int]:
        """Record a visit in the store, and give the table's crowd. It ends unless they become a viewer."""
        held = self._held[room.id]
        held.visitors.add(user)
        held.arriving.append(user)
        try:
            yield await self._lease.attend(room.id, user)
        finally:
            held.arriving.remove(user)

    def part(self, viewer: Viewer, table_id: str) -> None:
        if held := self._held.get(table_id):
            held.room.audience.remove(viewer)
            self._settle(held)

    def hear_chat(self, table_id: str) -> None:
        """Read the chat soon, at a table that has visitors here."""
        if (held := self._held.get(table_id)) and held.visitors and not held.reading_chat:
            held.reading_chat = True
            held.pins += 1
            self._tasks.start(self._read_chat(held))

    def ask(self, table_id: str, jobs: Job) -> None:
        """Have jobs done soon, at a table that is in memory."""
        if held := self._held.get(table_id):
            held.owed |= jobs
            if not held.asked:
                held.asked = True
                held.holders += 1
                self._tasks.start(self._do_asked(held))

    async def do(self, table_id: str, jobs: Job) -> None:
        """Do these jobs now, with any that are owed."""
        async with self.hold(table_id) as room:
            held = self._held[table_id]
            jobs, held.owed, held.asked = jobs | held.owed, Job.NONE, False
            if Job.PRESENCE in jobs:
                await self._end_visits(held)
            try:
                await run_jobs(room, jobs, self._store, self._lease, self._clock)
            except UnknownTable:
                pass
            except Unavailable:
                held.owed |= jobs
                raise

    def get(self, table_id: str) -> Room | None:
        held = self._held.get(table_id)
        return held.room if held else None

    def close(self) -> None:
        for held in self._held.values():
            if held.timer:
                held.timer.cancel()

    async def _do_asked(self, held: Held) -> None:
        try:
            await self.do(held.room.id, Job.NONE)
        except (Unavailable, DamagedTable):
            held.asked = False
        except Exception:
            # Owing something slows the next try, which would otherwise come at once and for ever.
            held.owed |= Job.CATCH_UP
            raise
        finally:
            self._release(held)

    async def _read_chat(self, held: Held) -> None:
        held.reading_chat = False
        try:
            await held.room.read_chat()
        except Unavailable:
            held.owed |= Job.CHAT
        except UnknownTable:
            pass
        finally:
            self._unpin(held)

    async def _see_off(self, held: Held) -> None:
        """End the visits of those who have gone. Only if the table must hear of it is the lock taken."""
        held.seeing_off = False
        try:
            left, table = await self._end_visits(held), held.room.loaded
            if table and absence.minds(table, left, anyone_here=bool(held.room.audience.users)):
                self.ask(table.id, Job.PRESENCE)
        finally:
            self._unpin(held)

    async def _end_visits(self, held: Held) -> set[str]:
        if left := held.visitors.difference(held.room.audience.users, held.arriving):
            held.visitors -= left
            await self._lease.depart([(held.room.id, user) for user in left])
        return left

    def _find(self, table_id: str) -> Held:
        held = self._held.get(table_id)
        if held is None:
            if not is_table_id(table_id):
                raise UnknownTable
            if table_id in self._damaged:
                raise DamagedTable
            held = self._held[table_id] = Held(Room(table_id, self._store, self._clock, self._think))
            held.room.loaded = self._just_finished.pop(table_id, None)
            metrics.ROOMS.inc()
        return held

    def _unpin(self, held: Held) -> None:
        held.pins -= 1
        self._settle(held)

    def _release(self, held: Held, error: BaseException | None = None) -> None:
        if isinstance(error, UNREADABLE):
            held.owed = Job.NONE
            held.room.deadline = None
            if isinstance(error, DamagedTable):
                held.room.give_up(error)
                self._damaged.add(held.room.id)
        elif isinstance(error, Unavailable) and not isinstance(error, Busy):
            # The write may have gone through, with nobody to tell us.
            held.owed |= Job.CATCH_UP
            self._lease.note_outage()
        if unsaved := held.room.audience.unsaved_witnesses:
            held.room.audience.unsaved_witnesses = []
            self._tasks.start(witnesses.save(self._store, held.room.id, unsaved))
        held.holders -= 1
        self._settle(held)

    def _settle(self, held: Held) -> None:
        """Arrange what comes next for a table, or let go of it."""
        room, viewers = held.room, held.room.audience.users
        if len(held.visitors) > len(viewers) + len(held.arriving) and not held.seeing_off:
            held.seeing_off = True
            held.pins += 1
            self._tasks.start(self._see_off(held))
        if held.holders:
            return
        runs_by_itself = room.loaded is not None and room.loaded.fixture is not None and self._report(held)
        if viewers or runs_by_itself:
            if not held.listening:
                held.listening = True
                self._store.listen(room.id)
            self._waking.arrange(held)
        elif not held.pins:
            del self._held[room.id]
            if held.timer:
                held.timer.cancel()
            room.cancel_expert()
            if room.loaded and room.loaded.over:
                self._keep_for_the_archive(room.loaded)
            metrics.ROOMS.dec()
            if held.listening:
                self._store.stop_listening(room.id)

    def _report(self, held: Held) -> bool:
        """Pass on a tournament table's progress, and say whether this process should keep it running."""
        room, table = held.room, held.room.table
        progress = table.started, len(table.game.sheet)
        if table.awaits_counting or (room.wrote_last and progress != held.reported):
            self.on_progress(table)
        held.reported = progress
        return room.wrote_last and not (table.over or table.paused)

    def _keep_for_the_archive(self, table: Table) -> None:
        """Cache a finished table, which the archive will want in a moment."""
        self._just_finished[table.id] = table
        if len(self._just_finished) > _MOST_JUST_FINISHED:
            del self._just_finished[next(iter(self._just_finished))]


class _Hold:
    """The context manager of `Rooms.hold`. It is a class for speed, as every move makes one."""

    __slots__ = ("_held", "_rooms", "_table_id")

    def __init__(self, rooms: Rooms, table_id: str) -> None:
        self._rooms, self._table_id = rooms, table_id

    async def __aenter__(self) -> Room:
        held = self._held = self._rooms._find(self._table_id)
        held.holders += 1
        try:
            await (_wait_for(held.lock) if held.lock.locked() else held.lock.acquire())
        except BaseException as error:
            self._rooms._release(held, error)
            raise
        return held.room

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._held.lock.release()
        self._rooms._release(self._held, error)


async def _wait_for(lock: asyncio.Lock) -> None:
    try:
        async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
            await lock.acquire()
    except TimeoutError:
        raise Busy from None
