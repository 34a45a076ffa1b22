"""The list of public tables, kept once in each process however many people watch it."""

import asyncio
import heapq
from contextlib import suppress
from functools import cache, partial
from math import inf

import msgspec

from fivehundred import InvalidRules

from ...clock import MINUTE, Clock
from ...logs.broadcast import Broadcast, Viewer
from ...protocol import tournaments as wire
from ...protocol.ids import is_tournament_id
from ...protocol.refusals import Unavailable
from ...protocol.updates import Row
from ...protocol.wording import worded
from ...store.interface import Listed, Store
from ..views import rows
from ..views.rows import Listing

MOST_ROWS = 100
MOST_SLOW_ROWS = 20
REFRESH_SECONDS = 0.25
_MOST_STALE = 1000
# Long enough for a host to step away and send the link.
DESERTED_AFTER = 2 * MINUTE


class Lobby:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._listings: dict[str, Listing] = {}
        self._tournaments: dict[str, wire.Listing] = {}
        self._next_desertion = inf
        self._stale: set[str] | None = None  # None when all must be read again.
        self._shown: dict[str, Row] = {}
        self._watchers = Broadcast()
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
        await self.refresh()
        self._watchers.add(viewer)
        self._watchers.catch_up(viewer)
        return list(self._shown.values())

    def unwatch(self, viewer: Viewer) -> None:
        self._watchers.discard(viewer)

    async def open_listings(self) -> list[Listing]:
        """All but tables that are held up by someone who does not get ready."""
        await self.refresh()
        now = self._clock()
        return [each for each in self._listings.values() if each.stuck_at is None or now < each.stuck_at]

    async def tournaments(self) -> list[wire.Listing]:
        await self.refresh()
        return list(self._tournaments.values())

    async def tell_watchers(self) -> None:
        """Send the changes since last time, so that a busy lobby costs only a few messages a second."""
        if self._watchers.viewers:
            await self.refresh()

    async def refresh(self) -> None:
        async with self._lock:
            stale, self._stale = self._stale, set()
            if stale is not None and not stale:
                if self._clock() >= self._next_desertion:
                    self._show()
                return
            try:
                found = await self._store.listed(None if stale is None else list(stale))
            except BaseException:
                self._stale = None
                raise
            for table in [*self._listings, *self._tournaments] if stale is None else stale:
                self._listings.pop(table, None)
                self._tournaments.pop(table, None)
            for table, listed in found.items():
                # It may be damaged, or a newer server's.
                with suppress(msgspec.DecodeError, UnicodeError, InvalidRules, KeyError, TypeError):
                    if is_tournament_id(table):
                        self._tournaments[table] = msgspec.json.decode(listed.row, type=wire.Listing)
                    else:
                        self._listings[table] = _listing(listed)
            await self._unlist_older_slow_games()
            self._show()

    async def _unlist_older_slow_games(self) -> None:
        """They wait for weeks, and would otherwise fill every process's memory. Their links still work."""
        slow = sorted((each.row for each in self._listings.values() if each.row.slow), key=_order)
        for row in slow[:-MOST_SLOW_ROWS]:
            del self._listings[row.table]
        with suppress(Unavailable):  # They are found again when every row is next read.
            await asyncio.gather(*(self._store.set_aside(row.table, 0) for row in slow[:-MOST_SLOW_ROWS]))

    def _show(self) -> None:
        now = self._clock()
        until = [
            (row, inf if since is None else since + DESERTED_AFTER)
            for row, since, *_ in self._listings.values()
        ]
        self._next_desertion = min((at for _, at in until if at > now), default=inf)
        listed = (row for row, at in until if at > now)
        top = {row.table: row for row in heapq.nsmallest(MOST_ROWS, listed, _order)}
        changed = [row for table, row in top.items() if row != self._shown.get(table)]
        removed = [table for table in self._shown if table not in top]
        self._shown = top
        if changed or removed:
            in_language = cache(partial(worded, {"tables": changed, "removed": removed}))
            self._watchers.post(b"lobby", lambda viewer: in_language(viewer.language))


def _listing(listed: Listed) -> Listing:
    listing = rows.decode(listed.row)
    row = listing.row
    spectators = max(0, listed.crowd - rows.players_present(row.seats))
    return listing._replace(
        row=msgspec.structs.replace(row, spectators=spectators),
        empty_since=None if spectators else listing.empty_since,
    )


def _order(row: Row) -> tuple[int, int, str]:
    """Those who have waited longest come first, so that no flood of new tables can push them off."""
    return (row.place, row.created_at, row.table)
