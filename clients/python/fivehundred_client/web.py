"""Requests to the server's HTTP routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

from .errors import Refused, Unreachable
from .messages import Json

_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=5, sock_read=15)
_MOST_BYTES = 8_000_000


async def create_guest(url: str, name: str, *, bot: bool = False, code: str | None = None) -> Json:
    """Make a new user: `{token, user}`. Keep the token, which is the only way to be that user again.

    `code` is the invitation code of a members-only server.
    """
    extras = {field: value for field, value in (("bot", bot), ("code", code)) if value}
    return await _token_from(url, "/api/guests", {"name": name, **extras})


async def sign_in(url: str, username: str, password: str, *, guest_token: str | None = None) -> Json:
    """A new `{token, user}` for someone who has an account, which takes over a guest's games and seats."""
    return await _token_from(url, "/api/sessions", {"username": username, "password": password}, guest_token)


async def _token_from(url: str, path: str, body: Json, token: str | None = None) -> Json:
    answer = await request(url, path, body, token=token)
    if not isinstance(answer.get("token"), str) or not isinstance(answer.get("user"), dict):
        raise _not_our_server(url)
    return answer


async def request(
    url: str, path: str, body: Json | None = None, *, token: str | None = None, method: str | None = None
) -> Json:
    """GET the path, or POST `body` to it, unless `method` says otherwise."""
    method = method or ("GET" if body is None else "POST")
    async with _response(url, path, method, body, token) as response:
        answer = await response.json()
    if not isinstance(answer, dict):
        raise _not_our_server(url)
    return answer


async def download(url: str, path: str) -> bytes:
    """GET a route whose answer is not JSON."""
    async with _response(url, path, "GET", None, None) as response:
        return await response.read()


@asynccontextmanager
async def _response(
    url: str, path: str, method: str, body: Json | None, token: str | None
) -> AsyncIterator[aiohttp.ClientResponse]:
    """A successful response. Any failure, in reading it too, is `Refused` or `Unreachable`."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        async with (
            aiohttp.ClientSession(timeout=_TIMEOUT) as session,
            session.request(method, url.rstrip("/") + path, json=body, headers=headers) as response,
        ):
            if (response.content_length or 0) > _MOST_BYTES:
                raise _not_our_server(url)
            if response.ok:
                yield response
                return
            answer = await response.json()
    except aiohttp.ClientSSLError as error:
        raise Unreachable(f"No secure connection could be made to {url}.") from error
    except (aiohttp.ClientResponseError, ValueError) as error:
        raise _not_our_server(url) from error
    except (aiohttp.ClientError, OSError) as error:
        raise no_answer(url) from error
    match answer:
        case {"error": {"code": str(code), "message": str(message)}}:
            raise Refused(code, message)
    raise _not_our_server(url)


def no_answer(url: str) -> Unreachable:
    return Unreachable(f"No server answers at {url}.")


def _not_our_server(url: str) -> Unreachable:
    return Unreachable(f"What answers at {url} is not a working Five Hundred server.")
