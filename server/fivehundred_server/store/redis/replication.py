"""Holding each of Redis's replies back until a replica has all that it tells of.

Reads wait as writes do, or another process, or a retry, would show a move that a failover then loses.
"""

import asyncio
import re
from math import inf
from time import monotonic
from typing import NamedTuple

from redis.exceptions import RedisError

from .pipeline import Pipeline
from .primary import parse_info

MOST_SECONDS = 5
# WAIT holds up the whole connection, so it is asked in short turns.
_WAIT_MILLISECONDS = 100
_RECOUNT_SECONDS = 0.25
_LAGGARD_SECONDS = 10
# Long enough for a Sentinel to name the replica that it has promoted, and for `Primary.watch` to hear.
_PROMOTION_SECONDS = 3
_ONLINE = re.compile(r"\bstate=online,offset=(\d+)")


class NoReplica(RedisError):
    """No replica has confirmed in time."""


class _Progress(NamedTuple):
    """Offsets in the stream of replication."""

    written: int
    replicated: int


class Replication:
    """Calls that wait together share one check."""

    def __init__(self, pipeline: Pipeline, channel: str) -> None:
        self._pipeline, self._channel = pipeline, channel
        self._next: asyncio.Future[_Progress] | None = None
        self._wake = asyncio.Event()
        self._stream, self._online = "", 0
        self._in_step, self._lagging_until = 0, -inf
        self.alone_until = self.recount_at = self._held_until = -inf

    @property
    def has_replicas(self) -> bool:
        """When they were last counted."""
        return self._online > 0 or monotonic() < self._held_until

    async def confirm(self, cuts: int) -> None:
        """Wait for a replica, if there is one. `cuts` is the pipeline's count from before the call."""
        if monotonic() < self.alone_until:  # Counting again in good time holds up no move.
            self.recount_at = self.alone_until
            self._ask()
            return
        needed = None
        try:
            async with asyncio.timeout(MOST_SECONDS):
                while True:
                    written, replicated = await asyncio.shield(self._ask())
                    if self._pipeline.cuts != cuts:
                        raise ConnectionError  # This may be another primary, which never had the write.
                    needed = written if needed is None else needed
                    if replicated >= needed:
                        return
        except TimeoutError:
            raise NoReplica from None

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            waiting, self._next = self._next, None
            assert waiting is not None
            try:
                waiting.set_result(await self._check())
            except (RedisError, OSError) as error:
                waiting.set_exception(error)
                waiting.exception()  # Those who waited may all have given up.

    def _ask(self) -> asyncio.Future[_Progress]:
        self._next = self._next or asyncio.get_running_loop().create_future()
        self._wake.set()
        return self._next

    async def _check(self) -> _Progress:
        began, call = monotonic(), self._pipeline.call
        if began < self._held_until:
            await asyncio.sleep(_WAIT_MILLISECONDS / 1000)
        # Any replica may be the one promoted, so all get a moment, but for those that lagged lately.
        wanted = min(self._online, self._in_step) if began < self._lagging_until else self._online
        confirmed = 0
        if wanted:
            # WAIT covers only this connection's writes. A message is one that costs no sync.
            _, confirmed, text = await asyncio.gather(
                call(("PUBLISH", self._channel, "")),
                call(("WAIT", wanted, _WAIT_MILLISECONDS)),
                call(("INFO", "replication")),
            )
            if 0 < confirmed < wanted:
                self._in_step, self._lagging_until = confirmed, began + _LAGGARD_SECONDS
        else:
            text = await call(("INFO", "replication"))
        info, offsets = parse_info(text), [int(offset) for offset in _ONLINE.findall(text.decode())]
        written, stream = int(info.get("master_repl_offset", 0)), info.get("master_replid", "")

        if stream != self._stream:
            self._held_until = -inf
        elif len(offsets) < self._online:
            # It may have left to become the primary, and then whatever is written here is lost.
            self._held_until = monotonic() + _PROMOTION_SECONDS
        self._stream, self._online = stream, len(offsets)
        if began < self._held_until:
            return _Progress(written, -1)
        if not int(info.get("connected_slaves", 0)):
            self.recount_at, self.alone_until = began + _RECOUNT_SECONDS / 2, began + _RECOUNT_SECONDS
        return _Progress(written, written if confirmed else max(offsets, default=written))
