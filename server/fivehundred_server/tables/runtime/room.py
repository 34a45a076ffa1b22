"""One table in this process: its log, its viewers, who is present, and what falls due."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from random import SystemRandom

import msgspec

from ...clock import DAY, SECOND
from ...logs.broadcast import Viewer
from ...logs.log import Log
from ...logs.runtime import Logs
from ...process import metrics
from ...protocol.ids import is_table_id
from ...protocol.refusals import Refusal, Unavailable, UnknownTable
from ...protocol.updates import ChatMessage
from ...store.interface import Commit, Index
from .. import codec
from ..entries import Change, Moved
from ..model import absence
from ..model.apply import step
from ..model.deadlines import Due, next_deadline
from ..model.rewinding import rewind
from ..model.table import Table
from ..model.timed import after_outage, after_silence, on_deadline
from ..model.waiting import owed
from ..views import rows
from .audience import Audience
from .experts import Experts, Search
from .notifier import Notifier

_CHANCE = SystemRandom()
_BOT_MOVE = Due.BOT_MOVE
_WITNESSES_AT_ONCE = 100
# A slow game with nobody here stays in memory only for what is due within this: a bot's move, or a deal.
_SOON = 15 * SECOND
# Any process sends the notices that an entry's writer has not sent by then.
_NOTICES_DUE = 5 * SECOND


class Room(Log[Table, Change]):
    codec, is_id, unknown = codec.CODEC, staticmethod(is_table_id), UnknownTable

    def __init__(
        self,
        table_id: str,
        logs: Logs["Room"],
        experts: Experts,
        report: Callable[[Table], None],
        notifier: Notifier,
    ) -> None:
        """`report` is given a tournament's table when it starts, scores a hand or ends, and a group's at
        any change but the play of a hand. It must not wait.
        """
        super().__init__(table_id, logs)
        self._experts, self._report, self._notifier = experts, report, notifier
        self.audience = Audience(table_id)
        self.search: Search | None = None
        self.hint: Search | None = None
        self.visitors: set[str] = set()  # Those whom the store has as connected here.
        self._arriving: list[str] = []
        self._chat_is_stale = self._presence_is_stale = self._follows_up = False
        self._outage_ended = 0

    def deadline_of(self, table: Table) -> int | None:
        if (deadline := next_deadline(table)) is None:
            return table.changed_at + _NOTICES_DUE if owed(table) else None
        at = (deadline.due is _BOT_MOVE and self._experts.thinks_until(table, deadline)) or deadline.at
        return min(at, table.changed_at + _NOTICES_DUE) if table.kind.notifies and owed(table) else at

    def commit_of(
        self, before: Table | None, change: Change, entry_id: str, now: int
    ) -> tuple[Change, Table, Commit]:
        change, after = step(self.id, before, entry_id, change, now)
        index = None
        if not (before and before.setup_seq == after.setup_seq and before.game.scores is after.game.scores):
            index = _index(before, after)
        snapshot = None if after.seq % codec.SNAPSHOT_EVERY else codec.snapshot_of(after)
        return change, after, self.commit(before, change, after, index, snapshot)

    def advanced(self, before: Table | None, change: Change | None, after: Table) -> None:
        if self.audience.users:
            if before and change:
                self.audience.update(before, change, after, self._clock())
            else:
                self.audience.restart(after, self._clock())
        if self.search and self.search.game is not after.game:
            self._cancel_search()
        if not (
            before
            and type(change) is Moved
            and before.setup_seq == after.setup_seq
            and before.game.sheet is after.game.sheet
        ):
            self._after_a_rare_change(before, after)
        if self._follows_up and self.wrote_last:
            self._start_search(after)
            self._notifier.follow(self, before, change)

    def is_wanted(self) -> bool:
        """A tournament's table plays on with nobody here, and so does a slow game until it waits."""
        if self.audience.users or self.visitors or (self._presence_is_stale and self.loaded and self.due_at):
            return True
        if not ((table := self.loaded) and self.wrote_last) or table.over or table.paused:
            return False
        if table.kind.minds_absence:
            return table.kind.plays_unattended
        return (deadline := next_deadline(table)) is not None and deadline.at <= self._clock() + _SOON

    def lost(self, why: Refusal) -> None:
        self._cancel_search()
        for viewer in self.audience:
            self.audience.dismiss(viewer, why)
        self._check_visits()

    def kept_changed(self) -> None:
        metrics.ROOMS.inc(1 if self.kept else -1)
        if not self.kept:
            self._cancel_search()

    def mark_stale(self) -> None:
        super().mark_stale()
        self._chat_is_stale = True

    def adopt(self, outage_ended: int) -> None:
        self.mark_stale()
        # With no viewers here, only the store knows whether bots would be playing to an empty room.
        self._presence_is_stale |= bool(outage_ended) or not self.audience.users
        self._outage_ended = max(self._outage_ended, outage_ended)

    async def work(self) -> None:
        await self._end_visits()
        await self.refresh_if_stale()
        if self._chat_is_stale and self.visitors:
            await self.read_chat()
        await self.run_if(rewind, self._clock())
        await self.run_if(after_outage, max(self._outage_ended, self.runtime.lease.last_outage))
        self._outage_ended = 0
        await self.run_if(after_silence, self.runtime.lease.silence)
        if self._presence_is_stale or absence.arrival(self.state, self.audience.users):
            await self._note_presence()
        await self._fire_deadline()
        self._notifier.tell(self)
        if self.state.awaits_counting:
            self._report(self.state)

    # Viewers.

    @asynccontextmanager
    async def arriving(self, user: str) -> AsyncIterator[int]:
        """Record a visit in the store, and give the table's crowd. It ends unless they become a viewer."""
        self.visitors.add(user)
        self._arriving.append(user)
        self.schedule()
        try:
            yield await self.runtime.lease.attend(self.id, user)
        finally:
            self._arriving.remove(user)
            self._check_visits()

    def part(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        self._check_visits()

    async def read_chat(self) -> None:
        """It needs no queue: of two reads that overlap, the second passes over what the first has found."""
        chat, self._chat_is_stale = self.audience.chat, False
        try:
            found = await self._store.read_chat(self.id, chat.last_id)
        except Unavailable:
            self.mark_stale()
            raise
        for number, data in found:
            if number > chat.last_id:
                with suppress(msgspec.DecodeError, UnicodeError):  # A damaged line costs only itself.
                    line = msgspec.json.decode(data, type=ChatMessage)
                    self.audience.hear(self.state, msgspec.structs.replace(line, id=number))

    async def recall_witness(self, user: str) -> None:
        """Who saw a private game end is kept in the store, to outlast a reconnection to any process."""
        table = self.state
        if (
            table.over
            and table.settings.private
            and await self._store.get_key(f"witness:{self.id}:{user}", DAY)
        ):
            self.audience.witnesses.add(user)

    async def _save_witnesses(self, users: list[str]) -> None:
        with suppress(Unavailable):
            for start in range(0, len(users), _WITNESSES_AT_ONCE):
                keys = (f"witness:{self.id}:{user}" for user in users[start : start + _WITNESSES_AT_ONCE])
                await asyncio.gather(*(self._store.set_key(key, "saw", DAY) for key in keys))

    def _after_a_rare_change(self, before: Table | None, after: Table) -> None:
        """A change of anything but the play of a hand."""
        has_expert = any(seat and seat.level == "expert" for seat in after.seats)
        self._follows_up = has_expert or any(each and each.kind.notifies for each in (before, after))
        self._check_visits()
        if after.over:
            self.due_at = None  # The stored deadline only brings back what a crash left undone.
            if before and not before.over and after.settings.private:
                watching = [user for user in self.audience.users if after.seat_of(user) is None]
                self.audience.witnesses.update(watching)
                self.runtime.tasks.start(self._save_witnesses(watching))
        is_result = before and after.fixture and _progress(before) != _progress(after)
        if self.wrote_last and (is_result or after.group):
            self._report(after)

    # Presence.

    def _check_visits(self) -> None:
        table, here = self.loaded, self.audience.users
        if table and here:
            self._experts.warm_for(table)
        if (
            len(self.visitors) > len(here) + len(self._arriving)
            or (table and absence.arrival(table, here))
            or (table and here and after_silence(table, self.runtime.lease.silence))
        ):
            self.wake()

    async def _end_visits(self) -> None:
        if left := self.visitors.difference(self.audience.users, self._arriving):
            self.visitors -= left
            await self.runtime.lease.depart([(self.id, user) for user in left])
            if self.loaded and absence.affects_presence(self.loaded, left, bool(self.audience.users)):
                self._presence_is_stale = True

    async def _note_presence(self) -> None:
        here = self.audience.users
        elsewhere = [seat.person.id for seat in self.state.people.values() if seat.person.id not in here]
        attendance = await self._store.attendance(self.id, elsewhere)
        gone, self._presence_is_stale = self.runtime.lease.gone(attendance), False

        def decide(table: Table) -> Change | None:
            anyone_left = bool(here or attendance.crowd)
            still_gone = {user: cut_off for user, cut_off in gone.items() if user not in here}
            return absence.arrival(table, here) or absence.departure(
                table, still_gone, anyone_left, self._clock()
            )

        try:
            for _ in range(len(self.state.seats) + 1):  # One entry for each seat, and one for the audience.
                await self.run_if(decide)
        except Unavailable:
            self._presence_is_stale = True
            raise

    # Deadlines.

    async def _fire_deadline(self) -> None:
        seen, lease = self.state, self.runtime.lease
        if self.due_at is None or self.due_at > self._clock() or (deadline := next_deadline(seen)) is None:
            return
        if deadline.due is Due.TIMEOUT and seen.game.to_act is not None:
            user = seen.at(seen.game.to_act).person.id
            processes = (await self._store.attendance(self.id, [user])).processes[user]
            # The player's own process may be dead or frozen. Either it beats again, or it lapses and their
            # clock starts afresh; until then, nobody can say that they had their time.
            if any(beat < deadline.at for process, beat in processes.items() if process != lease.process):
                return
        move = self.search.move if self.search else None

        def decide(table: Table) -> Change | None:
            return (
                on_deadline(table, self._clock(), _CHANCE, lease.last_outage, move) if table is seen else None
            )

        await self.run(decide)
        if (
            move is None
            and self.wrote_last
            and self.state is not seen
            and self._experts.thinks_until(seen, deadline)
        ):
            metrics.FALLBACKS.labels("move").inc()

    def _start_search(self, table: Table) -> None:
        """Only the process that wrote the last entry does."""
        deadline = next_deadline(table)
        if not (deadline and self.is_wanted() and (until := self._experts.thinks_until(table, deadline))):
            return
        search = self.search = self.search or self._experts.search(table, until - self._clock())

        def answered(_: object) -> None:
            if self.loaded is table and self.search is search:
                self.due_at = deadline.at  # Only the bot's pause is left to wait for.
                self.wake()

        search.answer.add_done_callback(answered)

    def _cancel_search(self) -> None:
        if self.search:
            self.search.answer.cancel()
            self.search = None


Rooms = Logs[Room]


def listed_under(group: str) -> str:
    """The name under which the store lists a group's unfinished tables."""
    return f"tables:of:{group}"


def lists_of(table: Table | None) -> frozenset[str]:
    if table and table.group and not table.over:
        return table.lists | {listed_under(table.group)}
    return table.lists if table else frozenset()


def _index(before: Table | None, after: Table) -> Index:
    were, are, row = lists_of(before), lists_of(after), rows.encode(after)
    return Index(
        row=None if row == (rows.encode(before) if before else b"") else row,
        joined=are - were,
        parted=were - are,
        outbox=after.can_be_archived and not (before and before.can_be_archived),
    )


def _progress(table: Table) -> tuple[object, ...]:
    return table.started, len(table.game.sheet), table.over
