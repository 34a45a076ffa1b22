"""The one file that reaches under python-socketio and python-engineio. Their versions are pinned for it.

The libraries do the handshakes and the pings. Commands and our messages pass them by, because there a
client can call the `connect` handler, a bad packet is a traceback, and the outgoing queue has no bound.
"""

import asyncio
import logging
import re
import struct
from collections.abc import Callable
from typing import Any, Protocol

import socketio
from aiohttp import WSMsgType, web

from .. import limits, metrics
from ..refusals import Refusal

HANDSHAKE_SECONDS = 10
_PING_SECONDS, _PONG_SECONDS = 10, 15
# Up to this size, a message past the limit is refused in words. Beyond it, the socket closes with 1009.
_LARGEST_FRAME = 4 * limits.MESSAGE_BYTES

_EVENT = re.compile(r"2([0-9]{0,15})(?![0-9])(.*)", re.DOTALL)
_CLOSE, _PONG = "1", "3"


class Peer(Protocol):
    """The application's side of one socket."""

    async def authenticate(self, auth: str) -> None: ...

    async def answer(self, message: str) -> bytes: ...

    def disconnected(self) -> None: ...


class Link:
    """One WebSocket. Every frame is written straight to its transport, so none can overtake another."""

    def __init__(self, request: web.Request, transport: asyncio.Transport) -> None:
        self.request, self._transport = request, transport
        self.peer: Peer
        self.greeted = self.admitted = False

    def emit(self, event: bytes, json: bytes) -> None:
        self.write(b'42["%b",%b]' % (event, json))

    def write(self, text: bytes) -> None:
        transport, size = self._transport, len(text)
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            metrics.READERS_DROPPED.inc()
            transport.abort()
        elif size < 126:
            transport.write(struct.pack("!BB", 0x81, size) + text)
        elif size < 65536:
            transport.write(struct.pack("!BBH", 0x81, 126, size) + text)
        else:
            transport.write(struct.pack("!BBQ", 0x81, 127, size) + text)

    def close_if_half_open(self) -> None:
        if not self.admitted:
            self.close()

    def turn_out(self) -> None:
        self.admitted, self.greeted = False, True  # Frames that are already here are not obeyed.
        self.close()

    def close(self) -> None:
        """Without a Socket.IO goodbye, after which the JavaScript client would not reconnect."""
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        else:
            self._transport.close()


class _WebSocket:
    """Engine.IO's driver for aiohttp, but with no compression, and passing on only frames it can read."""

    def __init__(self, handler: Callable[[Any], Any], _: object) -> None:
        self._handler = handler
        self._socket = web.WebSocketResponse(max_msg_size=_LARGEST_FRAME, compress=False)
        self._opened = asyncio.Event()

    async def __call__(self, environ: dict[str, Any]) -> web.WebSocketResponse:
        self._link: Link = environ["aiohttp.request"][_LINK]
        await self._socket.prepare(self._link.request)
        await self._handler(self)
        return self._socket

    async def send(self, text: str) -> None:
        self._link.write(text.encode())
        self._opened.set()

    async def wait(self) -> str | None:
        await self._opened.wait()
        message = await self._socket.receive()
        if message.type is WSMsgType.TEXT and (
            message.data in (_CLOSE, _PONG) or re.match("4[0-6]", message.data)
        ):
            return str(message.data)
        return None

    async def close(self) -> None:
        self._link.close()


_LINK = web.RequestKey("link", Link)
_SID = web.RequestKey("sid", str)


def _environ(request: web.Request) -> dict[str, Any]:
    """The handshake has been checked. Engine.IO reads headers in its own way, so it gets a model one."""
    return {
        "REQUEST_METHOD": "GET",
        "QUERY_STRING": "EIO=4&transport=websocket",
        "HTTP_CONNECTION": "upgrade",
        "HTTP_UPGRADE": "websocket",
        "aiohttp.request": request,
    }


class SocketServer(socketio.AsyncServer):  # type: ignore[misc]
    def __init__(self, new_peer: Callable[[Link], Peer]) -> None:
        silent = logging.Logger("socketio", logging.CRITICAL)  # Its messages quote what clients sent.
        super().__init__(
            async_mode="aiohttp",
            async_handlers=False,
            transports=["websocket"],
            cors_allowed_origins=[],  # Any origin may try: a token, never a cookie, says who is calling.
            max_http_buffer_size=_LARGEST_FRAME,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            logger=silent,
            engineio_logger=silent,
        )
        self.eio._async = {**self.eio._async, "websocket": _WebSocket, "translate_request": _environ}
        self._new_peer = new_peer
        self._links: dict[str, Link] = {}
        self.on("connect", self._authenticate)

    async def serve(self, request: web.Request, transport: asyncio.Transport) -> web.StreamResponse:
        link = request[_LINK] = Link(request, transport)
        link.peer = self._new_peer(link)
        half_open = asyncio.get_running_loop().call_later(HANDSHAKE_SECONDS, link.close_if_half_open)
        try:
            response: web.StreamResponse = await self.handle_request(request)
            return response
        finally:
            half_open.cancel()
            link.peer.disconnected()
            # The library forgets a session only if its handler ends well.
            if (sid := request.get(_SID)) is not None:
                del self._links[sid]
                self.eio.sockets.pop(sid, None)
                await super()._handle_eio_disconnect(sid, self.reason.TRANSPORT_CLOSE)

    async def close(self) -> None:
        for link in self._links.values():
            link.close()
        await self.shutdown()

    async def _authenticate(self, _: str, environ: dict[str, Any], auth: list[str]) -> None:
        link: Link = environ["aiohttp.request"][_LINK]
        try:
            await link.peer.authenticate(auth[0])
        except Refusal as refusal:
            error = socketio.exceptions.ConnectionRefusedError()
            error.error_args = {**refusal.as_json(), "data": refusal.as_json()}
            raise error from None
        link.admitted = True

    async def _send_packet(self, eio_sid: str, packet: Any) -> None:
        self._links[eio_sid].write(b"4" + packet.encode().encode())

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> None:
        request = environ["aiohttp.request"]
        request[_SID], self._links[eio_sid] = eio_sid, request[_LINK]
        await super()._handle_eio_connect(eio_sid, environ)

    async def _handle_eio_message(self, eio_sid: str, data: str) -> None:
        link = self._links[eio_sid]
        if link.admitted and (event := _EVENT.match(data)):
            answer = await link.peer.answer(event[2])
            if event[1]:
                link.write(b"43%b[%b]" % (event[1].encode(), answer))
        elif data[0] == "0" and data[1:2] != "/" and not link.greeted:
            link.greeted = True
            await self._handle_connect(eio_sid, "/", [data[1:]])
        else:
            link.turn_out()

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        if link := self._links.get(eio_sid):
            link.close()
