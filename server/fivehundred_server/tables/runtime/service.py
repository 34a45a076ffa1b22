"""What users can do at tables. It commits the pure decisions, through `Rooms`."""

from contextlib import suppress
from hashlib import sha256

import msgspec

from fivehundred import Rules

from ...clock import MINUTE, SECOND, Clock
from ...protocol import commands as c
from ...protocol import limits, updates
from ...protocol.ids import new_id, new_table_id
from ...protocol.refusals import Forbidden, NotFound, SeatTaken, UnknownTable
from ...protocol.users import Person
from ...quotas import Quotas
from ...store.interface import Store
from ..model import creation, seating
from ..model.changes import Change, Created
from ..model.decisions import decide
from ..model.table import Table
from ..views import view as views
from .broadcast import Viewer
from .jobs import Chore
from .lobby import Lobby
from .room import Decide
from .rooms import Rooms

_KEY_LIFE = 30 * MINUTE
_QUICK_TABLE_LIFE = 10 * SECOND
_QUICK_ATTEMPTS = 50
_MOST_OWN_ROWS = 100


class Tables:
    def __init__(
        self, store: Store, clock: Clock, rooms: Rooms, lobby: Lobby, quotas: Quotas, default_rules: Rules
    ) -> None:
        self._store, self._clock, self._rooms, self._lobby = store, clock, rooms, lobby
        self._quotas, self.default_rules = quotas, default_rules

    async def create(self, user: Person, command: c.Create) -> str:
        created = creation.create(user, command, self.default_rules)
        table_id = new_table_id()
        if command.key is not None:
            table_id = await self._store.remember(f"create:{_key(user, command.key)}", table_id, _KEY_LIFE)
        await self._check_room_for(user, table_id)
        await self._open(table_id, created)
        return table_id

    async def act(self, user: Person, command: c.AtTable | c.Configure) -> None:
        async with self._rooms.hold(command.table) as room:
            await room.run(lambda table, now: decide(table, user, command, now))

    async def enter(self, viewer: Viewer, command: c.Watch | c.Join | c.AskSeat) -> int | None:
        """Watch a table, on whatever terms the command asks. Gives the seat that is, or will be, theirs."""
        user = viewer.user
        if not isinstance(command, c.Watch):
            await self._check_room_for(user, command.table)
        return await self._enter(viewer, command.table, lambda table, now: decide(table, user, command, now))

    async def unwatch(self, viewer: Viewer, table_id: str) -> None:
        async with self._rooms.hold(table_id) as room:
            room.audience.remove(viewer)
            await room.run(lambda table, now: None)

    def bring_up_to_date(self, viewer: Viewer, table_id: str) -> None:
        """A spectator in a crowd must hear what their own command caused before its answer."""
        if room := self._rooms.get(table_id):
            room.audience.spectators.catch_up(viewer)

    def disconnect(self, viewer: Viewer) -> None:
        self._lobby.unwatch(viewer)
        for table_id in list(viewer.tables):
            if room := self._rooms.get(table_id):
                room.audience.remove(viewer)
                self._rooms.ask(table_id, Chore.PRESENCE)

    async def chat(self, viewer: Viewer, command: c.Chat) -> int:
        user = viewer.user
        async with self._rooms.hold(command.table) as room:
            await room.catch_up()
            table = room.table
            seated = table.seat_of(user.id) is not None
            if not (seated or table.is_host(user.id) or user.id in room.audience.users):
                raise Forbidden("Join or watch the table before you chat there.")
            line = msgspec.json.encode(
                updates.ChatMessage(room.id, 0, user.id, user.name, command.text, not seated, user.username)
            )
            key = _key(user, command.key or new_id())
            number = await self._store.add_chat(room.id, key, line, room.audience.last_chat)
            if number is None:
                raise UnknownTable
            await room.read_chat()
            return number

    async def rematch(self, viewer: Viewer, command: c.Rematch) -> tuple[str, int | None]:
        user, old = viewer.user, await self.load(command.table)
        # The new table comes first, so that the old one never points at nothing.
        if creation.rematch(old, user):
            await self._open(old.rematch_id, creation.next_table(old, user))
            await self.act(user, command)
        return old.rematch_id, await self._sit(viewer, old.rematch_id, command.ready)

    async def quick_play(self, viewer: Viewer, command: c.QuickPlay) -> tuple[str, int | None]:
        user, rules = viewer.user, command.rules.rules if command.rules else self.default_rules
        for table in await self._own_tables(user):
            if (
                table.settings.rules == rules
                and not table.settings.private
                and table.seat_of(user.id) is not None
            ):
                return table.id, await self._sit(viewer, table.id, command.ready)
        await self._check_room_for(user, None)
        inviting = [row for row in await self._lobby.rows() if row.rules == rules and _is_inviting(row)]
        inviting.sort(key=lambda row: (len(row.free_seats), row.created_at))
        for row in inviting[:_QUICK_ATTEMPTS]:
            with suppress(SeatTaken, Forbidden, NotFound):
                return row.table, await self._sit(viewer, row.table, command.ready, wanted=rules)
        # People who ask at the same moment, on any process, agree here on one new table.
        memo, table_id = f"quick:{sha256(msgspec.json.encode(rules)).hexdigest()}", ""
        created = creation.create(user, c.Create(), rules)
        for _ in range(_QUICK_ATTEMPTS):
            table_id = await self._store.remember(memo, new_table_id(), _QUICK_TABLE_LIFE, replacing=table_id)
            await self._open(table_id, msgspec.structs.replace(created, quick=True))
            with suppress(SeatTaken, Forbidden):
                return table_id, await self._sit(viewer, table_id, command.ready, wanted=rules)
        raise SeatTaken("Every new table filled before you could sit. Try again.")

    async def own_rows(self, user: Person) -> list[updates.Row]:
        return [views.row(table) for table in await self._own_tables(user)]

    async def load(self, table_id: str) -> Table:
        async with self._rooms.hold(table_id) as room:
            await room.catch_up()
            return room.table

    async def _open(self, table_id: str, created: Created) -> None:
        async with self._rooms.hold(table_id) as room:
            await room.create(created)

    async def _sit(
        self, viewer: Viewer, table_id: str, ready: bool, wanted: Rules | None = None
    ) -> int | None:
        user = viewer.user

        def sit(table: Table, now: int) -> Change | None:
            if wanted and table.seat_of(user.id) is None:
                settings = table.settings
                if settings.rules != wanted or settings.private or settings.rated or table.started:
                    raise SeatTaken("That table is no longer open.")
            return seating.join(table, user, None, ready)

        number = await self._enter(viewer, table_id, sit)
        if ready:
            with suppress(Forbidden):
                await self.act(user, c.Ready(table=table_id))
        return number

    async def _enter(self, viewer: Viewer, table_id: str, decide: Decide) -> int | None:
        user = viewer.user
        watching = len(viewer.tables | {table_id})
        self._quotas.at_most(limits.TABLES_PER_CONNECTION, watching, "You can watch {most} tables at once.")
        async with self._rooms.hold(table_id) as room:
            if room.loaded is None:
                await room.catch_up()
            newcomer = user.id not in room.audience.users and user.id not in room.table.members
            # The store hears first, so that if this process dies, another says goodbye for them.
            crowd = await self._rooms.attend(room, user.id)
            if newcomer:
                spectators = crowd - sum(seat.present for seat in room.table.people.values())
                self._quotas.at_most(limits.SPECTATORS, spectators, "This table has its {most} spectators.")
            await room.read_chat()
            await room.run(decide)
            room.audience.add(viewer)
            room.audience.start(viewer, room.table, self._clock())
            number = room.table.seat_of(user.id)
            return room.table.seat_awaited_by(user.id) if number is None else number

    async def _own_tables(self, user: Person) -> list[Table]:
        found = []
        for table_id in (await self._store.tables_of(user.id))[:_MOST_OWN_ROWS]:
            with suppress(UnknownTable):
                found.append(await self.load(table_id))
        return sorted(found, key=lambda table: -table.changed_at)

    async def _check_room_for(self, user: Person, table_id: str | None) -> None:
        own = await self._store.tables_of(user.id)
        if table_id not in own:
            message = "You are at {most} unfinished tables already. Leave one first."
            self._quotas.at_most(limits.TABLES_PER_USER, len(own) + 1, message)


def _is_inviting(row: updates.Row) -> bool:
    """Whether a game is likely to start: a seat is free, and those who sit there have not wandered off."""
    people = [seat for seat in row.seats if seat and seat.level is None]
    attended = all(seat.present for seat in people) and bool(people or row.spectators)
    return row.status == "waiting" and bool(row.free_seats) and attended and not (row.set or row.rated)


def _key(user: Person, key: str) -> str:
    return sha256(f"{user.id} {key}".encode()).hexdigest()[:32]
