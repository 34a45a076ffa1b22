"""One client's packets on their way out, and the pings that show whether it is still there."""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Protocol

from ..process import metrics
from ..protocol import limits

PING_SECONDS, PONG_SECONDS = 15, 10
_GOODBYE_SECONDS = 1
_PING = b"2"


class Carrier(Protocol):
    """What takes packets to a client: a WebSocket, or its polls. It drops a client that does not read."""

    def carry(self, packet: bytes) -> None: ...

    def close(self) -> None: ...


class Frames:
    """Text frames, written straight to a WebSocket's transport at the loop's next turn.

    An update then shares a write with its answer, and under load the kernel's work and ours each come in
    runs, which suits the processor's caches.
    """

    __slots__ = ("_batch", "_is_tls", "_transport", "_unsent")

    def __init__(self, transport: asyncio.Transport, batch: "list[Frames]") -> None:
        """`batch` is shared by a server's sockets, and has those with something to write."""
        self._transport, self._batch, self._unsent = transport, batch, list[bytes]()
        self._is_tls = transport.get_extra_info("sslcontext") is not None

    def carry(self, packet: bytes) -> None:
        if not (unsent := self._unsent):
            if not self._batch:
                asyncio.get_running_loop().call_soon(self._flush)
            self._batch.append(self)
        unsent += _head(len(packet)), packet

    def close(self) -> None:
        self._flush()
        transport = self._transport
        if not self._is_tls:
            transport.abort() if transport.get_write_buffer_size() else transport.close()
            return
        # TLS would wait half a minute for the goodbye of a phone that has gone, and its table not be told.
        asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, _abort, transport)
        if not transport.is_closing():
            transport.close()

    def _flush(self) -> None:
        for each in self._batch:
            transport, unsent, each._unsent = each._transport, each._unsent, []
            if transport.is_closing():
                continue
            if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
                metrics.READERS_DROPPED.inc()
                transport.abort()
            else:
                transport.write(b"".join(unsent))
        self._batch.clear()


def _abort(transport: asyncio.Transport) -> None:
    with suppress(AttributeError):  # Early in Python 3.11, from a TLS transport that was closed twice.
        transport.abort()


@lru_cache(maxsize=4096)
def _head(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", 0x81, size)
    return struct.pack("!BBH", 0x81, 126, size) if size < 65536 else struct.pack("!BBQ", 0x81, 127, size)


class Link:
    __slots__ = ("_closed", "_timer", "admitted", "carrier", "greeted", "ponged")

    def __init__(self, carrier: Carrier) -> None:
        self.carrier = carrier
        self.greeted = self.admitted = self.ponged = self._closed = False
        self._timer: asyncio.TimerHandle | None = None

    def emit(self, event: bytes, json: bytes) -> None:
        self.carrier.carry(b'42["%b",%b]' % (event, json))

    def ping_later(self) -> None:
        self._after(PING_SECONDS, self._ping)

    def close_if_half_open(self) -> None:
        if not self.admitted:
            self.close()

    def turn_out(self) -> None:
        self.admitted, self.greeted = False, True  # Packets that are already here are not obeyed.
        self.close()

    def close(self) -> None:
        """Without a Socket.IO goodbye, after which the JavaScript client would not reconnect."""
        if self._timer:
            self._timer.cancel()
        self._closed, self._timer = True, None
        self.carrier.close()

    def _ping(self) -> None:
        self.ponged = False
        self.carrier.carry(_PING)
        self._after(PING_SECONDS, self._ping_again)

    def _ping_again(self) -> None:
        if self.ponged:
            self._ping()
        else:  # A pong may be waiting to be read, if it was this process that was held up.
            self._after(max(0, PONG_SECONDS - PING_SECONDS), self._last_chance)

    def _last_chance(self) -> None:
        self._ping() if self.ponged else self.close()

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        if not self._closed:
            self._timer = asyncio.get_running_loop().call_later(seconds, then)
