"""Commands at a table that exists: each is put to its decision, in the table's queue."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any

import msgspec

from fivehundred_words import m

from ...clock import DAY
from ...logs.broadcast import Viewer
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
from ...protocol.users import Person, shown_name
from ...quotas import Quotas
from ...store.interface import Store
from ...workers.messages import Advice
from ..entries import Change
from ..model import absence, daily, guards, moderation, seating
from ..model.decisions import decide
from ..model.names import told_apart
from ..model.table import Table, listed_under
from ..views import rows
from ..views.actions import ActionLists
from .experts import Experts
from .room import Room, Rooms
from .throttle import Throttle

# It takes the table, the caller and the command.
Decide = Callable[[Table, Person, Any], Change | None]

_MOST_OWN_ROWS = 100
# Longer than a table can stay paused.
_GONE_REMEMBERED = 45 * DAY
_GONE, _BACK = "gone", "back"


class Tables:
    def __init__(self, rooms: Rooms, experts: Experts, quotas: Quotas) -> None:
        self.rooms, self._store, self._experts, self._quotas = rooms, rooms.runtime.store, experts, quotas
        self._throttle = Throttle()

    def act(self, caller: Person, command: c.TableCommand, decision: Decide = decide) -> Awaitable[None]:
        room = self.rooms[command.table]
        if (
            (table := room.loaded)
            and table.seat_of(caller.id) is None
            and _is_idle(table, caller, command, decision)
        ):
            return self._act_idly(room, caller, command, decision)
        return room.run(decision, caller, command)

    async def _act_idly(self, room: Room, caller: Person, command: c.TableCommand, decision: Decide) -> None:
        """An onlooker joins the players' queue only for a command that really changes the table."""
        await self.look(caller, room.id)
        if decision(room.state, caller, command):
            await room.run(decision, caller, command)

    async def look(self, caller: Person, table_id: str) -> Room:
        """A table that is up to date, without its queue. Onlookers are throttled."""
        room = self.rooms[table_id]
        if room.loaded and room.loaded.is_onlooker(caller.id):
            await self._throttle.wait(table_id)
        await room.load()
        return room

    async def enter(self, viewer: Viewer, command: c.TableCommand, decision: Decide = decide) -> int | None:
        """Carry out a command that also watches the table. Gives the seat that is, or will be, theirs."""
        caller, room = viewer.caller, self.rooms[command.table]
        watching = len(viewer.tables | {room.id})
        self._quotas.at_most(limits.TABLES_PER_CONNECTION, watching, m.quota.watching)
        if not (room.kept and room.loaded):
            await room.refresh()
        if not isinstance(command, c.Watch):
            await self.check_room_for(caller, room.id, room.state.kind.counted_apart)
        if is_idle := _is_idle(room.state, caller, command, decision):
            await self._throttle.wait(room.id)
        newcomer = caller.id not in room.audience.users and caller.id not in room.state.members
        # The store hears first, so that if this process dies, another marks them as away.
        async with room.arriving(caller.id) as crowd:
            if newcomer:
                spectators = crowd - sum(seat.present for seat in room.state.people.values())
                self._quotas.at_most(limits.SPECTATORS, spectators, m.quota.spectators)
            if is_idle:
                await room.refresh()
            await room.recall_witness(caller.id)
            await room.read_chat()
            try:
                if not is_idle or decision(room.state, caller, command):
                    await room.run(decision, caller, command)
            except ClosedToSpectators as refusal:
                refusal.actions = ActionLists(room.state).ways_to_a_seat(caller, viewer.prompts)
                raise
            room.audience.start(viewer, room.state, room.runtime.clock())
        number = room.state.seat_of(caller.id)
        return room.state.seat_awaited_by(caller.id) if number is None else number

    async def leave(self, caller: Person, command: c.Leave) -> None:
        try:
            await self.act(caller, command)
        except DamagedTable:
            for slow in (False, True):
                await self._store.drop_member(listed_under(caller.id, slow), command.table)

    async def configure(self, caller: Person, command: c.Configure) -> None:
        if command.slow is not None and (await self.load(command.table)).is_host(caller.id):
            await self.check_room_for(caller, command.table, command.slow)
        await self.act(caller, command)

    async def close(self, table_id: str) -> None:
        """Abandon a table, on the operator's word."""
        await self.rooms[table_id].run(moderation.close)

    async def unwatch(self, viewer: Viewer, table_id: str) -> None:
        if table_id in viewer.tables:
            self.rooms[table_id].part(viewer)
        else:
            await self.look(viewer.caller, table_id)  # There may be no such table.

    def disconnect(self, viewer: Viewer) -> None:
        for table_id in list(viewer.tables):
            self.rooms[table_id].part(viewer)

    async def hint(self, caller: Person, command: c.Hint) -> Advice:
        """A hint changes nothing, and nobody else hears of it."""
        self._quotas.hints.spend(caller.id)
        room = await self.look(caller, command.table)
        advice, room.hint = await self._experts.hint(room.state, caller, command.turn, room.hint)
        names = [shown_name(seat.person.name) for seat in room.state.seats if seat]
        return Advice(advice.move, advice.reason.naming(names))

    async def chat(self, caller: Person, command: c.Chat) -> int:
        self._quotas.chat.spend(caller.id)
        room = await self.look(caller, command.table)
        table, audience = room.state, room.audience
        guards.not_banned(table, caller.id)
        user = told_apart(
            caller, [*table.everyone, *(() if table.name_of(caller.id) else audience.chat.authors)]
        )
        if table.is_onlooker(user.id) and user.id not in audience.users:
            raise Forbidden(m.refusal.chat_needs_presence())
        spectator, key = table.seat_of(user.id) is None, repeat_key(caller, command.key or new_id())
        line = updates.ChatMessage(room.id, 0, user.id, user.name, command.text, spectator, user.username)
        number = await self._store.add_chat(room.id, key, msgspec.json.encode(line), audience.chat.last_id)
        if number is None:
            raise UnknownTable
        await room.read_chat()
        return number

    async def load(self, table_id: str) -> Table:
        return await self.rooms[table_id].load()

    async def own(self, caller: Person, slow: bool = False) -> list[Table]:
        """A user's unfinished live tables, or slow ones, that can be shown to them, the latest first."""
        found = []
        for table_id in (await self._store.logs_of(listed_under(caller.id, slow)))[:_MOST_OWN_ROWS]:
            with suppress(UnknownTable, *UNREADABLE):
                found.append(await self.load(table_id))
        return sorted(found, key=lambda table: -table.changed_at)

    async def is_own(self, caller: Person, table_id: str) -> bool:
        return table_id in await tables_of(self._store, caller.id)

    async def own_rows(self, caller: Person) -> list[updates.Row]:
        found = await self.own(caller) + await self.own(caller, slow=True)
        return [rows.own_row(table, caller.id) for table in found if not table.is_asked_by(caller.id)]

    async def check_room_for(self, caller: Person, table_id: str | None, slow: bool = False) -> None:
        listed = await self._store.logs_of(listed_under(caller.id, slow))
        most = limits.SLOW_GAMES_PER_USER if slow else limits.TABLES_PER_USER
        if table_id not in listed and self._quotas.exceeds(most, len(listed) + 1):
            # A table that cannot be opened cannot be seen to be left, so it must not count.
            # Nor does a tournament's, which cannot be left.
            count = sum(not table.fixture for table in await self.own(caller, slow)) + 1
            self._quotas.at_most(most, count, m.quota.slow_games if slow else m.quota.tables)

    async def end_forgotten_games(self, caller: Person) -> None:
        """Abandon all but the latest of the games with bots that a user has walked away from."""
        if len(await self._store.logs_of(caller.id)) > limits.GAMES_WALKED_AWAY_FROM and not caller.bot:
            left = [table for table in await self.own(caller) if absence.give_up_on(table)]
            for table in left[limits.GAMES_WALKED_AWAY_FROM :]:
                await self.rooms[table.id].run(absence.give_up_on)

    async def forget(self, person: Person) -> None:
        """Take a user off every table, and keep them out of rematches."""
        await mark_gone(self._store, person.id, True)
        await self.remove_everywhere(person)

    async def remove_everywhere(self, person: Person) -> None:
        for table_id in await tables_of(self._store, person.id):
            # A newer server's table cannot be left from here.
            with suppress(UnknownTable, NewerFormat):
                await self.leave(person, c.Leave(table=table_id))
                with suppress(DamagedTable):
                    await self.rooms[table_id].run(daily.give_up, person.id)

    async def transfer(self, guest: Person, account: Person) -> None:
        """Give an account the seats and tables of a guest who has signed in to it."""
        for table_id in await tables_of(self._store, guest.id):
            with suppress(UnknownTable, *UNREADABLE):
                await self.rooms[table_id].run(seating.transfer, guest, account)

    async def gone_from(self, table: Table) -> list[Person]:
        """Who will not be at the rematch: users who were forgotten, and an unseated host who has left."""
        people = [seat.person for seat in table.people.values()]
        marks = await asyncio.gather(*(self._store.get_key(f"gone:{p.id}", _GONE_REMEMBERED) for p in people))
        gone = [person for person, mark in zip(people, marks, strict=True) if mark == _GONE]
        host = None if table.host_seat else table.host
        if host and not (await self._store.attendance(table.id, [host.id])).processes[host.id]:
            gone.append(host)
        return gone


async def tables_of(store: Store, user: str) -> list[str]:
    """The ids of a user's unfinished tables, live and slow."""
    return [table for slow in (False, True) for table in await store.logs_of(listed_under(user, slow))]


async def mark_gone(store: Store, user: str, gone: bool) -> None:
    """Keep a user out of rematches, or let them back."""
    new, old = (_GONE, _BACK) if gone else (_BACK, _GONE)
    await store.set_key(f"gone:{user}", new, _GONE_REMEMBERED, replacing=old)


def _is_idle(table: Table, caller: Person, command: c.TableCommand, decision: Decide) -> bool:
    """Whether this is an onlooker's command that, by this copy of the table, would change nothing."""
    try:
        return table.is_onlooker(caller.id) and decision(table, caller, command) is None
    except Refusal:
        return True


def repeat_key(caller: Person, key: str) -> str:
    """A client's `key`, made their own, so that nobody else can repeat it."""
    return sha256(f"{caller.id} {key}".encode()).hexdigest()[:32]
