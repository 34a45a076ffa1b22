"""The list of public tables, kept once in each process however many people watch it."""

import asyncio
import heapq
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from ...protocol.updates import Row
from ...store.interface import Listed, Store
from .broadcast import Crowd, Viewer

MOST_ROWS = 100
REFRESH_SECONDS = 0.25
_MOST_STALE = 1000

_decoder = msgspec.json.Decoder(Row)


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows: dict[str, Row] = {}
        self._shown: dict[str, Row] = {}
        self._stale: set[str] | None = None  # None when all must be read again.
        self._watchers = Crowd()
        self._lock = asyncio.Lock()

    def row_changed(self, table: str | None) -> None:
        if table is None or self._stale is None or len(self._stale) >= _MOST_STALE:
            self._stale = None
        else:
            self._stale.add(table)

    async def doubt(self) -> None:
        """The backstop for a lost notice."""
        self._stale = None

    async def watch(self, viewer: Viewer) -> list[Row]:
        await self._refresh()
        self._watchers.add(viewer)
        self._watchers.catch_up(viewer)
        return list(self._shown.values())

    def unwatch(self, viewer: Viewer) -> None:
        self._watchers.discard(viewer)

    async def rows(self) -> Iterable[Row]:
        await self._refresh()
        return self._rows.values()

    async def tell_watchers(self) -> None:
        """Changes go out in batches, so that a busy lobby costs no more than a few messages a second."""
        if self._watchers:
            await self._refresh()

    async def _refresh(self) -> None:
        async with self._lock:
            stale, self._stale = self._stale, set()
            if stale is not None and not stale:
                return
            try:
                found = await self._store.listed(None if stale is None else list(stale))
            except BaseException:
                self._stale = None
                raise
            for table in list(self._rows) if stale is None else stale:
                self._rows.pop(table, None)
            for table, listed in found.items():
                with suppress(msgspec.ValidationError):  # A newer server's table, which we could not open.
                    self._rows[table] = _row(listed)
            self._show({row.table: row for row in heapq.nsmallest(MOST_ROWS, self._rows.values(), _place)})

    def _show(self, rows: dict[str, Row]) -> None:
        changed = [row for table, row in rows.items() if row != self._shown.get(table)]
        removed = [table for table in self._shown if table not in rows]
        self._shown = rows
        if changed or removed:
            self._watchers.post(b"lobby", msgspec.json.encode({"tables": changed, "removed": removed}))


def _row(listed: Listed) -> Row:
    row = _decoder.decode(listed.row)
    playing = sum(1 for seat in row.seats if seat and seat.present and seat.level is None)
    return msgspec.structs.replace(row, spectators=max(0, listed.crowd - playing))


def _place(row: Row) -> tuple[bool, bool, int, str]:
    return (not row.free_seats, row.status != "waiting", -row.created_at, row.table)
