"""Connecting to PostgreSQL, directly or through a pooler. libpq reads the URL."""

import os
import re
import ssl
from typing import Any
from urllib.parse import unquote, unquote_plus

import certifi
from psycopg import AsyncConnection, ProgrammingError, pq
from psycopg.conninfo import conninfo_to_dict, make_conninfo, timeout_from_conninfo
from psycopg.errors import ConnectionTimeout

from ..config import StartupError

DRIVER = "postgresql+psycopg://"
# A transaction's lock, since a pooler gives each transaction to any session.
LOCK_SCHEMA = "SELECT pg_advisory_xact_lock(500500500)"
URL_ADVICE = (
    "The database URL should look like postgresql://user:password@host:5432/name. "
    "In the user and password, write @ as %40, / as %2F, ? as %3F, % as %25 and a space as %20."
)

_CONNECT_SECONDS, _MOST_CONNECT_SECONDS, _CANCEL_SECONDS = 4, 60, 0.5
_KEYWORDS = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
_SYNONYMS = {"database": "dbname", "ssl": "sslmode"}
_SSL_MODES = {"true": "require", "false": "disable"}


class Postgres:
    """A database, as its URL describes it."""

    def __init__(self, url: str) -> None:
        self._options = _options_in(url)
        if "PGCONNECT_TIMEOUT" not in os.environ:
            self._options.setdefault("connect_timeout", _CONNECT_SECONDS)
        if self._setting("sslrootcert") == "system":
            # The OpenSSL in psycopg's wheel looks where it was built. Windows has no such file to show it.
            os.environ.setdefault("SSL_CERT_FILE", ssl.get_default_verify_paths().cafile or certifi.where())
        hosts = str(self._setting("host") or self._setting("hostaddr") or "localhost").split(",")
        ports = str(self._setting("port") or "").split(",")
        if not all(re.fullmatch(r"\d{0,5}", port) and int(port or 0) <= 65535 for port in ports):
            raise StartupError(URL_ADVICE)
        try:
            each = timeout_from_conninfo(self._options)
        except ProgrammingError:
            raise StartupError("The database's connect_timeout should be a number of seconds.") from None
        self.connect_seconds = min(each * len(hosts), _MOST_CONNECT_SECONDS)
        self.place = ",".join(f"{h}:{p or 5432}" for h, p in zip(hosts, ports * len(hosts), strict=False))
        self.identity = f"{self._setting('user')}@{self.place}/{self._options.get('dbname')}"

    def __str__(self) -> str:
        return f"{self.place}/{self._options.get('dbname') or os.getenv('PGDATABASE', '')}"

    @property
    def connect_args(self) -> dict[str, Any]:
        # A prepared statement belongs to one session, and a pooler's next may be another.
        return self._options | {"client_encoding": "UTF8", "prepare_threshold": None}

    def is_down(self, error: BaseException) -> bool:
        """Whether a failure is an outage, and not a refusal. It may block for `connect_seconds`."""
        # These classes are a connection lost, and a server that is starting or stopping.
        state = str(getattr(error, "sqlstate", ""))
        if isinstance(error, OSError | ConnectionTimeout) or state.startswith(("08", "57")):
            return True
        # An error in connecting has no code, and its text is in the server's language.
        answer = pq.PGconn.ping(make_conninfo(**self._options).encode())
        return answer in (pq.Ping.REJECT, pq.Ping.NO_RESPONSE)

    def _setting(self, keyword: str) -> Any:
        return self._options.get(keyword) or os.getenv(f"PG{keyword.upper()}")


class QuickCancelConnection(AsyncConnection[Any]):
    """psycopg gives a frozen server ten seconds to confirm a cancellation, on top of our own timeout."""

    async def cancel_safe(self, *, timeout: float = _CANCEL_SECONDS) -> None:
        try:
            await super().cancel_safe(timeout=min(timeout, _CANCEL_SECONDS))
        finally:
            await self.close()


def _options_in(url: str) -> dict[str, Any]:
    """What libpq makes of a URL, with other drivers' parameters renamed, and unknown ones as settings."""
    address, _, query = url.partition("?")
    scheme, _, place = address.partition("://")
    given, settings = {}, []
    for key, _, value in (pair.partition("=") for pair in query.split("&") if pair):
        key = _SYNONYMS.get(key, key)
        if key == "options":
            settings.append(unquote_plus(value))
        elif key not in _KEYWORDS:
            settings.append("-c " + re.sub(r"[\\\s]", r"\\\g<0>", unquote_plus(f"{key}={value}")))
        elif value:
            given[key] = _SSL_MODES.get(value, value) if key == "sslmode" else unquote(value)
    try:
        options = conninfo_to_dict(f"postgresql://{place}", **given, options=" ".join(settings) or None)
    except (ProgrammingError, UnicodeError):
        # The error's own text may quote the password.
        raise StartupError(URL_ADVICE) from None
    # An @ anywhere else is the end of a password that was cut short, which an error would quote too.
    stray = any("@" in str(options.get(part)) for part in ("host", "port", "dbname", "options"))
    if stray or scheme.lower().partition("+")[0] not in ("postgres", "postgresql"):
        raise StartupError(URL_ADVICE)
    return options
