"""A real TCP relay in front of a server, which can lose what the server says."""

import asyncio
import contextlib
from urllib.parse import urlsplit


class Relay:
    def __init__(self, target):
        self._port = urlsplit(target).port
        self._lines = []
        self._deaf = set()
        self._lose_once = None

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def go_silent(self):
        """The connections that are open now stay open, and hear nothing more."""
        self._deaf.update(self._lines)

    def lose_next(self, marker):
        """Lose the next WebSocket frame that contains `marker`."""
        self._lose_once = marker

    def cut(self):
        for writer in self._lines:
            writer.close()

    async def _serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._lines.append(to_client)
        await asyncio.gather(self._up(from_client, to_server), self._down(from_server, to_client))

    async def _up(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def _down(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
            head = await reader.readuntil(b"\r\n\r\n")
            writer.write(head)
            if b" 101 " not in head:
                return await self._up(reader, writer)
            while True:
                frame = await _read_frame(reader)
                if self._lose_once and self._lose_once in frame:
                    self._lose_once = None
                elif writer not in self._deaf:
                    writer.write(frame)
        return None


async def _read_frame(reader):
    head = await reader.readexactly(2)
    longer = await reader.readexactly({126: 2, 127: 8}.get(head[1], 0))
    return head + longer + await reader.readexactly(int.from_bytes(longer) if longer else head[1])
