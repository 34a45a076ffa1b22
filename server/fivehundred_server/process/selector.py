"""Waiting for any number of sockets with `select`, which on Windows takes 512 at most."""

import select
import selectors
import time
from collections.abc import Collection

_MOST_SOCKETS = 512
_BETWEEN_ROUNDS = 0.002  # Seconds. To wait on one batch would leave the others unwatched.

Ready = tuple[list[int], list[int], list[int]]


class BatchingSelector(selectors.SelectSelector):
    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None = None
    ) -> Ready:
        if max(len(readers), len(writers)) <= _MOST_SOCKETS:
            return _select(readers, writers, timeout)
        to_read, to_write = list(readers), list(writers)
        readable: list[int] = []
        writable: list[int] = []
        for start in range(0, max(len(to_read), len(to_write)), _MOST_SOCKETS):
            batch = slice(start, start + _MOST_SOCKETS)
            found = _select(to_read[batch], to_write[batch], 0)
            readable += found[0]
            writable += found[1]
        if not (readable or writable):
            # Returning early with nothing is allowed: the loop asks again.
            time.sleep(_BETWEEN_ROUNDS if timeout is None else min(timeout, _BETWEEN_ROUNDS))
        return readable, writable, []


def _select(readers: Collection[int], writers: Collection[int], timeout: float | None) -> Ready:
    readable, writable, failed = select.select(readers, writers, writers, timeout)
    return readable, writable + failed, []  # Windows reports a failed connect as an exception.
