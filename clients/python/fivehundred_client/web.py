"""Requests to the server's HTTP routes."""

import json
import socket
import ssl
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import aiohttp

from fivehundred_words import ENGLISH, m

from .errors import Refused, Unreachable, refused, unreachable
from .messages import Json

_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=5, sock_read=15)
_MOST_BYTES = 8_000_000
# This computer, private and link-local ranges, and the shared range that VPNs such as Tailscale use.
_HOME_NETWORKS = [
    ip_network(network)
    for network in (
        "0.0.0.0/32", "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16",
        "100.64.0.0/10", "::1/128", "fc00::/7", "fe80::/10",
    )
]  # fmt: skip


async def create_guest(
    url: str, name: str, *, bot: bool = False, code: str | None = None, language: str = ENGLISH
) -> Json:
    """Make a new user: `{token, user}`. Keep the token, which is the only way to be that user again.

    `code` is the invitation code of a members-only server.
    """
    extras = {field: value for field, value in (("bot", bot), ("code", code)) if value}
    return await _token_from(url, "/api/guests", {"name": name, **extras}, None, language)


async def sign_in(
    url: str, username: str, password: str, *, guest_token: str | None = None, language: str = ENGLISH
) -> Json:
    """A new `{token, user}` for someone who has an account, which takes over a guest's games and seats."""
    body = {"username": username, "password": password}
    return await _token_from(url, "/api/sessions", body, guest_token, language)


async def _token_from(url: str, path: str, body: Json, token: str | None, language: str) -> Json:
    answer = await request(url, path, body, token=token, language=language)
    if not isinstance(answer.get("token"), str) or not isinstance(answer.get("user"), dict):
        raise _not_our_server(url, language)
    return answer


async def request(
    url: str,
    path: str,
    body: Json | None = None,
    *,
    token: str | None = None,
    method: str | None = None,
    language: str = ENGLISH,
) -> Json:
    """GET the path, or POST `body` to it, unless `method` says otherwise."""
    method = method or ("GET" if body is None else "POST")
    has_password = bool(body and body.get("password"))
    async with _response(url, path, method, body, token, language, for_password=has_password) as response:
        answer = await response.json()
    if not isinstance(answer, dict):
        raise _not_our_server(url, language)
    return answer


async def download(url: str, path: str, *, token: str | None = None, language: str = ENGLISH) -> bytes:
    """GET a route whose answer is not JSON."""
    async with _response(url, path, "GET", None, token, language) as response:
        return await response.read()


async def events(
    url: str, path: str, *, token: str | None = None, language: str = ENGLISH
) -> AsyncGenerator[Json, None]:
    """GET a route whose answer is a stream of server-sent events."""
    async with _response(url, path, "GET", None, token, language) as response:
        async for line in response.content:
            if line.startswith(b"data:"):
                yield json.loads(line.removeprefix(b"data:"))


async def check_safe_for_passwords(url: str, *, language: str = ENGLISH) -> None:
    """Raise what sending a password there would, so that nobody types one in vain."""
    async with _response(url, "/api/server", "GET", None, None, language, for_password=True):
        pass


def tls_for(url: str) -> ssl.SSLContext | bool:
    """Loading the authorities takes a while, so plain HTTP leaves a redirect to aiohttp's own."""
    return _tls_context() if url.lower().startswith(("https:", "wss:")) else True


@cache
def _tls_context() -> ssl.SSLContext:
    """The same on every Python. From 3.13 it asks for extensions that a plain private authority lacks."""
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


class _PrivateSockets:
    """A socket factory that passes over public addresses. It sees each as resolved, so no name gets by."""

    def __init__(self) -> None:
        self.refused = self.allowed = False

    def __call__(self, target: aiohttp.AddrInfoType) -> socket.socket:
        family, kind, protocol, _, (host, *_) = target
        if not any(ip_address(host) in network for network in _HOME_NETWORKS):
            self.refused = True
            raise OSError(f"{host} is a public address")
        self.allowed = True
        return socket.socket(family, kind, protocol)


@asynccontextmanager
async def _response(
    url: str,
    path: str,
    method: str,
    body: Json | None,
    token: str | None,
    language: str,
    *,
    for_password: bool = False,
) -> AsyncIterator[aiohttp.ClientResponse]:
    """A successful response. Any failure, in reading it too, is `Refused` or `Unreachable`."""
    headers = {"Accept-Language": language} | ({"Authorization": f"Bearer {token}"} if token else {})
    sockets = _PrivateSockets()
    try:
        is_exposed = for_password and urlsplit(url).scheme != "https"
        connector = aiohttp.TCPConnector(socket_factory=sockets if is_exposed else None, ssl=tls_for(url))
        async with (
            aiohttp.ClientSession(connector=connector, timeout=_TIMEOUT) as session,
            session.request(
                method, url.rstrip("/") + path, json=body, headers=headers, allow_redirects=not for_password
            ) as response,
        ):
            if for_password and response.status // 100 == 3:
                elsewhere = response.headers.get("Location", "").removesuffix(path)
                raise refused(
                    "insecure", m.connection.password_redirected(url=url, elsewhere=elsewhere), language
                )
            if (response.content_length or 0) > _MOST_BYTES:
                raise _not_our_server(url, language)
            if response.ok:
                yield response
                return
            answer = await response.json()
    except aiohttp.ClientSSLError as error:
        raise unreachable(m.connection.not_secure(url=url), language) from error
    except (aiohttp.ClientResponseError, ValueError) as error:
        raise _not_our_server(url, language) from error
    except (aiohttp.ClientError, OSError) as error:
        if sockets.refused and not sockets.allowed:
            raise refused("insecure", m.connection.password_exposed(url=url), language) from None
        raise unreachable(m.connection.no_answer(url=url), language) from error
    match answer:
        case {"error": {"code": str(code), "message": str(message)} as refusal}:
            raise Refused(code, message, id=refusal.get("id", ""))
    raise _not_our_server(url, language)


def _not_our_server(url: str, language: str) -> Unreachable:
    return unreachable(m.connection.not_ours(url=url), language)
