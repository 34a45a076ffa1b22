"""Connecting to PostgreSQL, directly or through a pooler."""

import os
import re
import ssl
from typing import Any

import certifi
from psycopg import AsyncConnection, ProgrammingError, pq
from psycopg.conninfo import make_conninfo, timeout_from_conninfo
from psycopg.errors import ConnectionTimeout
from sqlalchemy import Connection, Engine, event, text

from ..config import StartupError
from .postgres_url import URL_ADVICE, read_url
from .schema import metadata

DRIVER = "postgresql+psycopg://"
# A transaction's lock, since a pooler gives each transaction to any session.
LOCK_SCHEMA = "SELECT pg_advisory_xact_lock(500500500)"

_CONNECT_SECONDS, _MOST_CONNECT_SECONDS, _CANCEL_SECONDS = 4, 60, 0.5
# Supabase serves the schema `public` to anyone who has a project's published key, as these roles.
_EXPOSED = """
    SELECT DISTINCT pg_class.oid::regclass::text FROM pg_class, pg_roles
    WHERE relname = ANY(:tables) AND pg_table_is_visible(pg_class.oid) AND relkind = 'r'
    AND rolname IN ('anon', 'authenticated')
    AND EXISTS (SELECT FROM pg_roles WHERE rolname = 'supabase_admin')
    AND has_table_privilege(pg_roles.oid, pg_class.oid, 'SELECT, INSERT, UPDATE, DELETE')
"""


class Postgres:
    """A database, as its URL describes it."""

    def __init__(self, url: str) -> None:
        self._options, self._search_path, self._own_schema = read_url(url)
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
        self.identity += "".join(f"/{name}" for name in self._search_path)

    def __str__(self) -> str:
        schema = f" (schema {', '.join(self._search_path)})" if self._search_path else ""
        return f"{self.place}/{self._options.get('dbname') or os.getenv('PGDATABASE', '')}{schema}"

    @property
    def connect_args(self) -> dict[str, Any]:
        # A prepared statement belongs to one session, and a pooler's next may be another.
        return self._options | {"client_encoding": "UTF8", "prepare_threshold": None}

    def keep_to_schema(self, engine: Engine) -> None:
        """In each transaction, since a pooler refuses a session's setting, or loses it."""
        if self._search_path:
            statement = f"SET LOCAL search_path = {', '.join(map(_quoted, self._search_path))}"
            event.listen(engine, "begin", lambda connection: _run(connection, statement))

    def make_schema(self, connection: Connection) -> None:
        # IF NOT EXISTS would need the right to make one, even where it exists.
        exists = text("SELECT 1 FROM pg_namespace WHERE nspname = CAST(:name AS name)")
        if self._own_schema and not connection.scalar(exists, {"name": self._own_schema}):
            _run(connection, f"CREATE SCHEMA {_quoted(self._own_schema)}")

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


def keep_tables_private(connection: Connection) -> None:
    """Take back what Supabase grants on every new table. Ours hold password hashes and hidden cards."""
    if exposed := connection.scalars(text(_EXPOSED), {"tables": [*metadata.tables, "alembic_version"]}).all():
        _run(connection, f"REVOKE ALL ON {', '.join(exposed)} FROM anon, authenticated")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _run(connection: Connection, statement: str) -> None:
    connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
