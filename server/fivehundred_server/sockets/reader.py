"""One client's packets on their way in, from its greeting to its going."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from aiohttp import WSMsgType, web

from .link import Frames, Link
from .polling import Mailbox

HANDSHAKE_SECONDS = 10

# The Swift client spells out the default namespace.
_EVENT = re.compile(r"42(?:/,)?([0-9]{0,15})(?![0-9])(.*)", re.DOTALL)
_GREETING = re.compile(r"40(?:/,|/$|(?!/))(.*)", re.DOTALL)
_PONG, _PROBE, _PROBED, _UPGRADE = "3", "2probe", b"3probe", "5"


class Peer(Protocol):
    """The application's side of one connection."""

    async def authenticate(self, auth: str) -> bytes | None: ...

    async def answer(self, message: str) -> bytes: ...

    def disconnected(self) -> None: ...


class Reader:
    """The read loop. Its commands are obeyed one at a time, and it ends only between them."""

    def __init__(self, link: Link, peer: Peer, greet: Callable[[str], Awaitable[None]]) -> None:
        self.link, self.peer, self._greet = link, peer, greet
        self._half_open = asyncio.get_running_loop().call_later(HANDSHAKE_SECONDS, link.close_if_half_open)
        self._upgraded: web.WebSocketResponse | None = None
        self._probing = False
        link.ping_later()

    async def listen(self, socket: web.WebSocketResponse) -> None:
        link, answer = self.link, self.peer.answer
        while (message := await socket.receive()).type is WSMsgType.TEXT:
            # A command is matched here first, which saves every move a call.
            if link.admitted and (event := _EVENT.match(message.data)):
                self._acknowledge(event[1], await answer(event[2]))
            elif not await self._hear(message.data):
                return

    async def take_posts(self, mailbox: Mailbox) -> None:
        """Listen to a client that polls, and then to the WebSocket that it moves to, if it does."""
        try:
            while (packets := await mailbox.next_post()) is not None:
                for packet in packets:
                    if not await self._hear(packet):
                        return
                mailbox.finish_post()
        finally:
            mailbox.close()
            mailbox.finish_post()
        if self._upgraded is not None:
            await self.listen(self._upgraded)

    async def upgrade(self, mailbox: Mailbox, socket: web.WebSocketResponse, frames: Frames) -> bool:
        """Move to a WebSocket that works. Otherwise polling goes on."""
        if self._probing:
            return False
        self._probing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                if (await socket.receive()).data == _PROBE:
                    frames.carry(_PROBED)
                    mailbox.pause(True)
                    if (await socket.receive()).data == _UPGRADE and not mailbox.ended:
                        self._upgraded, self.link.carrier = socket, frames
                        while mailbox.held:
                            frames.carry(mailbox.held.popleft())
                        mailbox.close()
                        return True
        mailbox.pause(False)
        self._probing = False
        return False

    def end(self) -> None:
        self._half_open.cancel()
        self.link.close()
        self.peer.disconnected()

    async def _hear(self, packet: str) -> bool:
        """False for a packet that ends the connection."""
        link = self.link
        if link.admitted and (event := _EVENT.match(packet)):
            self._acknowledge(event[1], await self.peer.answer(event[2]))
        elif packet == _PONG:
            link.ponged = True
        elif not link.greeted and (greeting := _GREETING.match(packet)):
            link.greeted = True
            await self._greet(greeting[1])
        else:
            return False
        return True

    def _acknowledge(self, number: str, answer: bytes) -> None:
        if number:
            self.link.carrier.carry(b"43%b[%b]" % (number.encode(), answer))
