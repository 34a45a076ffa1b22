"""transport.py leans on private parts of two libraries. An upgrade that changes one must fail here."""

import inspect
from hashlib import sha256

import engineio
import socketio
from engineio.async_socket import AsyncSocket

from fivehundred_server.sockets import endpoint, transport

OVERRIDDEN = {
    "_send_packet": "(self, eio_sid, pkt)",
    "_handle_eio_connect": "(self, eio_sid, environ)",
}
# When one differs, read the function against transport.py before copying its new digest here.
READ = {
    socketio.AsyncServer._handle_connect: "863040c7e5e2",
    socketio.AsyncServer._handle_eio_connect: "76704886d944",
    socketio.AsyncServer._handle_eio_disconnect: "9344593148b6",
    engineio.AsyncServer._handle_connect: "5bd7edc1d1ae",
    AsyncSocket.schedule_ping: "fe316639159c",
}


def digest(function):
    return sha256(inspect.getsource(function).encode()).hexdigest()[:12]


def test_what_we_override_is_still_there():
    ours = [name for name in vars(transport.Handshakes) if name[0] == "_" and name[1] != "_"]
    theirs = {name: getattr(socketio.AsyncServer, name, None) for name in ours}
    assert {name: str(inspect.signature(found)) for name, found in theirs.items() if found} == OVERRIDDEN


def test_the_code_that_we_lean_on_is_as_it_was_read():
    assert {function: digest(function) for function in READ} == READ


async def test_the_libraries_keep_nothing_of_a_connection(club, dial, monkeypatch):
    handshakes = transport.Handshakes()
    monkeypatch.setattr(endpoint, "Handshakes", lambda: handshakes)
    await club.restart()
    await dial.user(club.url)
    assert await (await dial.websocket(club.url)).greet("{}")
    await (await club.guest()).hear_all()
    assert (
        handshakes._greeted == handshakes.environ == handshakes.eio.sockets == handshakes.manager.rooms == {}
    )
