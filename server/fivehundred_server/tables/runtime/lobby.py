"""The list of public tables, kept once in each process however many people watch it."""

import asyncio
import heapq
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from fivehundred import Rules

from ...protocol.terms import FIRST_PROTOCOL, PROTOCOL
from ...protocol.updates import Row
from ...store.interface import Listed, Store
from .broadcast import Broadcast, Viewer

MOST_ROWS = 100
REFRESH_SECONDS = 0.25
_MOST_STALE = 1000
# What a row that the first release stored does not say.
_UNSAID = {"sides": Rules().sides}


class _Listing:
    """The rows that connections of one protocol are shown, and those who watch them."""

    def __init__(self, protocol: int) -> None:
        self._protocol = protocol
        self.shown: dict[str, Row] = {}
        self.watchers = Broadcast()

    def show(self, everything: Iterable[Row]) -> None:
        known = (row for row in everything if row.protocol <= self._protocol)
        rows = {row.table: row for row in heapq.nsmallest(MOST_ROWS, known, _place)}
        changed = [row for table, row in rows.items() if row != self.shown.get(table)]
        removed = [table for table in self.shown if table not in rows]
        self.shown = rows
        if changed or removed:
            self.watchers.post(b"lobby", msgspec.json.encode({"tables": changed, "removed": removed}))


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows: dict[str, Row] = {}
        self._stale: set[str] | None = None  # None when all must be read again.
        self._listings = {protocol: _Listing(protocol) for protocol in range(FIRST_PROTOCOL, PROTOCOL + 1)}
        self._lock = asyncio.Lock()

    def row_changed(self, table: str | None) -> None:
        if table is None or self._stale is None or len(self._stale) >= _MOST_STALE:
            self._stale = None
        else:
            self._stale.add(table)

    async def invalidate(self) -> None:
        """Have every row read again, in case a notice was lost."""
        self._stale = None

    async def watch(self, viewer: Viewer) -> list[Row]:
        await self._refresh()
        listing = self._listings[viewer.caller.protocol]
        listing.watchers.add(viewer)
        listing.watchers.catch_up(viewer)
        return list(listing.shown.values())

    def unwatch(self, viewer: Viewer) -> None:
        self._listings[viewer.caller.protocol].watchers.discard(viewer)

    async def rows(self) -> Iterable[Row]:
        await self._refresh()
        return self._rows.values()

    async def tell_watchers(self) -> None:
        """Send the changes since last time, so that a busy lobby costs only a few messages a second."""
        if any(listing.watchers for listing in self._listings.values()):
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
                with suppress(msgspec.DecodeError, UnicodeError, TypeError):  # Damaged, or a newer server's.
                    self._rows[table] = _row(listed)
            for listing in self._listings.values():
                listing.show(self._rows.values())


def _row(listed: Listed) -> Row:
    row = msgspec.convert(_UNSAID | msgspec.json.decode(listed.row), Row)
    playing = sum(1 for seat in row.seats if seat and seat.present and seat.level is None)
    return msgspec.structs.replace(row, spectators=max(0, listed.crowd - playing))


def _place(row: Row) -> tuple[bool, bool, int, str]:
    return (not row.free_seats, row.status != "waiting", -row.created_at, row.table)
