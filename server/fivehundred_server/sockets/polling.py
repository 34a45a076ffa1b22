"""A client that polls: what waits for its next GET, and what it has sent by POST."""

import asyncio
from collections import deque

from fivehundred_words import m

from ..process import metrics
from ..protocol import limits
from ..protocol.refusals import BadRequest

SEPARATOR = "\x1e"
_NOTHING = b"6"
# The stock Python client drops a connection that gives it more in one answer.
_MOST_PACKETS = 16


class Mailbox:
    """A `Carrier`. It ends when it is closed, or when the client has moved to a WebSocket."""

    def __init__(self) -> None:
        self.held: deque[bytes] = deque()
        self._size = 0
        self.ended = self._polling = self._paused = False
        self._news, self._posted = asyncio.Event(), asyncio.Event()
        self._post: tuple[list[str], asyncio.Event] | None = None

    def carry(self, packet: bytes) -> None:
        if self._size > limits.UNREAD_BYTES and not self.ended:
            metrics.READERS_DROPPED.inc()
            self.close()
        if not self.ended:
            self.held.append(packet)
            self._size += len(packet)
            self._news.set()

    def close(self) -> None:
        self.ended = True
        self._news.set()
        self._posted.set()

    def pause(self, paused: bool) -> None:
        """While a client tries a WebSocket, it must be able to finish polling."""
        self._paused = paused
        self._news.set()

    async def collect(self) -> bytes:
        """The answer to a poll. Pings see to it that none waits long."""
        if self._polling:
            self.close()
            raise BadRequest(m.request.one_poll())
        self._polling = True
        while not (self.held or self.ended or self._paused):
            self._news.clear()
            await self._news.wait()
        self._polling = False
        packets = [self.held.popleft() for _ in range(min(len(self.held), _MOST_PACKETS))]
        self._size -= sum(map(len, packets))
        return SEPARATOR.encode().join(packets) or _NOTHING

    async def post(self, body: str) -> None:
        """Returns once the packets have been obeyed, so that a client cannot queue more."""
        if self._post or self.ended:
            self.close()
            raise BadRequest(m.request.one_post())
        self._post = body.split(SEPARATOR), (obeyed := asyncio.Event())
        self._posted.set()
        await obeyed.wait()

    async def next_post(self) -> list[str] | None:
        """The packets of the next post, or None at the end. Call `finish_post` when they have been obeyed."""
        while not (self._post or self.ended):
            self._posted.clear()
            await self._posted.wait()
        return self._post[0] if self._post else None

    def finish_post(self) -> None:
        if self._post:
            self._post[1].set()
            self._post = None
