"""transport.py leans on private parts of two libraries. An upgrade that changes one must fail here."""

import asyncio
import inspect
from hashlib import sha256

import engineio
import socketio
from engineio.async_socket import AsyncSocket

from fivehundred_server.sockets import endpoint, transport
from tests.server.sockets.raw import frame

OVERRIDDEN = {
    "_send_packet": "(self, eio_sid, pkt)",
    "_handle_eio_connect": "(self, eio_sid, environ)",
}
# When one differs, read the function against transport.py before copying its new digest here.
READ = {
    socketio.AsyncServer._handle_connect: "863040c7e5e2",
    socketio.AsyncServer._handle_eio_connect: "76704886d944",
    socketio.AsyncServer._handle_eio_disconnect: "9344593148b6",
    engineio.AsyncServer.handle_request: "3d72fcaccd09",
    engineio.AsyncServer._handle_connect: "5bd7edc1d1ae",
    AsyncSocket._upgrade_websocket: "820b83efe96a",
    AsyncSocket.schedule_ping: "fe316639159c",
}


def digest(function):
    return sha256(inspect.getsource(function).encode()).hexdigest()[:12]


def test_what_we_override_is_still_there():
    ours = [name for name in vars(transport.SocketServer) if name[0] == "_" and name[1] != "_"]
    theirs = {name: getattr(socketio.AsyncServer, name, None) for name in ours}
    assert {name: str(inspect.signature(found)) for name, found in theirs.items() if found} == OVERRIDDEN


def test_the_code_that_we_lean_on_is_as_it_was_read():
    assert {function: digest(function) for function in READ} == READ


async def test_the_libraries_keep_nothing_of_a_closed_socket(club, dial, monkeypatch):
    served = asyncio.Queue()

    class Watched(transport.SocketServer):
        async def serve(self, *arguments):
            try:
                return await super().serve(*arguments)
            finally:
                served.put_nowait(self)

    monkeypatch.setattr(endpoint, "SocketServer", Watched)
    await club.restart()
    polite, rude, vanished = [await dial.user(club.url) for _ in range(3)]
    refused, hasty = await dial.websocket(club.url), await dial.websocket(club.url)
    polite.write(frame("41") + frame("1"))
    rude.write(frame("nonsense"))
    await refused.greet("{}")
    hasty.write(frame(f'40{{"token": "{polite.token}"}}'))
    for raw in (vanished, refused, hasty):
        raw.writer.transport.abort()
    async with asyncio.timeout(5):
        *_, sockets = [await served.get() for _ in range(5)]
    assert sockets._links == sockets.environ == sockets.eio.sockets == sockets.manager.rooms == {}
