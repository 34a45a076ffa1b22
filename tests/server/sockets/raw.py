"""A client with no manners: it sends any bytes at all to a test's own server."""

import asyncio
import json
import socket
import struct
from contextlib import suppress
from itertools import count
from urllib.parse import urlsplit

from tests.server.guests import PATIENCE, http

TEXT, BINARY, CLOSE = 0x81, 0x82, 0x88
UPGRADE = {
    "Host": "localhost",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def request(line, headers, body=b""):
    lines = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    return "\r\n".join(lines).encode("latin-1") + body


def handshake(headers=None, query="EIO=4&transport=websocket"):
    return request(f"GET /socket.io/?{query}", UPGRADE | (headers or {}))


def frame(payload, first_byte=TEXT):
    """Masked with zeros, which leave the payload as it is."""
    data = payload.encode() if isinstance(payload, str) else payload
    if len(data) < 126:
        return struct.pack("!BBI", first_byte, 0x80 | len(data), 0) + data
    if len(data) < 65536:
        return struct.pack("!BBHI", first_byte, 0xFE, len(data), 0) + data
    return struct.pack("!BBQI", first_byte, 0xFF, len(data), 0) + data


def code(ack):
    return "ok" if ack["ok"] else ack["error"]["code"]


class Raw:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.heard, self.close_code, self._numbers = [], None, count(1)

    def write(self, data):
        self.writer.write(data)

    async def response(self):
        """The status, headers and body of an HTTP answer."""
        async with asyncio.timeout(PATIENCE):
            first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = dict(line.lower().split(": ", 1) for line in lines)
            body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        return int(first.split()[1]), headers, body

    async def packet(self):
        """The next text frame, or None once the server has hung up."""
        async with asyncio.timeout(PATIENCE):
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                kind, size = await self.reader.readexactly(2)
                if size >= 126:
                    size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
                data = await self.reader.readexactly(size)
                if kind == TEXT:
                    return data.decode()
                assert kind == CLOSE
                self.close_code = int.from_bytes(data[:2])
        return None

    async def last_packets(self, seconds=5):
        """All that comes before the server hangs up, which it must do well before any ping times out."""
        packets = []
        async with asyncio.timeout(seconds):
            while (packet := await self.packet()) is not None:
                packets.append(packet)
        return packets

    async def greet(self, auth):
        """Gives the refusal, or None."""
        self.write(frame("40" + auth))
        while (answer := await self.packet()) == "2":
            self.write(frame("3"))
        return None if answer.startswith("40") else json.loads(answer.removeprefix("44"))

    async def ask(self, text):
        number = next(self._numbers)
        self.write(frame(f"42{number}{text}"))
        while not (packet := await self.packet()).startswith(f"43{number}["):
            if packet == "2":
                self.write(frame("3"))
            else:
                self.heard.append(json.loads(packet[2:]))
        return json.loads(packet.removeprefix(f"43{number}"))[0]

    async def send(self, command, /, **fields):
        return await self.ask(json.dumps([command, fields]))

    async def do(self, command, /, **fields):
        ack = await self.send(command, **fields)
        assert ack["ok"], ack
        return ack


class Dialler:
    """Opens raw connections, and closes them all at the end."""

    def __init__(self):
        self._opened = []

    async def tcp(self, url, receive_buffer=None):
        plug = socket.socket()
        plug.setblocking(False)
        if receive_buffer:
            plug.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        await asyncio.get_running_loop().sock_connect(plug, ("127.0.0.1", urlsplit(url).port))
        self._opened.append(Raw(*await asyncio.open_connection(sock=plug)))
        return self._opened[-1]

    async def websocket(self, url, headers=None, **options):
        raw = await self.tcp(url, **options)
        raw.write(handshake(headers))
        status, raw.headers, _ = await raw.response()
        assert status == 101
        assert (await raw.packet()).startswith("0{")
        return raw

    async def upgrade(self, url, sid):
        raw = await self.tcp(url)
        raw.write(handshake(query=f"EIO=4&transport=websocket&sid={sid}"))
        assert (await raw.response())[0] == 101
        return raw

    async def user(self, url, token=None, **options):
        """A new guest, unless given a token."""
        user = None
        if token is None:
            status, body = await http("POST", f"{url}/api/guests", json={"name": "Raw"})
            assert status == 201, body
            token, user = body["token"], body["user"]["id"]
        raw = await self.websocket(url, **options)
        raw.token, raw.id = token, user
        assert await raw.greet(json.dumps({"token": token})) is None
        return raw

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for raw in self._opened:
            raw.writer.transport.abort()
