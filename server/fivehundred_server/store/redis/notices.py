"""The Redis pub/sub subscription that tells the listener what other processes wrote."""

import asyncio
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from ..interface import Listener
from .primary import Primary

_LOBBY = "lobby"
_QUIET_SECONDS = 2
_RETRY_SECONDS = 0.2


class Notices:
    """A subscription that reconnects by itself.

    redis-py's PubSub does too, but does not say so, and after a reconnection we must catch up.
    """

    def __init__(self, primary: Primary, channels: str, writer: str) -> None:
        self._primary, self._channels, self._writer = primary, channels, writer
        self._wanted = {_LOBBY}
        self.confirmed: set[str] = set()  # The subscriptions that Redis has confirmed.
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._heard = True
        self._stale = False

    def want(self, table: str, wanted: bool) -> None:
        (self._wanted.add if wanted else self._wanted.discard)(table)
        self._changed.add(table)
        self.confirmed.discard(table)
        self._wake.set()

    def renew(self) -> None:
        """Subscribe afresh. A primary that becomes a replica keeps its subscribers, without a word."""
        self._stale = True
        self.confirmed.clear()
        self._wake.set()

    async def run(self, listener: Listener) -> None:
        while True:
            connection = None
            self._changed, self._heard, self._stale = set(self._wanted), True, False
            self._wake.set()
            try:
                async with asyncio.timeout(_QUIET_SECONDS):
                    connection = await self._primary.connect()
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._send_subscriptions(connection))
                    group.create_task(self._receive(connection, listener))
            except* (RedisError, OSError):
                pass
            finally:
                self.confirmed.clear()
                if connection:
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_subscriptions(self, connection: AbstractConnection) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUIET_SECONDS):
                    await self._wake.wait()
            # Sending would quietly connect again, without the subscriptions.
            if self._stale or not connection.is_connected or not (self._heard or self._wake.is_set()):
                raise ConnectionError
            changed, self._changed, self._heard = self._changed, set(), False
            self._wake.clear()
            commands = [
                ("SUBSCRIBE" if table in self._wanted else "UNSUBSCRIBE", self._channels + table)
                for table in changed
            ]
            await connection.send_packed_command(connection.pack_commands(commands or [("PING",)]), False)

    async def _receive(self, connection: AbstractConnection, listener: Listener) -> None:
        while True:
            reply = await connection.read_response()
            self._heard = True
            if not isinstance(reply, list) or reply[0] not in (b"subscribe", b"message"):
                continue
            table = reply[1].decode().removeprefix(self._channels)
            text = reply[2].decode() if reply[0] == b"message" else None
            if table == _LOBBY:
                listener.row_changed(text)
                continue
            if text is None and table in self._wanted and table not in self._changed:
                self.confirmed.add(table)
            kind, _, writer = (text or "").partition(" ")
            if writer != self._writer:
                if kind != "chat":
                    listener.table_changed(table)
                if kind != "entry":
                    listener.chat_changed(table)
