"""Just enough WebSocket and Socket.IO for one process to be a thousand clients without slowing the run."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any, cast
from urllib.parse import urlsplit

from msgspec.json import decode, encode

from fivehundred_client import Json, Message, Refused, Unreachable
from fivehundred_server.protocol.terms import PROTOCOL

_UPGRADE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
_HANDSHAKE = 0


class LightConnection(asyncio.Protocol):
    """Stands in for the bundled client's `Connection`, whose logic of reconnecting is left as it is."""

    def __init__(self, url: str, on_message: Callable[[Message], None], on_loss: Callable[[], None]) -> None:
        self.lost = False
        self._url, self._on_message, self._on_loss = url, on_message, on_loss
        self._transport: asyncio.Transport | None = None
        self._unread, self._upgraded = b"", False
        self._numbers = count(_HANDSHAKE + 1)
        self._awaited: dict[int, asyncio.Future[Any]] = {}

    async def open(self, token: str, timeout: float) -> None:
        self._token, place = token, urlsplit(self._url)
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: self, place.hostname or "", place.port or 0
            )
        except OSError:
            self.give_up()
        if "code" in (answer := await self._answer(_HANDSHAKE, timeout)):
            self.give_up()
            raise Refused(answer["code"], answer["message"])

    async def call(self, command: str, fields: Json, timeout: float) -> Json:
        number = next(self._numbers)
        self._write(b"42%d%b" % (number, encode([command, fields])))
        answer: Json = (await self._answer(number, timeout))[0]
        if not answer["ok"]:
            raise Refused(answer["error"]["code"], answer["error"]["message"])
        return answer

    def give_up(self) -> None:
        if not self.lost:
            self.lost = True
            if self._transport:
                self._transport.abort()
            for number in list(self._awaited):
                self._settle(number, None)
            self._on_loss()

    async def close(self) -> None:
        self.give_up()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(_UPGRADE)

    def connection_lost(self, _: Exception | None) -> None:
        self.give_up()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded and b"\r\n\r\n" in data:
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while self._upgraded and len(data) >= 2 and not self.lost:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._hear(data[start:end])
            data = data[end:]
        self._unread = data

    def _hear(self, packet: bytes) -> None:
        if packet.startswith(b"42"):
            self._on_message(Message(*decode(packet[2:])))
        elif packet.startswith(b"43"):
            body = packet.index(b"[")
            self._settle(int(packet[2:body]), decode(packet[body:]))
        elif packet.startswith((b"40", b"44")):
            self._settle(_HANDSHAKE, decode(packet[2:]))
        elif packet.startswith(b"0"):
            self._write(b"40" + encode({"token": self._token, "protocol": PROTOCOL}))
        elif packet == b"2":
            self._write(b"3")

    def _write(self, packet: bytes) -> None:
        if self._transport and not self._transport.is_closing():
            # A mask of zeros leaves the text as it is.
            size = bytes([0x80 | len(packet)]) if len(packet) < 126 else b"\xfe" + len(packet).to_bytes(2)
            self._transport.write(b"\x81%b\0\0\0\0%b" % (size, packet))

    async def _answer(self, number: int, timeout: float) -> Any:
        if not self.lost:
            loop = asyncio.get_running_loop()
            self._awaited[number] = answered = loop.create_future()
            silence = loop.call_later(timeout, self.give_up)
            answer = await answered
            silence.cancel()
            if answer is not None:
                return answer
        raise Unreachable(f"No answer from {self._url}.")

    def _settle(self, number: int, answer: Any) -> None:
        if (answered := self._awaited.pop(number, None)) and not answered.done():
            answered.set_result(answer)
