"""Keeping a damaged table out of the lobby, and from being read and logged over and over."""

from contextlib import suppress

from ...clock import HOUR, MINUTE, Clock
from ...protocol.refusals import Unavailable
from ...store.interface import Store
from ...tasks import Tasks

_MOST = 1000


class Damaged:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._store, self._clock, self._tasks = store, clock, tasks
        self._until: dict[str, int] = {}  # When each may be read again, in case it has been mended.

    def __contains__(self, table_id: str) -> bool:
        return 0 < self._until.get(table_id, 0) - self._clock() <= MINUTE

    def add(self, table_id: str) -> None:
        self._until[table_id] = self._clock() + MINUTE
        if len(self._until) > _MOST:
            del self._until[next(iter(self._until))]
        self._tasks.start(self._unlist(table_id))

    async def _unlist(self, table_id: str) -> None:
        with suppress(Unavailable):
            await self._store.set_aside(table_id, self._clock() + HOUR)
