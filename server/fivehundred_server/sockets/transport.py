"""The one file that reaches under python-socketio and python-engineio. Their versions are pinned for it.

The libraries do the handshakes. Commands, pings and our messages pass them by, because there a client can
call the `connect` handler, a bad packet is a traceback, the outgoing queue has no bound, and all is slow.
"""

import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import socketio

from ..protocol import limits
from . import link as links
from .link import Link

# Up to this size, a message past the limit is refused in words. Beyond it, the connection is closed.
LARGEST_PACKET = 4 * limits.MESSAGE_BYTES


class Opening(NamedTuple):
    sid: str
    packet: bytes


class _Greeting(NamedTuple):
    auth: str
    authenticate: Callable[[str], Awaitable[bytes | None]]
    link: Link


class Handshakes(socketio.AsyncServer):  # type: ignore[misc]
    """It keeps nothing of a connection between one handshake and the next."""

    def __init__(self) -> None:
        silent = logging.Logger("socketio", logging.CRITICAL)  # Its messages quote what clients sent.
        super().__init__(
            async_mode="aiohttp",
            monitor_clients=False,
            max_http_buffer_size=LARGEST_PACKET,
            ping_interval=links.PING_SECONDS,
            ping_timeout=links.PONG_SECONDS,
            logger=silent,
            engineio_logger=silent,
        )
        self._greeted: dict[str, Link] = {}
        self.on("connect", self._authenticate)

    async def open(self, *, polling: bool) -> Opening:
        """Engine.IO's handshake. Asked for a WebSocket, the library would go on to run it."""
        environ: dict[str, Any] = {}
        packet = (await self.eio._handle_connect(environ, "polling"))["response"]
        del self.eio.sockets[environ["sid"]]
        return Opening(environ["sid"], packet if polling else packet.replace(b'["websocket"]', b"[]"))

    async def greet(
        self, link: Link, authenticate: Callable[[str], Awaitable[bytes | None]], auth: str
    ) -> None:
        """Socket.IO's handshake."""
        sid = self.eio.generate_id()
        self._greeted[sid] = link
        await super()._handle_eio_connect(sid, {})
        try:
            await self._handle_connect(sid, "/", [_Greeting(auth, authenticate, link)])
        finally:
            del self._greeted[sid]
            await self._handle_eio_disconnect(sid, self.reason.TRANSPORT_CLOSE)

    async def _authenticate(self, _: str, __: object, greetings: list[_Greeting]) -> None:
        auth, authenticate, link = greetings[0]
        if refusal := await authenticate(auth):
            error = socketio.exceptions.ConnectionRefusedError()
            error.error_args = {**json.loads(refusal), "data": json.loads(refusal)}
            raise error
        link.admitted = True

    async def _send_packet(self, eio_sid: str, packet: Any) -> None:
        self._greeted[eio_sid].carrier.carry(b"4" + packet.encode().encode())

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> None:
        environ["sid"] = eio_sid
        self.eio.sockets[eio_sid].last_ping = None  # Which keeps the library from pinging.
