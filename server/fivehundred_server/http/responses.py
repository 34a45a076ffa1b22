"""Reading JSON requests, and writing JSON responses and errors."""

import asyncio
import logging
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError, RawRequestMessage
from aiohttp.typedefs import Handler, Middleware

from fivehundred_words import m
from fivehundred_words.languages import nearest

from ..config import Config
from ..process.logs import is_server_error
from ..protocol.decoding import decode
from ..protocol.refusals import BadRequest, NotFound, Refusal, Unavailable
from ..protocol.wording import worded
from .addresses import ADDRESS, client_address

log = logging.getLogger(__name__)

T = TypeVar("T")

JSON_HEADERS = {
    "Content-Type": "application/json",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_BODY_SECONDS, _PIECE_BYTES = 10, 128 * 1024


def language_of(request: web.Request) -> str:
    return nearest(request.headers.get("Accept-Language", ""))


def json_response(request: web.Request, body: object, status: int = 200) -> web.Response:
    return web.Response(body=worded(body, language_of(request)), status=status, headers=JSON_HEADERS)


async def shared_response(request: web.Request, body: bytes, headers: dict[str, str]) -> web.StreamResponse:
    """A big body goes in pieces, or each request that shares it would hold a copy until it was read."""
    if len(body) <= _PIECE_BYTES:
        return web.Response(body=body, headers=headers)
    response = web.StreamResponse(headers=headers)
    response.content_length = len(body)
    await response.prepare(request)
    for start in range(0, len(body), _PIECE_BYTES):
        await response.write(body[start : start + _PIECE_BYTES])
        await asyncio.sleep(0)
    return response


async def body_text(request: web.Request) -> str:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            return (await request.read()).decode("utf-8-sig")
    except (UnicodeDecodeError, OSError, HttpProcessingError, web.RequestPayloadError):
        raise BadRequest(m.request.body()) from None


async def json_body(request: web.Request, shape: type[T]) -> T:
    text = await body_text(request)
    return decode(text, shape)


def tolerate_malformed_requests(runner: web.BaseRunner) -> None:
    """Give the server a request factory that mends what aiohttp trips over before any middleware runs."""
    assert runner.server
    make_request = runner.server.request_factory

    def make_tidy_request(message: RawRequestMessage, *rest: Any) -> web.BaseRequest:
        # A bad host in the request line would leave the connection open for good.
        if message.url.absolute:
            message = message._replace(url=message.url.relative())
        if not message.headers.get("Expect", "").isascii():
            headers = message.headers.copy()
            headers["Expect"] = "unreadable"
            message = message._replace(headers=type(message.headers)(headers))
        return make_request(message, *rest)

    runner.server.request_factory = make_tidy_request
    logging.getLogger("aiohttp.server").addFilter(is_server_error)


def error_middleware(config: Config) -> Middleware:
    """The middleware that finds the client's address, and turns every failure into a JSON error."""

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        request[ADDRESS] = client_address(request, config.trusted_proxies)
        try:
            return await handler(request)
        except Refusal as refusal:
            return json_response(request, {"error": refusal.as_json()}, refusal.status)
        except web.HTTPClientError as error:
            missing = NotFound(m.request.no_such_route())
            why = missing if error.status == 404 else BadRequest(m.request.http_error(status=error.status))
            return json_response(request, {"error": why.as_json()}, error.status)
        except ConnectionError:
            raise
        except Exception:
            log.exception("request failed")
            return json_response(request, {"error": Unavailable(m.refusal.our_fault()).as_json()}, 500)

    return middleware
