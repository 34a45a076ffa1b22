"""The three ways to a new table: making one, quick play and a rematch."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256

import msgspec

from fivehundred import Rules
from fivehundred_words import m

from ...clock import MINUTE, SECOND
from ...logs.broadcast import Viewer
from ...protocol import commands as c
from ...protocol.ids import new_table_id
from ...protocol.refusals import Forbidden, NewerFormat, NotFound, SeatTaken, Unavailable
from ...protocol.terms import RulesJson
from ...protocol.users import Person
from ...quotas import Quotas
from ..entries import Change, Created
from ..model import creation, seating
from ..model.apply import apply
from ..model.decisions import decide
from ..model.table import Table
from ..views.rows import Listing
from .lobby import Lobby
from .tables import Tables, repeat_key

_KEY_LIFE = 30 * MINUTE
_QUICK_TABLE_LIFE = 10 * SECOND
_QUICK_ATTEMPTS = 50
_SHORTEST_QUICK_CLOCK = 45


class Matchmaker:
    def __init__(self, tables: Tables, lobby: Lobby, quotas: Quotas, default_rules: Rules) -> None:
        self._store, self._tables, self._lobby = tables.rooms.runtime.store, tables, lobby
        self._quotas, self.default_rules = quotas, default_rules

    async def create(self, viewer: Viewer, command: c.Create) -> tuple[str, int | None]:
        caller, table_id = viewer.caller, new_table_id()
        created = creation.create(caller, command, self.default_rules)
        if command.seat is not None:
            # Tried on the table to be, so that a refusal makes none.
            decide(apply(table_id, None, "", created, 0), caller, c.Join(table=table_id, seat=command.seat))
        if command.key is not None:
            table_id = await self._store.set_key(
                f"create:{repeat_key(caller, command.key)}", table_id, _KEY_LIFE
            )
        await self._open(caller, table_id, created)
        if command.seat is None:
            return table_id, None
        return table_id, await self._tables.enter(viewer, c.Join(table=table_id, seat=command.seat))

    async def rematch(self, viewer: Viewer, command: c.Rematch) -> tuple[str, int | None]:
        caller, old = viewer.caller, await self._tables.load(command.table)
        # The new table comes first, so that the old one never points at nothing.
        if decide(old, caller, command):
            gone = await self._tables.gone_from(old)
            await self._open(
                caller,
                old.rematch_id,
                creation.next_table(old, caller, command.partners, [p.id for p in gone]),
            )
            # Whoever was deleted just now could not leave a table that was not yet made.
            for person in set(await self._tables.gone_from(old)).difference(gone):
                await self._tables.act(person, c.Leave(table=old.rematch_id))
            await self._tables.act(caller, command)
        return old.rematch_id, await self._sit(viewer, old.rematch_id, command.ready)

    async def quick_play(self, viewer: Viewer, command: c.QuickPlay) -> tuple[str, int | None]:
        caller, rules = viewer.caller, command.rules.rules if command.rules else self.default_rules
        created = msgspec.structs.replace(creation.create(caller, c.Create(), rules), quick=True)
        for table in await self._tables.own(caller):
            if (
                table.settings.rules == rules
                and not (table.settings.private or table.fixture)
                and table.seat_of(caller.id) is not None
            ):
                return table.id, await self._sit(viewer, table.id, command.ready)
        await self._tables.check_room_for(caller, None)
        spelt = rules.to_dict()
        inviting = [each.row for each in await self._lobby.open_listings() if _is_inviting(each, spelt)]
        inviting.sort(key=lambda row: (row.place, len(row.free_seats), row.created_at))
        for row in inviting[:_QUICK_ATTEMPTS]:
            with suppress(SeatTaken, Forbidden, NotFound, NewerFormat):
                return row.table, await self._sit(viewer, row.table, command.ready, wanted=rules)
        sit = partial(self._sit, viewer, ready=command.ready, wanted=rules)
        return await self.at_a_shared_table(caller, spelt, created, sit)

    async def at_a_shared_table(
        self, caller: Person, wish: object, created: Created, sit: Callable[[str], Awaitable[int | None]]
    ) -> tuple[str, int | None]:
        """People with the same wish at the same moment, on any process, agree here on one new table."""
        key, table_id = f"quick:{sha256(msgspec.json.encode(wish)).hexdigest()}", ""
        for _ in range(_QUICK_ATTEMPTS):
            table_id = await self._store.set_key(key, new_table_id(), _QUICK_TABLE_LIFE, replacing=table_id)
            with suppress(SeatTaken, Forbidden, NotFound):
                await self._open(caller, table_id, created)
                return table_id, await sit(table_id)
        raise SeatTaken(m.refusal.tables_filled())

    async def _open(self, caller: Person, table_id: str, created: Created) -> None:
        """Make a table, unless it has been made. Every way of making one comes here, and so is counted."""
        self._quotas.new_tables.spend(caller.id)
        await self._tables.end_forgotten_games(caller)
        await self._tables.check_room_for(caller, table_id, created.settings.slow)
        await self._tables.rooms[table_id].create(created)
        if created.settings.slow and not created.settings.private:
            with suppress(Unavailable):
                await self._lobby.refresh()  # Which keeps their number in bounds, even if nobody looks.

    async def _sit(
        self, viewer: Viewer, table_id: str, ready: bool, wanted: Rules | None = None
    ) -> int | None:
        caller = viewer.caller

        def sit(table: Table, caller: Person, command: c.Join) -> Change | None:
            settings = table.settings
            is_other = settings.rules != wanted or settings.private or settings.rated or table.started
            is_other = (
                is_other
                or settings.slow
                or _is_hurried(settings.turn_seconds)
                or caller.id in table.walked_out
            )
            if wanted and is_other and table.seat_of(caller.id) is None:
                raise SeatTaken(m.refusal.no_longer_open())
            return seating.join(table, caller, command, ready)

        number = await self._tables.enter(viewer, c.Join(table=table_id), sit)
        if ready:
            with suppress(Forbidden):
                await self._tables.act(caller, c.Ready(table=table_id))
        return number


def _is_inviting(listing: Listing, rules: RulesJson) -> bool:
    """Whether a game is likely to start: a seat is free, and nobody who has wandered off can hold it up."""
    row = listing.row
    people = [seat for seat in row.seats if seat and seat.level is None]
    attended = (listing.unseats or all(seat.present for seat in people)) and bool(people or row.spectators)
    is_plain = row.rules == rules and not (row.set or row.rated or row.slow or _is_hurried(row.turn_seconds))
    return row.status == "waiting" and bool(row.free_seats) and attended and is_plain


def _is_hurried(turn_seconds: float) -> bool:
    """Nobody is seated, and made ready, at a clock that is shorter than the usual one."""
    return 0 < turn_seconds < _SHORTEST_QUICK_CLOCK
