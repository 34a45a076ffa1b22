"""Finds users, and gives them an invite, on whichever processes they are connected to.

A page waits for a moment in the live store. Every other process reads it, and answers with whom it reached.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from ..clock import MINUTE, SECOND, Clock
from ..protocol.ids import new_id
from ..protocol.updates import Invite
from ..store.interface import Store
from ..store.memos import change_memo
from ..tables.runtime.lease import Lease
from .connections import Connections

POLL_SECONDS = 0.25
_KEY = "pages"
_MOST_PAGES = 200
_STANDING = 10 * SECOND
# Well within the three seconds for which a client waits for its acknowledgement.
_WAIT_SECONDS, _CHECK_SECONDS = 1.5, 0.05


class _Page(Struct, frozen=True):
    id: str
    until: int
    process: str
    users: Sequence[str]
    invite: Invite | None


class Pager:
    def __init__(self, store: Store, clock: Clock, lease: Lease, connections: Connections) -> None:
        self._store, self._clock, self._lease, self._connections = store, clock, lease, connections
        self._answered: set[str] = set()

    async def reach(self, users: Sequence[str], invite: Invite | None = None) -> set[str]:
        """Those of the users who are connected. Each is sent the invite, if there is one."""
        page = _Page(new_id(), self._clock() + _STANDING, self._lease.process, users, invite)
        awaited = await self._lease.others()
        reached = set(self._deliver(page))
        if not (awaited and users):
            return reached
        await self._change(lambda pages: [*(each for each in pages if each.id != page.id), page])
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                while awaited:
                    await asyncio.sleep(_CHECK_SECONDS)
                    for process in list(awaited):
                        if answer := await self._store.get_memo(f"paged:{page.id}:{process}", MINUTE):
                            reached.update(msgspec.json.decode(answer, type=list[str]))
                            awaited.remove(process)
        await self._change(lambda pages: [each for each in pages if each.id != page.id])
        return reached

    async def poll(self) -> None:
        """Answer other processes' pages."""
        pages, process = self._standing(await self._store.get_memo(_KEY, MINUTE) or ""), self._lease.process
        self._answered &= {page.id for page in pages}
        for page in pages:
            if page.process != process and page.id not in self._answered:
                self._answered.add(page.id)
                reached = msgspec.json.encode(self._deliver(page)).decode()
                await self._store.set_memo(f"paged:{page.id}:{process}", reached, MINUTE)

    def _deliver(self, page: _Page) -> list[str]:
        found = [c for user in page.users for c in self._connections.of(user)]
        for connection in found if page.invite else ():
            connection.send(b"invite", msgspec.json.encode(page.invite))
        return list({connection.caller.id for connection in found})

    async def _change(self, change: Callable[[list[_Page]], list[_Page]]) -> None:
        def changed(held: str) -> str:
            return msgspec.json.encode(change(self._standing(held))[-_MOST_PAGES:]).decode()

        await change_memo(self._store, _KEY, changed, MINUTE)

    def _standing(self, held: str) -> list[_Page]:
        pages = msgspec.json.decode(held or "[]", type=list[_Page])
        return [page for page in pages if page.until > self._clock()]
