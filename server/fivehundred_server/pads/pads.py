"""Pads' commands, and what becomes of a user's pads when they sign in or are deleted."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

from fivehundred import Rules
from fivehundred_words import m

from ..clock import MINUTE
from ..logs.broadcast import Viewer
from ..protocol import limits
from ..protocol import pads as c
from ..protocol.ids import new_pad_id
from ..protocol.refusals import UNREADABLE, UnknownPad
from ..protocol.users import Person
from ..quotas import Quotas
from ..tables.runtime.tables import repeat_key
from . import decisions, views
from . import entries as e
from .archive import PadArchive
from .log import PadLog, PadLogs, listed_under, show
from .model import Pad

_KEY_LIFE = 30 * MINUTE
_MOST_LISTED = 100


class Pads:
    def __init__(self, logs: PadLogs, archive: PadArchive, quotas: Quotas, default_rules: Rules) -> None:
        self._logs, self._store, self._archive = logs, logs.runtime.store, archive
        self._quotas, self._default_rules = quotas, default_rules
        logs.deliver = self._file_closed

    async def obey(self, viewer: Viewer, command: c.PadCommand) -> dict[str, Any] | None:
        """Carry out a command, and give the fields of its acknowledgement."""
        caller = viewer.caller
        match command:
            case c.Create():
                created = decisions.create(caller.id, command, self._default_rules)
                return {"pad": await self.create(caller, created, command.key)}
            case c.ListMine():
                return {"pads": await self._rows(caller.id, _MOST_LISTED)}
            case c.Watch():
                await self._watch(viewer, command.pad)
            case c.Unwatch():
                self._unwatch(viewer, command.pad)
            case c.Forget():
                await self._act(caller, command.pad, lambda pad: decisions.released(pad, caller.id))
                await self._archive.release(caller.id, only=command.pad)
            case c.InGame() | c.Configure() | c.Stop():
                await self._act(caller, command.pad, lambda pad: decisions.decide(pad, caller.id, command))
        return None

    async def load(self, pad_id: str) -> Pad:
        """From the live store, or else from the archive."""
        log = self._logs[pad_id]
        await log.refresh()
        if (pad := log.loaded) and pad.closed and not pad.keepers:
            raise UnknownPad
        return pad or await self._archive.load(pad_id)

    async def is_own(self, user: str, pad_id: str) -> bool:
        return pad_id in await self._store.logs_of(listed_under(user))

    def disconnect(self, viewer: Viewer) -> None:
        for pad_id in list(viewer.pads):
            self._unwatch(viewer, pad_id)

    async def transfer(self, guest: Person, account: Person) -> None:
        await self._in_all(guest.id, lambda pad: decisions.released(pad, guest.id, account.id))
        await self._archive.release(guest.id, to=account.id)

    async def forget(self, person: Person) -> None:
        await self._in_all(person.id, lambda pad: decisions.erased(pad, person.id))
        await self._archive.release(person.id)

    async def exported(self, user: str) -> AsyncIterator[c.Pad]:
        """Each game of each of a user's pads."""
        for row in await self._rows(user):
            with suppress(UnknownPad, *UNREADABLE):
                pad = await self.load(row.id)
                for game in range(1, len(pad.games) + 1):
                    yield views.whole(pad, game)

    async def create(self, caller: Person, created: e.Created, key: str | None) -> str:
        pad_id = new_pad_id()
        self._quotas.new_tables.spend(caller.id)
        if key is not None:
            pad_id = await self._store.set_key(f"pad:{repeat_key(caller, key)}", pad_id, _KEY_LIFE)
        count = len({pad_id, *await self._store.logs_of(listed_under(caller.id))})
        self._quotas.at_most(limits.PADS_PER_USER, count, m.quota.pads)
        await self._logs[pad_id].create(created)
        return pad_id

    async def _act(self, caller: Person, pad_id: str, decide: Callable[[Pad], e.Change | None]) -> None:
        self._quotas.pad_changes.spend(caller.id)
        try:
            await self._run(self._logs[pad_id], decide)
        except UnknownPad:
            decide(await self.load(pad_id))

    async def _run(self, log: PadLog, decide: Callable[[Pad], e.Change | None]) -> None:
        await log.run(decide)
        if log.state.unfiled:
            log.wake()

    async def _in_all(self, user: str, decide: Callable[[Pad], e.Change | None]) -> None:
        for pad_id in await self._store.logs_of(listed_under(user)):
            with suppress(UnknownPad, *UNREADABLE):
                await self._run(self._logs[pad_id], decide)

    async def _rows(self, user: str, most: int | None = None) -> list[c.PadRow]:
        rows = {row.id: row for row in await self._archive.rows(user, most)}
        for pad_id in (await self._store.logs_of(listed_under(user)))[:most]:
            with suppress(UnknownPad, *UNREADABLE):
                rows[pad_id] = views.row(await self._logs[pad_id].load())
        return sorted(rows.values(), key=lambda row: -row.changed_at)[:most]

    async def _watch(self, viewer: Viewer, pad_id: str) -> None:
        self._quotas.at_most(limits.PADS_PER_CONNECTION, len({pad_id, *viewer.pads}), m.quota.pads_watched)
        pad, log = await self.load(pad_id), self._logs[pad_id]
        if not pad.closed:
            self._quotas.at_most(limits.WATCHERS_OF_A_PAD, len({viewer, *log.watchers}), m.quota.pad_watchers)
            log.watchers.add(viewer)
            viewer.pads.add(pad_id)
            log.schedule()
        show(pad, {viewer})

    def _unwatch(self, viewer: Viewer, pad_id: str) -> None:
        if pad_id in viewer.pads:
            viewer.pads.remove(pad_id)
            (log := self._logs[pad_id]).watchers.discard(viewer)
            log.schedule()

    async def _file_closed(self, ids: list[str]) -> None:
        for pad_id in ids:
            with suppress(*UNREADABLE):
                with suppress(UnknownPad):
                    await self._archive.file(await self._logs[pad_id].load())
                await self._store.retire(pad_id, 1)  # At once, or it would outlast its keepers' deletion.
