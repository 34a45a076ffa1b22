"""The Redis pub/sub subscription that tells the listener what other processes wrote."""

import asyncio
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from redis.exceptions import RedisError

from ...protocol.ids import ID_LENGTH
from ..interface import Listener, Stored
from .pipeline import Wire
from .primary import Primary
from .replication import Replication

_LOBBY, _PULSE = "lobby", "pulse"
_QUIET_SECONDS = 2
_RETRY_SECONDS = 0.2


class Notices:
    """A subscription that reconnects by itself.

    redis-py's PubSub does too, but does not say so, and after a reconnection we must catch up.
    """

    def __init__(self, primary: Primary, channels: str, writer: str) -> None:
        self._primary, self._channels, self._writer = primary, channels, writer.encode()
        self._wanted = {_LOBBY, _PULSE}
        self.confirmed: set[str] = set()  # The subscriptions that Redis has confirmed.
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._heard_at = 0.0
        self._stale = False

    def want(self, log: str, wanted: bool) -> None:
        (self._wanted.add if wanted else self._wanted.discard)(log)
        self._changed.add(log)
        self.confirmed.discard(log)
        self._wake.set()

    def renew(self) -> None:
        """Subscribe afresh. A primary that becomes a replica keeps its subscribers, without a word."""
        self._stale = True
        self.confirmed.clear()
        self._wake.set()

    async def run(self, listener: Listener, replication: Replication) -> None:
        while True:
            connection = None
            self._changed, self._stale = set(self._wanted), False
            self._wake.set()
            try:
                async with asyncio.timeout(_QUIET_SECONDS):
                    connection = await self._primary.connect()
                wire = Wire(connection, partial(self._receive, listener, replication))
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._send_subscriptions(wire))
                    group.create_task(wire.until_lost())
            except* (RedisError, OSError):
                pass
            finally:
                self.confirmed.clear()
                if connection:
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_subscriptions(self, wire: Wire) -> None:
        pinged_at, self._heard_at = 0.0, monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUIET_SECONDS):
                    await self._wake.wait()
            silent = monotonic() - self._heard_at > _QUIET_SECONDS
            if self._stale or (self._heard_at < pinged_at < monotonic() - _QUIET_SECONDS):
                raise ConnectionError
            changed, self._changed = self._changed, set()
            self._wake.clear()
            wire.send(
                ("SUBSCRIBE" if log in self._wanted else "UNSUBSCRIBE", self._channels + log)
                for log in changed
            )
            if silent and pinged_at < self._heard_at:
                pinged_at = monotonic()
                wire.send([("PING",)])

    def _receive(self, listener: Listener, replication: Replication, reply: Any) -> None:
        self._heard_at = monotonic()
        if isinstance(reply, Exception):
            raise ConnectionError
        if reply[0] not in (b"message", b"subscribe"):
            return
        log, message = reply[1].decode().removeprefix(self._channels), reply[2]
        if reply[0] == b"subscribe":
            message = b""
            if log in self._wanted and log not in self._changed:
                self.confirmed.add(log)
        if log == _LOBBY:
            listener.row_changed(message.decode() or None)
        elif log != _PULSE and not message.startswith(self._writer):
            parts = message.split(b" ", 2)
            # Where there may be a replica the entry is read in the usual way, which waits until that has it.
            if len(parts) == 3 and monotonic() < replication.alone_until and not self._stale:
                _, after, entry = parts
                listener.entry_appended(
                    log, after.decode(), Stored(entry[:ID_LENGTH].decode(), entry[ID_LENGTH:])
                )
            else:
                listener.log_changed(log)
