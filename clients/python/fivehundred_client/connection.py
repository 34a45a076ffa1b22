"""One Socket.IO connection, used once and then thrown away."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import socketio

from fivehundred_words import m

from .errors import Refused, unreachable
from .messages import Json, Message
from .web import tls_for

_KINDS = (
    "update",
    "chat",
    "lobby",
    "dismissed",
    "notice",
    "tournament",
    "pad",
    "invite",
    "turn",
    "group",
    "group_moved",
    "group_left",
    "gathering",
)

# Without a logger of its own, the library writes over a player's screen.
_log = logging.getLogger("fivehundred_client.socket")
_log.addHandler(logging.NullHandler())
_log.setLevel(logging.ERROR)


class Connection:
    def __init__(
        self, url: str, language: str, on_message: Callable[[Message], None], on_loss: Callable[[], None]
    ) -> None:
        self.lost = False
        self._url = url
        self._language = language
        self._on_message = on_message
        self._on_loss = on_loss
        self._awaited: set[asyncio.Future[Json | None]] = set()
        self._refusal: Refused | None = None
        # The library never closes a socket that it has lost, and aiohttp may then log a warning.
        self._response: aiohttp.ClientResponse | None = None
        tracing = aiohttp.TraceConfig()
        tracing.on_request_end.append(self._note_response)
        # Closing our own session drops the connection even when the other end is frozen.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=tls_for(url)), trace_configs=[tracing]
        )
        self._socket = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            http_session=self._session,
            logger=_log,
            engineio_logger=_log,
        )
        self._socket.on("*", self._receive)
        self._socket.on("connect_error", self._note_refusal)
        self._socket.on("disconnect", lambda *_: self.give_up())

    async def open(self, auth: Json, timeout: float) -> None:
        try:
            async with asyncio.timeout(timeout):
                try:
                    await self._connect(auth, "websocket", timeout)
                except socketio.exceptions.ConnectionError:
                    # An answer that is no upgrade comes from a proxy that blocks WebSockets.
                    if self._response is None or self._response.status == HTTPStatus.SWITCHING_PROTOCOLS:
                        raise
                    await self._connect(auth, "polling", timeout)
        except Exception as error:  # A socket that closes before its greeting is a TypeError, for one.
            await self.close()
            raise self._refusal or unreachable(
                m.connection.no_answer(url=self._url), self._language
            ) from error
        except asyncio.CancelledError:
            await self.close()
            raise

    async def call(self, command: str, fields: Json, timeout: float) -> Json:
        """The command's acknowledgement. After `timeout` seconds without one, the connection is dropped."""
        answer: asyncio.Future[Json | None] = asyncio.get_running_loop().create_future()
        self._awaited.add(answer)
        try:
            if not self.lost:
                await self._socket.emit(command, fields, callback=lambda ack=None, *_: _settle(answer, ack))
                await asyncio.wait([answer], timeout=timeout)
        except socketio.exceptions.BadNamespaceError:
            pass
        finally:
            self._awaited.discard(answer)
        match answer.result() if answer.done() else None:
            case dict(acknowledgement) if acknowledgement.get("ok") is True:
                return acknowledgement
            case {"error": {"code": str(code), "message": str(message)} as error}:
                raise Refused(code, message, error.get("actions", ()), error.get("id", ""))
        self.give_up()
        raise unreachable(m.connection.stopped_answering(url=self._url), self._language)

    def give_up(self) -> None:
        if not self.lost:
            self.lost = True
            for answer in self._awaited:
                _settle(answer, None)
            self._on_loss()

    async def close(self) -> None:
        self.give_up()
        await self._session.close()
        if self._response:
            self._response.close()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(1):
                await asyncio.shield(self._socket.eio.wait())

    async def _connect(self, auth: Json, transport: str, timeout: float) -> None:
        path = f"{urlsplit(self._url).path.rstrip('/')}/socket.io"  # The library drops a URL's own path.
        await self._socket.connect(
            self._url,
            auth=auth | {"language": self._language},
            transports=[transport],
            socketio_path=path,
            wait_timeout=timeout,
        )

    async def _note_response(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        self._response = request.response

    def _receive(self, kind: str, data: Any = None, *_: Any) -> None:
        if kind in _KINDS and isinstance(data, dict) and not self.lost:
            self._on_message(Message(kind, data))

    def _note_refusal(self, reason: Any = None, *_: Any) -> None:
        match reason:
            case {"message": str(message), "data": {"code": str(code)} as data}:
                self._refusal = Refused(code, message, id=data.get("id", ""))


def _settle(answer: asyncio.Future[Json | None], value: Json | None) -> None:
    if not answer.done():
        answer.set_result(value)
