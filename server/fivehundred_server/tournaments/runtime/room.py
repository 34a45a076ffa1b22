"""One tournament in this process: its copy of the log, and its watchers."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ...clock import Clock
from ...protocol.ids import new_id
from ...protocol.refusals import Unavailable, UnknownTournament
from ...store.interface import Commit, Store, Stored
from ...store.log_copy import LogCopy
from .. import codec, views
from ..entries import Change, Created, Progress
from ..model.apply import apply
from ..model.tournament import Tournament
from .watchers import Watchers

Decide = Callable[[Tournament, int], Change | None]

# The store lists a user's tables under their id. Under these names it lists tournaments.
PUBLIC = "tournaments:public"
_LONGEST_WAIT_SECONDS, _ENTRIES_BETWEEN_BREAKS = 10, 200


def listed_under(user: str) -> str:
    return f"tournaments:of:{user}"


def invited_under(user: str) -> str:
    return f"tournaments:for:{user}"


class _Busy(Unavailable):
    def __init__(self) -> None:
        super().__init__("This tournament is very busy. Try again.")


class Room(LogCopy[Tournament, Change]):
    _most_attempts, _unknown, _busy = 50, UnknownTournament, _Busy

    def __init__(self, tournament_id: str, store: Store, clock: Clock) -> None:
        self.id, self._store, self._clock = tournament_id, store, clock
        self.loaded: Tournament | None = None
        self.watchers = Watchers()
        self.reports: dict[str, Progress] = {}
        # Held through a pass over its tables, which commands need not wait for.
        self.working = asyncio.Lock()
        self.work_asked = False
        self.used_at = clock()
        self._lock = asyncio.Lock()

    @property
    def state(self) -> Tournament:
        if self.loaded is None:
            raise UnknownTournament
        return self.loaded

    async def create(self, created: Created) -> None:
        """Make the tournament, unless it has been made."""
        async with self._held():
            if self.loaded is None and not await self._commit(created, self._clock()):
                await self.catch_up()

    async def refresh(self) -> None:
        async with self._held():
            await self.catch_up()

    async def run(self, decide: Decide) -> None:
        async with self._held():
            await super().run(decide)

    @asynccontextmanager
    async def _held(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            raise _Busy from None
        try:
            yield
        finally:
            self._lock.release()

    async def catch_up(self) -> bool:
        before = state = self.loaded
        found = await self._store.read(self.id, state.seq - 1 if state else 0)
        if state and found and found[0].id == state.head:
            found = found[1:]
        elif state:
            state, found = None, await self._store.read(self.id, 0)
        for start in range(0, len(found), _ENTRIES_BETWEEN_BREAKS):
            await asyncio.sleep(0)
            state = codec.replay(self.id, state, found[start : start + _ENTRIES_BETWEEN_BREAKS])
        self._advance(state)
        return state is not before

    async def _commit(self, change: Change, now: int) -> bool:
        before, entry_id = self.loaded, new_id()
        after = apply(self.id, before, entry_id, change, now)
        were, are = lists_of(before), lists_of(after)
        entry = Stored(entry_id, codec.encode(change, now))
        row = views.listing(after) if PUBLIC in are else b"" if PUBLIC in were else None
        commit = Commit(self.id, after.seq, before.head if before else "", entry, after.deadline, row)
        # The archive's pass finds that a finished log is no table's, and lets it expire.
        if not await self._store.append(
            commit._replace(joined=are - were, parted=were - are, finished=after.closed)
        ):
            return False
        self._advance(after)
        return True

    def _advance(self, state: Tournament | None) -> None:
        self.loaded = state
        if state:
            self.watchers.show(state, self._clock)


def lists_of(t: Tournament | None) -> set[str]:
    if t is None:
        return set()
    while_open = {*map(invited_under, t.invited), *[PUBLIC] * (not t.settings.private)}
    return set(map(listed_under, t.members)) | (set() if t.over else while_open)
