"""Commands at a table that exists: each is put to its decision, under the table's lock."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from hashlib import sha256

import msgspec

from ...clock import DAY, Clock
from ...protocol import commands as c
from ...protocol import limits, updates
from ...protocol.ids import new_id
from ...protocol.refusals import (
    UNREADABLE,
    ClosedToSpectators,
    DamagedTable,
    Forbidden,
    NewerFormat,
    Refusal,
    UnknownTable,
)
from ...protocol.users import Person
from ...quotas import Quotas
from ...store.interface import Store
from ..model import daily, guards, moderation, seating
from ..model.decisions import decide
from ..model.names import told_apart
from ..model.table import Caller, Table
from ..views import rows
from ..views.actions import ActionLists
from . import witnesses
from .broadcast import Viewer
from .room import Decide, Room
from .rooms import Rooms
from .turnstile import Turnstile

_MOST_OWN_ROWS = 100
# Longer than a table can stay paused.
_GONE_REMEMBERED = 45 * DAY
_WAYS_TO_A_SEAT = ("table.join", "table.ask_seat", "table.knock")
_GONE, _BACK = "gone", "back"


class Tables:
    def __init__(self, store: Store, clock: Clock, rooms: Rooms, quotas: Quotas) -> None:
        self._store, self._clock, self._rooms, self._quotas = store, clock, rooms, quotas
        self._turnstile = Turnstile()

    def act(self, caller: Caller, command: c.TableCommand) -> Awaitable[None]:
        return self.run(caller, command.table, lambda table, _: decide(table, caller, command))

    async def run(self, caller: Caller, table_id: str, decision: Decide) -> None:
        """An onlooker takes the players' lock only for a command that really changes the table."""
        if (room := self._rooms.get(table_id)) and self._is_idle(room, caller.id, decision):
            async with self.looking(caller, table_id) as room:
                if decision(room.table, self._clock()) is None:
                    return
        async with self._rooms.hold(table_id) as room:
            await room.run(decision)

    @asynccontextmanager
    async def looking(self, caller: Caller, table_id: str) -> AsyncIterator[Room]:
        """A table that is up to date, without its lock. An onlooker waits their turn."""
        with self._rooms.pinned(table_id) as room:
            if room.is_onlooker(caller.id):
                await self._turnstile.wait(table_id)
            await self._rooms.refresh(room)
            yield room

    def _is_idle(self, room: Room, user: str, decision: Decide) -> bool:
        """Whether this is an onlooker's command that, by this copy of the table, would change nothing."""
        try:
            return room.is_onlooker(user) and decision(room.table, self._clock()) is None
        except Refusal:
            return True

    async def enter(self, viewer: Viewer, command: c.Watch | c.Join | c.AskSeat | c.Knock) -> int | None:
        """Carry out a command that also watches the table. Gives the seat that is, or will be, theirs."""
        caller = viewer.caller
        if not isinstance(command, c.Watch):
            await self.check_room_for(caller, command.table)
        return await self.admit(viewer, command.table, lambda table, _: decide(table, caller, command))

    async def admit(self, viewer: Viewer, table_id: str, decision: Decide) -> int | None:
        """Start sending a viewer the table, if `decision` does not refuse them."""
        user = viewer.caller.id
        watching = len(viewer.tables | {table_id})
        self._quotas.at_most(limits.TABLES_PER_CONNECTION, watching, "You can watch {most} tables at once.")
        with self._rooms.pinned(table_id) as room:
            if room.loaded is None:
                await self._rooms.refresh(room)
            if is_idle := self._is_idle(room, user, decision):
                await self._turnstile.wait(table_id)
            newcomer = user not in room.audience.users and user not in room.table.members
            # The store hears first, so that if this process dies, another marks them as away.
            async with self._rooms.arriving(room, user) as crowd:
                if newcomer:
                    spectators = crowd - sum(seat.present for seat in room.table.people.values())
                    message = "This table has its {most} spectators."
                    self._quotas.at_most(limits.SPECTATORS, spectators, message)
                if is_idle:
                    await self._rooms.refresh(room)
                await self._read_up(room, user)
                try:
                    if is_idle and decision(room.table, self._clock()) is None:
                        return self._start(viewer, room)
                    async with self._rooms.hold(table_id):
                        await room.run(decision)
                        return self._start(viewer, room)
                except ClosedToSpectators as refusal:
                    listed = ActionLists(room.table).of(viewer.caller.person)
                    refusal.actions = [action for action in listed if action.command in _WAYS_TO_A_SEAT]
                    raise

    async def _read_up(self, room: Room, user: str) -> None:
        """Fetch what a new viewer is shown beside the table itself."""
        table = room.table
        if table.over and table.settings.private and await witnesses.includes(self._store, room.id, user):
            room.audience.witnesses.add(user)
        await room.read_chat()

    def _start(self, viewer: Viewer, room: Room) -> int | None:
        table, user = room.table, viewer.caller.id
        room.audience.add(viewer)
        room.audience.start(viewer, table, self._clock())
        number = table.seat_of(user)
        return table.seat_awaited_by(user) if number is None else number

    async def leave(self, caller: Caller, command: c.Leave) -> None:
        try:
            await self.act(caller, command)
        except DamagedTable:
            await self._store.drop_member(caller.id, command.table)

    async def close(self, table_id: str) -> None:
        """Abandon a table, on the operator's word."""
        async with self._rooms.hold(table_id) as room:
            await room.run(lambda table, _: moderation.close(table))

    async def unwatch(self, viewer: Viewer, table_id: str) -> None:
        if table_id in viewer.tables:
            self._rooms.part(viewer, table_id)
        else:
            async with self.looking(viewer.caller, table_id) as room:
                _ = room.table  # There may be no such table.

    def bring_up_to_date(self, viewer: Viewer, table_id: str) -> None:
        """Flush a spectator's batched updates, so that what their command caused comes before its answer."""
        if room := self._rooms.get(table_id):
            room.audience.spectators.catch_up(viewer)

    def disconnect(self, viewer: Viewer) -> None:
        for table_id in list(viewer.tables):
            self._rooms.part(viewer, table_id)

    async def chat(self, caller: Caller, command: c.Chat) -> int:
        async with self.looking(caller, command.table) as room:
            table = room.table
            guards.not_banned(table, caller.id)
            authors = () if table.name_of(caller.id) else room.audience.chat.authors
            user = told_apart(caller.person, [*table.everyone, *authors])
            seated = table.seat_of(user.id) is not None
            if not (seated or table.is_host(user.id) or user.id in room.audience.users):
                raise Forbidden("Join or watch the table before you chat there.")
            line = msgspec.json.encode(
                updates.ChatMessage(room.id, 0, user.id, user.name, command.text, not seated, user.username)
            )
            key = repeat_key(caller, command.key or new_id())
            number = await self._store.add_chat(room.id, key, line, room.audience.chat.last_id)
            if number is None:
                raise UnknownTable
            await room.read_chat()
            return number

    async def load(self, table_id: str) -> Table:
        with self._rooms.pinned(table_id) as room:
            await self._rooms.refresh(room)
            return room.table

    async def own(self, caller: Caller) -> list[Table]:
        """A user's unfinished tables that can be shown to them, the latest first."""
        found = []
        for table_id in (await self._store.tables_of(caller.id))[:_MOST_OWN_ROWS]:
            with suppress(UnknownTable, *UNREADABLE):
                found.append(await self.load(table_id))
        return sorted(found, key=lambda table: -table.changed_at)

    async def is_own(self, caller: Caller, table_id: str) -> bool:
        return any(table.id == table_id for table in await self.own(caller))

    async def own_rows(self, caller: Caller) -> list[updates.Row]:
        return [rows.row(table) for table in await self.own(caller) if not table.is_asked_by(caller.id)]

    async def check_room_for(self, caller: Caller, table_id: str | None) -> None:
        listed = await self._store.tables_of(caller.id)
        if table_id not in listed and self._quotas.exceeds(limits.TABLES_PER_USER, len(listed) + 1):
            # A table that cannot be opened cannot be seen to be left, so it must not count.
            # Nor does a tournament's, which cannot be left.
            count = sum(not table.fixture for table in await self.own(caller)) + 1
            message = "You are at {most} unfinished tables already. Leave one first."
            self._quotas.at_most(limits.TABLES_PER_USER, count, message)

    async def forget(self, person: Person) -> None:
        """Take a user off every table, and keep them out of rematches."""
        await self._store.set_memo(f"gone:{person.id}", _GONE, _GONE_REMEMBERED, replacing=_BACK)
        await self.remove_everywhere(person)

    async def unforget(self, person: Person) -> None:
        await self._store.set_memo(f"gone:{person.id}", _BACK, _GONE_REMEMBERED, replacing=_GONE)

    async def remove_everywhere(self, person: Person) -> None:
        for table_id in await self._store.tables_of(person.id):
            # A newer server's table cannot be left from here.
            with suppress(UnknownTable, NewerFormat):
                await self.leave(Caller(person), c.Leave(table=table_id))
                with suppress(DamagedTable):
                    async with self._rooms.hold(table_id) as room:
                        await room.run(lambda table, _: daily.give_up(table, person.id))

    async def transfer(self, guest: Person, account: Person) -> None:
        """Give an account the seats and tables of a guest who has signed in to it."""
        for table_id in await self._store.tables_of(guest.id):
            with suppress(UnknownTable, *UNREADABLE):
                async with self._rooms.hold(table_id) as room:
                    await room.run(lambda table, _: seating.transfer(table, guest, account))

    async def gone_from(self, table: Table) -> list[Person]:
        """Who will not be at the rematch: users who were forgotten, and an unseated host who has left."""
        people = [seat.person for seat in table.people.values()]
        marks = await asyncio.gather(
            *(self._store.get_memo(f"gone:{p.id}", _GONE_REMEMBERED) for p in people)
        )
        gone = [person for person, mark in zip(people, marks, strict=True) if mark == _GONE]
        host = None if table.host_seat else table.host
        if host and not (await self._store.attendance(table.id, [host.id])).processes[host.id]:
            gone.append(host)
        return gone


def repeat_key(caller: Caller, key: str) -> str:
    """A client's `key`, made their own, so that nobody else can repeat it."""
    return sha256(f"{caller.id} {key}".encode()).hexdigest()[:32]
