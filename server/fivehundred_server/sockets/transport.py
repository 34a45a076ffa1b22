"""The one file that reaches under python-socketio and python-engineio. Their versions are pinned for it.

The libraries do the handshakes. Commands, pings and our messages pass them by, because there a client can
call the `connect` handler, a bad packet is a traceback, the outgoing queue has no bound, and all is slow.
"""

import asyncio
import logging
import re
import struct
from collections.abc import Callable
from typing import Any, Protocol

import socketio
from aiohttp import WSMsgType, web

from ..process import metrics
from ..protocol import limits
from ..protocol.refusals import Refusal

HANDSHAKE_SECONDS = 10
_PING_SECONDS, _PONG_SECONDS = 15, 10
# Up to this size, a message past the limit is refused in words. Beyond it, the socket closes with 1009.
_LARGEST_FRAME = 4 * limits.MESSAGE_BYTES

_EVENT = re.compile(r"42([0-9]{0,15})(?![0-9])(.*)", re.DOTALL)
_PING, _PONG = b"2", "3"


class Peer(Protocol):
    """The application's side of one socket."""

    async def authenticate(self, auth: str) -> None: ...

    async def answer(self, message: str) -> bytes: ...

    def disconnected(self) -> None: ...


class Link:
    """One WebSocket. Every frame goes through `write`, in order, so none can overtake another."""

    def __init__(self, request: web.Request, transport: asyncio.Transport, outbox: "_Outbox") -> None:
        self.request, self._transport, self._outbox = request, transport, outbox
        self.peer: Peer
        self.greeted = self.admitted = self.ponged = False
        self._unsent: list[bytes] = []
        self._timer: asyncio.TimerHandle | None = None

    def emit(self, event: bytes, json: bytes) -> None:
        self.write(b'42["%b",%b]' % (event, json))

    def write(self, text: bytes) -> None:
        if not self._unsent:
            self._outbox.add(self)
        self._unsent += (_head(len(text)), text)

    def flush(self) -> None:
        frames, self._unsent, transport = self._unsent, [], self._transport
        if not frames or transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            metrics.READERS_DROPPED.inc()
            transport.abort()
        else:
            transport.write(b"".join(frames))

    def ping_later(self) -> None:
        self._after(_PING_SECONDS, self._ping)

    def _ping(self) -> None:
        self.ponged = False
        self.write(_PING)
        self._after(_PING_SECONDS, self._ping_again)

    def _ping_again(self) -> None:
        if self.ponged:
            self._ping()
        else:
            self._after(max(0, _PONG_SECONDS - _PING_SECONDS), self._last_chance)

    def _last_chance(self) -> None:
        self._ping() if self.ponged else self.close()

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        if not self._transport.is_closing():
            self._timer = asyncio.get_running_loop().call_later(seconds, then)

    def close_if_half_open(self) -> None:
        if not self.admitted:
            self.close()

    def turn_out(self) -> None:
        self.admitted, self.greeted = False, True  # Frames that are already here are not obeyed.
        self.close()

    def close(self) -> None:
        """Without a Socket.IO goodbye, after which the JavaScript client would not reconnect."""
        if self._timer:
            self._timer.cancel()
        self.flush()
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        else:
            self._transport.close()


class _Outbox:
    """Frames wait for the loop's next turn, and go together.

    An update then shares a packet with its answer, and under load the kernel's work and ours each come in
    runs, which suits the processor's caches.
    """

    def __init__(self) -> None:
        self._links: list[Link] = []

    def add(self, link: Link) -> None:
        if not self._links:
            asyncio.get_running_loop().call_soon(self._flush)
        self._links.append(link)

    def _flush(self) -> None:
        links, self._links = self._links, []
        for link in links:
            link.flush()


def _head(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", 0x81, size)
    return struct.pack("!BBH", 0x81, 126, size) if size < 65536 else struct.pack("!BBQ", 0x81, 127, size)


class _Opening:
    """In place of Engine.IO's WebSocket driver, whose loop spends a task on each frame and each ping."""

    def __init__(self, handler: Any, _: object) -> None:
        self._session = handler.__self__

    async def __call__(self, environ: dict[str, Any]) -> web.WebSocketResponse:
        link: Link = environ["aiohttp.request"][_LINK]
        socket = web.WebSocketResponse(max_msg_size=_LARGEST_FRAME, compress=False)
        await socket.prepare(link.request)
        link.write(self._session.queue.get_nowait().encode().encode())
        link.ping_later()
        return socket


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
            monitor_clients=False,
            transports=["websocket"],
            cors_allowed_origins=[],  # Any origin may try: a token, never a cookie, says who is calling.
            max_http_buffer_size=_LARGEST_FRAME,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            logger=silent,
            engineio_logger=silent,
        )
        self.eio._async = {**self.eio._async, "websocket": _Opening, "translate_request": _environ}
        self._new_peer = new_peer
        self._outbox = _Outbox()
        self._links: dict[str, Link] = {}
        self.on("connect", self._authenticate)

    async def serve(self, request: web.Request, transport: asyncio.Transport) -> web.StreamResponse:
        link = request[_LINK] = Link(request, transport, self._outbox)
        link.peer = self._new_peer(link)
        half_open = asyncio.get_running_loop().call_later(HANDSHAKE_SECONDS, link.close_if_half_open)
        try:
            socket: web.WebSocketResponse = await self.handle_request(request)
            while (message := await socket.receive()).type is WSMsgType.TEXT:
                text: str = message.data
                if link.admitted and (event := _EVENT.match(text)):
                    answer = await link.peer.answer(event[2])
                    if event[1]:
                        link.write(b"43%b[%b]" % (event[1].encode(), answer))
                elif text == _PONG:
                    link.ponged = True
                elif text.startswith("40") and text[2:3] != "/" and not link.greeted:
                    link.greeted = True
                    await self._handle_connect(request[_SID], "/", [text[2:]])
                else:
                    break
            return socket
        finally:
            half_open.cancel()
            link.close()
            link.peer.disconnected()
            # The library forgets a session only if its handler ends well.
            if (sid := request.get(_SID)) is not None:
                del self._links[sid]
                self.eio.sockets.pop(sid, None)
                await self._handle_eio_disconnect(sid, self.reason.TRANSPORT_CLOSE)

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
        self.eio.sockets[eio_sid].last_ping = None  # Which keeps the library from pinging.
        await super()._handle_eio_connect(eio_sid, environ)
