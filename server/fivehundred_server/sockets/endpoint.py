"""The route at which clients connect, by WebSocket or by polling."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from aiohttp import web

from fivehundred_words import m

from ..http.addresses import ADDRESS
from ..http.responses import body_text
from ..process import metrics
from ..protocol import limits
from ..protocol.refusals import BadRequest
from ..tasks import Tasks
from .link import Carrier, Frames, Link
from .polling import Mailbox
from .reader import Reader
from .session import Services, Session
from .transport import LARGEST_PACKET, Handshakes

# Any origin may try: a token, never a cookie, says who is calling.
_POLL_HEADERS = {
    "Content-Type": "text/plain; charset=UTF-8",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Access-Control-Allow-Origin": "*",
}


class _Poller(NamedTuple):
    reader: Reader
    mailbox: Mailbox
    ended: asyncio.Event


class _Socket(web.WebSocketResponse):
    async def write_eof(self) -> None:  # type: ignore[override]
        """aiohttp keeps a failed close's error, whose traceback would hold the connection in a cycle."""
        await super().write_eof()
        if error := self.exception():
            error.__traceback__ = None


class Endpoint:
    def __init__(self, services: Services, *, serves_polling: bool) -> None:
        self._services, self._serves_polling = services, serves_polling
        self._handshakes, self._tasks = Handshakes(), Tasks()
        self._unflushed: list[Frames] = []
        self._links: set[Link] = set()
        self._pollers: dict[str, _Poller] = {}

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/socket.io/", self._serve, allow_head=False)
        app.router.add_post("/socket.io/", self._serve)
        app.on_shutdown.append(self._close)

    async def _close(self, _: web.Application) -> None:
        for link in self._links:
            link.close()
        await self._tasks.close()

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        transport, sid = request.query.get("transport"), request.query.get("sid")
        if transport not in ("websocket", "polling") or "j" in request.query:
            raise BadRequest(m.request.transports())
        if request.query.get("EIO") != "4":
            raise BadRequest(m.request.old_client())
        if transport == "websocket":
            return await (
                self._connect(request) if sid is None else self._upgrade(request, self._poller(sid))
            )
        if not self._serves_polling:
            raise BadRequest(m.request.no_polling())
        if request.method == "POST":
            mailbox = self._poller(sid).mailbox
            await mailbox.post(await body_text(request.clone(client_max_size=LARGEST_PACKET)))
            body = b"ok"
        else:
            body = await (
                self._begin_polling(request) if sid is None else self._poller(sid).mailbox.collect()
            )
        return web.Response(body=body, headers=_POLL_HEADERS)

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        with self._counted(request[ADDRESS]):
            socket, frames = await _websocket(request, self._unflushed)
            with self._reader(request[ADDRESS], frames) as reader:
                reader.link.carrier.carry((await self._handshakes.open(polling=False)).packet)
                # In a task of its own, a command does not resume through every middleware.
                await asyncio.create_task(reader.listen(socket))
        return socket

    async def _begin_polling(self, request: web.Request) -> bytes:
        self._services.quotas.requests.spend(request[ADDRESS])
        with ExitStack() as stack:
            stack.enter_context(self._counted(request[ADDRESS]))
            sid, packet = await self._handshakes.open(polling=True)
            mailbox, ended = Mailbox(), asyncio.Event()
            reader = stack.enter_context(self._reader(request[ADDRESS], mailbox))
            self._pollers[sid] = _Poller(reader, mailbox, ended)
            stack.callback(self._pollers.pop, sid)
            stack.callback(ended.set)
            self._tasks.start(_take_posts(reader, mailbox, stack.pop_all()))
        return packet

    async def _upgrade(self, request: web.Request, poller: _Poller) -> web.StreamResponse:
        socket, frames = await _websocket(request, self._unflushed)
        if await poller.reader.upgrade(poller.mailbox, socket, frames):
            await poller.ended.wait()
        frames.close()
        return socket

    def _poller(self, sid: str | None) -> _Poller:
        if (poller := self._pollers.get(sid or "")) is None or poller.mailbox.ended:
            raise BadRequest(m.request.polling_ended())
        return poller

    @contextmanager
    def _counted(self, address: str) -> Iterator[None]:
        by_address = self._services.by_address
        with by_address.counting(address), metrics.CONNECTIONS.track_inprogress():
            # A little past the limit, a client is still let in far enough to be told why not.
            most = limits.CONNECTIONS_PER_ADDRESS + 50
            self._services.quotas.at_most(most, by_address[address], m.quota.connections)
            yield

    @contextmanager
    def _reader(self, address: str, carrier: Carrier) -> Iterator[Reader]:
        link = Link(carrier)
        session = Session(link, address, self._services)
        reader = Reader(link, session, partial(self._handshakes.greet, link, session.authenticate))
        self._links.add(link)
        try:
            yield reader
        finally:
            self._links.remove(link)
            reader.end()


async def _take_posts(reader: Reader, mailbox: Mailbox, cleanup: ExitStack) -> None:
    with cleanup:
        await reader.take_posts(mailbox)


async def _websocket(request: web.Request, batch: list[Frames]) -> tuple[web.WebSocketResponse, Frames]:
    socket = _Socket(max_msg_size=LARGEST_PACKET, compress=False)
    wishes = request.headers.get("Connection", "").lower().replace(",", " ").split()
    try:
        is_handshake = request.method == "GET" and "upgrade" in wishes and socket.can_prepare(request).ok
    except ValueError:  # A header that is not ASCII.
        is_handshake = False
    if request.transport is None or not is_handshake:
        raise BadRequest(m.request.not_a_handshake())
    frames = Frames(request.transport, batch)
    await socket.prepare(request)
    return socket, frames
