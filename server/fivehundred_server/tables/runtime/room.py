"""One table in this process: its copy of the log, and its viewers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec

from fivehundred import Game

from ...clock import Clock
from ...process import metrics
from ...protocol.ids import new_id
from ...protocol.refusals import Busy, DamagedTable, UnknownTable
from ...protocol.updates import ChatMessage
from ...store.interface import Commit, Store, Stored
from ...store.log_copy import LogCopy
from ...workers.messages import Advice
from ..log import codec
from ..model.apply import apply
from ..model.changes import Change, Created
from ..model.deadlines import Deadline, next_deadline
from ..model.table import Table
from ..views import rows
from .audience import Audience
from .expert_turn import ExpertTurn, stored_deadline

Decide = Callable[[Table, int], Change | None]

# A process that is further behind than this loads the table again. A snapshot therefore keeps this many
# entries before it, so that the other processes can still catch up one entry at a time.
_MOST_UPDATES_AT_ONCE = 50
_ENTRIES_BETWEEN_BREAKS = 200


class Room(LogCopy[Table, Change]):
    """Whatever changes its copy of the table is called one at a time, which `Rooms.hold` sees to."""

    _most_attempts, _unknown, _busy = 20, UnknownTable, Busy

    def __init__(self, table_id: str, store: Store, clock: Clock, think: int) -> None:
        self.id = table_id
        self.audience = Audience(table_id)
        self.deadline: Deadline | None = None
        self.wrote_last = False
        self.loaded: Table | None = None
        self.expert: ExpertTurn | None = None
        self.hint: tuple[Game, Advice] | None = None
        self._store, self._clock, self._think = store, clock, think
        self._owes_snapshot = False

    @property
    def table(self) -> Table:
        if self.loaded is None:
            raise UnknownTable
        return self.loaded

    @property
    def next_due(self) -> Deadline | None:
        """The stored deadline, or only the end of the bot's pause once the expert has answered."""
        if self.deadline and self.expert and self.expert.answer.done():
            return next_deadline(self.table)
        return self.deadline

    def cancel_expert(self) -> None:
        if self.expert:
            self.expert.answer.cancel()
            self.expert = None

    async def create(self, created: Created) -> None:
        """Make the table, unless it has been made."""
        if self.loaded is None and not await self._commit(created, self._clock()):
            await self.catch_up()

    async def catch_up(self) -> bool:
        if (table := self.loaded) is None:
            return await self._reload()
        found = await self._store.read(self.id, table.seq - 1)
        if not found or found[0].id != table.head or len(found) > _MOST_UPDATES_AT_ONCE:
            return await self._reload()
        for stored in found[1:]:
            change, after = codec.step(self.table, stored)
            self._advance(change, after, stored_deadline(after, self._think), wrote=False)
        return len(found) > 1

    async def read_chat(self) -> None:
        """It needs no lock: of two reads that overlap, the second passes over what the first has found."""
        chat = self.audience.chat
        for number, data in await self._store.read_chat(self.id, chat.last_id):
            if number > chat.last_id:
                with suppress(msgspec.DecodeError, UnicodeError):  # A damaged line costs only itself.
                    line = msgspec.json.decode(data, type=ChatMessage)
                    self.audience.hear(self.table, msgspec.structs.replace(line, id=number))

    def is_onlooker(self, user: str) -> bool:
        """Whether this copy has a user as neither a player nor the host."""
        table = self.loaded
        return table is not None and table.seat_of(user) is None and not table.is_host(user)

    def give_up(self, why: DamagedTable | UnknownTable) -> None:
        self.loaded = self.deadline = None
        self.cancel_expert()
        for viewer in self.audience:
            self.audience.dismiss(viewer, why)

    async def _commit(self, change: Change, now: int) -> bool:
        before, entry_id = self.loaded, new_id()
        after = apply(self.id, before, entry_id, change, now)
        deadline = stored_deadline(after, self._think)
        snapshot = self._owes_snapshot or after.seq % codec.SNAPSHOT_EVERY == 0
        commit = Commit(
            self.id,
            after.seq,
            before.head if before else "",
            Stored(entry_id, codec.encode(change, after, snapshot)),
            deadline.at if deadline else None,
            keep=_MOST_UPDATES_AT_ONCE if snapshot else None,
        )
        if not await self._store.append(_with_indexes(commit, before, after)):
            return False
        metrics.ENTRIES.inc()
        self._owes_snapshot = False
        self._advance(change, after, deadline, wrote=True)
        return True

    def _advance(self, change: Change, after: Table, deadline: Deadline | None, wrote: bool) -> None:
        before = self.loaded
        self.loaded, self.deadline, self.wrote_last = after, deadline, wrote
        if self.expert and self.expert.game is not after.game:
            self.cancel_expert()
        if before and self.audience.users:
            self.audience.update(before, change, after, self._clock())

    async def _reload(self) -> bool:
        """Read the whole log, and start any viewers afresh: the store may have lost its tail."""
        stored = await self._store.read(self.id, 0)
        if not stored:
            was_loaded = self.loaded is not None
            self.give_up(UnknownTable())
            return was_loaded
        for count, table in enumerate(codec.replay(self.id, stored), 1):  # noqa: B007
            if count % _ENTRIES_BETWEEN_BREAKS == 0:
                await asyncio.sleep(0)
        # A log from before there were snapshots may be of any length.
        self._owes_snapshot = count > codec.SNAPSHOT_EVERY
        before, self.loaded, self.wrote_last = self.loaded, table, False
        self.deadline = stored_deadline(table, self._think)
        self.cancel_expert()
        self.audience.restart(before, table, self._clock())
        return True


def _with_indexes(commit: Commit, before: Table | None, after: Table) -> Commit:
    """Add what changes in the lobby and in users' lists of tables, which for most moves is nothing."""
    if before and before.seats is after.seats and _outline(before) == _outline(after):
        return commit
    were = before.members if before else frozenset()
    row = rows.encode(after)
    return commit._replace(
        row=None if row == (rows.encode(before) if before else b"") else row,
        joined=after.members - were,
        parted=were - after.members,
        finished=after.can_be_archived and not (before and before.can_be_archived),
    )


def _outline(table: Table) -> tuple[object, ...]:
    """All but the seats that a table's row, its `members` and its archiving depend on."""
    times = table.started_at, table.finished_at
    return table.settings, table.host, table.knocking, table.fixture, times, table.game.scores
