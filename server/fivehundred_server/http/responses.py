"""JSON in and out, and the one shape of every failure."""

import asyncio
import logging
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from ..config import Config
from ..decoding import check_size, decode
from ..refusals import BadRequest, Refusal, Unavailable
from .addresses import ADDRESS, client_address

log = logging.getLogger(__name__)

T = TypeVar("T")

_BODY_SECONDS = 10


def json_response(body: object, status: int = 200) -> web.Response:
    headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
    return web.Response(
        body=msgspec.json.encode(body), status=status, content_type="application/json", headers=headers
    )


async def json_body(request: web.Request, shape: type[T]) -> T:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            text = (await request.read()).decode("utf-8-sig")
    except (UnicodeDecodeError, OSError, HttpProcessingError, web.RequestPayloadError):
        raise BadRequest("The request's body must be whole, and JSON in UTF-8.") from None
    check_size(text)
    return decode(text, shape, "The request")


def edge(config: Config) -> Middleware:
    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        request[ADDRESS] = client_address(request, config.trusted_proxies)
        try:
            return await handler(request)
        except Refusal as refusal:
            return json_response({"error": refusal.as_json()}, refusal.status)
        except web.HTTPClientError as error:
            code = "not_found" if error.status == 404 else "bad_request"
            return json_response({"error": {"code": code, "message": f"{error.reason}."}}, error.status)
        except ConnectionError:
            raise
        except Exception:
            log.exception("request failed")
            return json_response({"error": Unavailable("Something went wrong on the server.").as_json()}, 500)

    return middleware
