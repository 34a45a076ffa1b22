"""The browsers' push services: which addresses are theirs, and one request to one (RFC 8030)."""

import asyncio
import re
import ssl
from collections.abc import Mapping
from typing import NamedTuple

import certifi
from aiohttp import ClientError, ClientSession, DummyCookieJar, TCPConnector
from yarl import URL

# An endpoint comes from a user, so any other host would let them aim this server at it.
_HOSTS = {
    "google": r"(fcm|android)\.googleapis\.com|jmt17\.google\.com",
    "mozilla": r"updates\.push\.services\.mozilla\.com",
    "apple": r"([a-z0-9-]{1,63}\.){1,3}push\.apple\.com",
    "microsoft": r"([a-z0-9-]{1,63}\.){1,3}notify\.windows\.com",
}
SERVICES = tuple(_HOSTS)
# No library parses it, since two may disagree on where the host ends.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+)(?::443)?(/[\w.~%!$&'()*+,;=:@/?-]*)", re.ASCII | re.IGNORECASE)
TIMEOUT_SECONDS = 10


class Endpoint(NamedTuple):
    service: str
    origin: str
    path: str


class Answer(NamedTuple):
    status: int | None  # None if there was no answer.
    cause: str  # For the log, so it never quotes the endpoint.
    retry_after: str = ""


def endpoint_at(address: str) -> Endpoint | None:
    """None unless it is HTTPS, on port 443, at one of the services."""
    if found := _ENDPOINT.fullmatch(address):
        for service, hosts in _HOSTS.items():
            if re.fullmatch(hosts, host := found[1].lower()):
                return Endpoint(service, f"https://{host}", found[2])
    return None


class Services:
    """The HTTP client, which is made for the first request."""

    def __init__(self, stand_in: str | None) -> None:
        self._stand_in = stand_in
        self._session: ClientSession | None = None
        self._opening = asyncio.Lock()

    async def post(self, to: Endpoint, headers: Mapping[str, str], body: bytes) -> Answer:
        url = URL((self._stand_in or to.origin) + to.path, encoded=True)
        session = await self._open()
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                session.post(url, data=body, headers=headers, allow_redirects=False) as response,
            ):
                return Answer(response.status, str(response.status), response.headers.get("Retry-After", ""))
        except (ClientError, OSError) as error:
            return Answer(None, type(error).__name__)

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _open(self) -> ClientSession:
        async with self._opening:
            if self._session is None:
                # The sender has a bound for each service. One for all would let a slow service fill it.
                connector = TCPConnector(limit=0, ssl=await asyncio.to_thread(_tls))
                self._session = ClientSession(connector=connector, cookie_jar=DummyCookieJar())
            return self._session


def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Some Pythons find none of the system's.
    return context
