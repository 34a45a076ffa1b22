"""One table in this process: its copy of the log, and the one way in which the log grows."""

from collections.abc import Callable

import msgspec

from fivehundred import Game

from ...clock import Clock
from ...process import metrics
from ...protocol import updates
from ...protocol.ids import new_id
from ...protocol.refusals import Refusal, Unavailable, UnknownTable
from ...store.interface import Commit, Store, Stored
from ...thinkers.frames import Advice
from ..model import changes as e
from ..model.apply import apply
from ..model.deadlines import Deadline, next_deadline
from ..model.table import Table
from ..views import view as views
from ..views.events import events
from .audience import Audience
from .expert_turn import Thought, stored_deadline

Decide = Callable[[Table, int], e.Change | None]

_MOST_ATTEMPTS = 20
_MOST_UPDATES_AT_ONCE = 50


class Room:
    """Its methods are called one at a time, which `Rooms.hold` sees to."""

    def __init__(self, table_id: str, store: Store, clock: Clock, think: int) -> None:
        self.id = table_id
        self.audience = Audience(table_id)
        self.deadline: Deadline | None = None
        self.wrote_last = False
        self.loaded: Table | None = None
        self.thought: Thought | None = None
        self.hint: tuple[Game, Advice] | None = None
        self._store, self._clock, self._think = store, clock, think

    @property
    def table(self) -> Table:
        if self.loaded is None:
            raise UnknownTable
        return self.loaded

    @property
    def next_due(self) -> Deadline | None:
        """The stored deadline, or only the end of the bot's pause once its thought is in."""
        if self.deadline and self.thought and self.thought.answer.done():
            return next_deadline(self.table)
        return self.deadline

    def drop_thought(self) -> None:
        if self.thought:
            self.thought.answer.cancel()
            self.thought = None

    async def create(self, created: e.Created) -> None:
        """Make the table, unless it has been made."""
        if self.loaded is None and not await self._commit(created, self._clock()):
            await self.catch_up()

    async def run(self, decide: Decide) -> None:
        """Store what `decide` makes of the latest table, and only then tell the viewers."""
        if self.loaded is None:
            await self.catch_up()
        for _ in range(_MOST_ATTEMPTS):
            now, table = self._clock(), self.table
            # This copy may be behind, so neither a refusal nor a repeat is believed until the store agrees.
            try:
                change = decide(table, now)
            except Refusal:
                if await self.catch_up():
                    continue
                raise
            if change is not None and await self._commit(change, now):
                return
            if not await self.catch_up() and change is None:
                return
        raise Unavailable("This table is very busy. Try again.")

    async def catch_up(self) -> bool:
        """Apply what other processes have written. False if there was nothing."""
        if (table := self.loaded) is None:
            return await self._reload()
        found = await self._store.read(self.id, table.seq - 1)
        if not found or found[0].id != table.head or len(found) > _MOST_UPDATES_AT_ONCE:
            return await self._reload()
        for stored in found[1:]:
            entry = e.decode(stored.data)
            after = apply(self.id, self.loaded, stored.id, entry)
            self._advance(entry.change, after, stored_deadline(after, self._think), wrote=False)
        return len(found) > 1

    async def read_chat(self) -> None:
        for number, data in await self._store.read_chat(self.id, self.audience.last_chat):
            line = msgspec.json.decode(data, type=updates.ChatMessage)
            self.audience.hear(self.table, msgspec.structs.replace(line, id=number))

    async def _commit(self, change: e.Change, now: int) -> bool:
        before, entry, entry_id = self.loaded, e.Entry(e.FORMAT, now, change), new_id()
        after = apply(self.id, before, entry_id, entry)
        deadline = stored_deadline(after, self._think)
        stored = Stored(entry_id, e.encode(entry))
        commit = Commit(
            self.id, after.seq, before.head if before else "", stored, deadline.at if deadline else None
        )
        if not await self._store.append(_with_indexes(commit, before, after)):
            return False
        metrics.ENTRIES.inc()
        self._advance(change, after, deadline, wrote=True)
        return True

    def _advance(self, change: e.Change, after: Table, deadline: Deadline | None, wrote: bool) -> None:
        before = self.loaded
        self.loaded, self.deadline, self.wrote_last = after, deadline, wrote
        if self.thought and self.thought.game is not after.game:
            self.drop_thought()
        if before and self.audience.users:
            self.audience.update(after, events(before, change, after), deadline, self._clock())
            self.audience.dismiss_barred(after)

    async def _reload(self) -> bool:
        """Read the whole log, and start any viewers afresh: the store may have lost its tail."""
        table = None
        for stored in await self._store.read(self.id, 0):
            table = apply(self.id, table, stored.id, e.decode(stored.data))
        changed = table is not self.loaded
        self.loaded, self.wrote_last = table, False
        self.deadline = stored_deadline(table, self._think) if table else None
        self.drop_thought()
        if table:
            self.audience.dismiss_barred(table)
        for viewer in self.audience:
            if table:
                self.audience.start(viewer, table, self._clock())
            else:
                self.audience.dismiss(viewer, UnknownTable())
        return changed


def _with_indexes(commit: Commit, before: Table | None, after: Table) -> Commit:
    """Add what changes in the lobby and in users' lists of tables, which for most moves is nothing."""
    if before and before.seats is after.seats and _outline(before) == _outline(after):
        return commit
    were = before.members if before else frozenset()
    row = _lobby_row(after)
    return commit._replace(
        row=None if row == (_lobby_row(before) if before else b"") else row,
        joined=after.members - were,
        parted=were - after.members,
        finished=after.over and not (before and before.over),
    )


def _outline(table: Table) -> tuple[object, ...]:
    return (table.settings, table.host, table.started_at, table.finished_at, table.game.scores)


def _lobby_row(table: Table) -> bytes:
    return b"" if table.over or table.settings.private else msgspec.json.encode(views.row(table))
