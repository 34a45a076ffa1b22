"""Changing a memo that other processes may be changing too."""

from collections.abc import Callable

from ..protocol.refusals import Unavailable
from .interface import Store

_MOST_ATTEMPTS = 100


async def change_memo(store: Store, key: str, change: Callable[[str], str], keep_for: int) -> None:
    """Update a memo by compare-and-swap. `change` is given what it holds, which is empty if it is unset."""
    held = ""
    for _ in range(_MOST_ATTEMPTS):
        wanted = change(held)
        if (held := await store.set_memo(key, wanted, keep_for, replacing=held)) == wanted:
            return
    raise Unavailable
