"""Where the Redis primary is: at the URL's address, or wherever its Sentinels say."""

import asyncio
import os
import re
import ssl
from collections import deque
from contextlib import suppress
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoPermissionError, ReadOnlyError, RedisError, ResponseError

from ...config import StartupError

_SENTINEL = "+sentinel"
_SENTINEL_PORT = 26379
# Short enough that a connection gets past a Sentinel or two that have frozen.
_SENTINEL_SECONDS = 0.5
_ASK_AGAIN_SECONDS = 0.5
# There is no pool, both of ioredis's address families are tried, and replies are read as bytes.
_NOT_FOR_US = ("max_connections", "family", "decode_responses")


class Primary:
    def __init__(self, url: str) -> None:
        self._sentinels: deque[Redis] = deque()  # The first is the one that is believed.
        self._service = ""
        self._asking = asyncio.Lock()
        try:
            parts = urlsplit(re.sub(r"(?i)^valkey", "redis", url))
            self.place = parts.netloc.rpartition("@")[2] or parts.path
            if parts.scheme.endswith(_SENTINEL):
                self._use_sentinels(parts)
            else:
                self._options = _options_in(parts)
            self._connection()
        except (ValueError, TypeError, RedisError):
            # The error's own text may quote the password.
            raise StartupError(
                "The Redis URL should look like redis://host:6379/0, redis://:password@host:6379/0 or "
                "redis+sentinel://:password@host:26379,host:26379/name/0, "
                "with any / ? # or @ in a password percent-encoded."
            ) from None
        self.database: int = self._options.get("db", 0)

    def __str__(self) -> str:
        return "/".join(filter(None, (self.place, self._service, str(self.database))))

    async def connect(self) -> AbstractConnection:
        """A new connection. A replica is refused even for reading, as what it has may be stale."""
        connection = self._connection(**await self._address())
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            if (await hello(connection)).get("role") == "replica":
                raise ReadOnlyError("it is a replica. Give the primary's address, or its Sentinels'.")
        except BaseException:
            self._sentinels.rotate(-1)  # One that is cut off from the others goes on naming an old primary.
            await connection.disconnect(nowait=True)
            raise
        return connection

    async def watch(self, connection: Any) -> None:
        """Raise `ConnectionError` once the Sentinels name another primary.

        The old one may go on taking writes for many seconds, and none of those would last.
        """
        while self._sentinels:
            await asyncio.sleep(_ASK_AGAIN_SECONDS)
            with suppress(RedisError):  # Play needs no Sentinel while the primary answers.
                if await self._address() != {"host": connection.host, "port": connection.port}:
                    raise ConnectionError

    async def close(self) -> None:
        for sentinel in list(self._sentinels):
            await sentinel.aclose()

    def _use_sentinels(self, parts: SplitResult) -> None:
        service, _, database = parts.path.removeprefix("/").partition("/")
        places = [urlsplit(f"//{place.strip()}") for place in self.place.split(",")]
        if not (service and all(place.hostname for place in places)) or "@" in parts.path:
            raise ValueError
        scheme, user = parts.scheme.removesuffix(_SENTINEL), parts.netloc.rpartition("@")[0]
        options = _options_in(parts._replace(scheme=scheme, netloc=f"{user}@primary", path=f"/{database}"))
        theirs: dict[str, Any] = {name: value for name, value in options.items() if name.startswith("ssl_")}
        theirs |= {
            "ssl": options.get("connection_class") is SSLConnection,
            "username": options.pop("sentinel_username", None),
            "password": options.pop("sentinel_password", None),
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": _SENTINEL_SECONDS,
            "socket_connect_timeout": _SENTINEL_SECONDS,
        }
        addresses = [(str(place.hostname), place.port or _SENTINEL_PORT) for place in places]
        self._sentinels.extend(Redis(host=host, port=port, **theirs) for host, port in addresses)
        self._service, self._options = unquote(service), options

    async def _address(self) -> dict[str, Any]:
        """By name: redis-py reads the list of all primaries, which changes seconds after a promotion."""
        if not self._sentinels:
            return {}
        question = "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service
        cause = f"no Sentinel answers with a working primary called {self._service}."
        async with self._asking:
            for _ in range(len(self._sentinels)):
                try:
                    if found := await self._sentinels[0].execute_command(*question):  # type: ignore[no-untyped-call]
                        return {"host": found[0].decode(), "port": int(found[1])}
                except (AuthenticationError, NoPermissionError):
                    cause = "a Sentinel refuses us. Check ?sentinel_password= and ?sentinel_username=."
                except (RedisError, OSError) as error:
                    if isinstance(error.__context__, ssl.SSLCertVerificationError):
                        cause = f"a Sentinel's certificate is refused: {error.__context__.verify_message}"
                self._sentinels.rotate(-1)
        raise RedisError(cause)

    def _connection(self, **address: Any) -> AbstractConnection:
        options = self._options | address
        connection: AbstractConnection = options.pop("connection_class", Connection)(**options)
        return connection


async def ask(connection: AbstractConnection, *command: str | int) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()


async def hello(connection: AbstractConnection) -> dict[str, str]:
    """The server's `version`, `mode` and `role`. Unlike INFO and ROLE, HELLO needs no right."""
    try:
        reply = await ask(connection, "HELLO", 2)
    except ResponseError as error:
        if str(error).startswith("unknown command"):
            return {"version": "5.0 or older"}
        raise
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}


def parse_info(reply: bytes) -> dict[str, str]:
    return dict(line.partition(":")[::2] for line in reply.decode(errors="replace").splitlines())


def _options_in(parts: SplitResult) -> dict[str, Any]:
    # redis-py takes a bad path for database 0, and half of a password with a / in it for a port.
    stray = "@" in parts.query + parts.fragment
    if stray or not (parts.scheme == "unix" or re.fullmatch(r"/?\d*/?", parts.path)):
        raise ValueError
    given: dict[str, Any] = dict(parse_url(f"{parts.scheme}://{parts.netloc}{parts.path}?{parts.query}"))
    for name in _NOT_FOR_US:
        given.pop(name, None)
    switches = {str(given.pop(name)).lower() for name in ("ssl", "tls") if name in given}
    if switches - {"false", "0"}:
        given["connection_class"] = SSLConnection
    if given.get("connection_class") is SSLConnection:
        for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
            if name in given and not os.access(given[name], os.R_OK):
                raise StartupError(f"Cannot read {given[name]}, the Redis URL's {name}.")
        # From 3.13 Python asks for extensions that an authority made with `openssl req` lacks.
        if ssl.VERIFY_X509_STRICT not in given.get("ssl_include_verify_flags", ()):
            given.setdefault("ssl_exclude_verify_flags", []).append(ssl.VERIFY_X509_STRICT)
        given["ssl_cert_reqs"] = given.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    return {"socket_timeout": None, "retry": Retry(NoBackoff(), 0)} | given | {"protocol": 2}
