"""One client's packets on their way out, and the pings that show whether it is still there."""

import asyncio
import struct
from collections.abc import Callable
from typing import Protocol

from ..process import metrics
from ..protocol import limits

PING_SECONDS, PONG_SECONDS = 15, 10
_PING = b"2"
_SHORT_HEADS = [struct.pack("!BB", 0x81, size) for size in range(126)]
_MEDIUM_HEAD, _LONG_HEAD = struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack


class Carrier(Protocol):
    """What takes packets to a client: a WebSocket, or its polls. It drops a client that does not read."""

    def carry(self, packets: list[bytes]) -> None: ...

    def close(self) -> None: ...


class Frames:
    """Text frames, written straight to a WebSocket's transport."""

    __slots__ = ("_transport",)

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def carry(self, packets: list[bytes]) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            metrics.READERS_DROPPED.inc()
            transport.abort()
        elif len(packets) == 1:
            transport.write(_head(len(packets[0])) + packets[0])
        else:
            transport.write(b"".join([_head(len(packet)) + packet for packet in packets]))

    def close(self) -> None:
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        else:
            self._transport.close()


def _head(size: int) -> bytes:
    if size < 126:
        return _SHORT_HEADS[size]
    return _MEDIUM_HEAD(0x81, 126, size) if size < 65536 else _LONG_HEAD(0x81, 127, size)


class Link:
    """Every packet goes through `write`, in order, so none can overtake another."""

    __slots__ = ("_closed", "_outbox", "_timer", "_unsent", "admitted", "carrier", "greeted", "ponged")

    def __init__(self, carrier: Carrier, outbox: "Outbox") -> None:
        self.carrier, self._outbox = carrier, outbox
        self.greeted = self.admitted = self.ponged = self._closed = False
        self._unsent: list[bytes] = []
        self._timer: asyncio.TimerHandle | None = None

    def emit(self, event: bytes, json: bytes) -> None:
        self.write(b'42["%b",%b]' % (event, json))

    def write(self, packet: bytes) -> None:
        if not self._unsent:
            self._outbox.add(self)
        self._unsent.append(packet)

    def flush(self) -> None:
        if packets := self._unsent:
            self._unsent = []
            self.carrier.carry(packets)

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
        self.flush()
        self.carrier.close()

    def _ping(self) -> None:
        self.ponged = False
        self.write(_PING)
        self._after(PING_SECONDS, self._ping_again)

    def _ping_again(self) -> None:
        if self.ponged:
            self._ping()
        else:
            self._after(max(0, PONG_SECONDS - PING_SECONDS), self._last_chance)

    def _last_chance(self) -> None:
        self._ping() if self.ponged else self.close()

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        if not self._closed:
            self._timer = asyncio.get_running_loop().call_later(seconds, then)


class Outbox:
    """Packets wait for the loop's next turn, and go together.

    An update then shares a write with its answer, and under load the kernel's work and ours each come in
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
