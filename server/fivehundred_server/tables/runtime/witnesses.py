"""Who saw a private game end. It is kept in the store, so that it outlasts a reconnection to any process."""

import asyncio
from contextlib import suppress

from ...clock import DAY
from ...protocol.refusals import Unavailable
from ...store.interface import Store

_AT_ONCE = 100


async def save(store: Store, table: str, users: list[str]) -> None:
    with suppress(Unavailable):
        for start in range(0, len(users), _AT_ONCE):
            batch = users[start : start + _AT_ONCE]
            await asyncio.gather(*(store.set_memo(f"witness:{table}:{user}", "saw", DAY) for user in batch))


async def includes(store: Store, table: str, user: str) -> bool:
    return await store.get_memo(f"witness:{table}:{user}", DAY) is not None
