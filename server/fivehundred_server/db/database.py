"""The SQL database: connecting to it, keeping its schema current, and its outages."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from asyncpg import InterfaceError, InternalClientError, PostgresError
from sqlalchemy import URL, Row, Select, Table, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from fivehundred_migrations import NewerSchema, latest_revision, upgrade

from ..config import StartupError
from ..process.logs import Outage
from ..protocol.refusals import Unavailable

AnyRow = Row[*tuple[Any, ...]]
AnySelect = Select[*tuple[Any, ...]]

_TIMEOUT_SECONDS = 4
_MOST_QUEUED, _QUEUE_SECONDS = 2000, 20
_DOWN = "The server cannot reach its database just now. Try again."
_BUSY = "The server is very busy just now. Try again."
_FAILURES = (SQLAlchemyError, PostgresError, InterfaceError, InternalClientError, OSError)
_MIGRATION_LOCK = 500_500_500
_MIGRATION_SECONDS = 600


class DatabaseDown(StartupError):
    pass


class Database:
    def __init__(self, url: str | None, data_dir: Path) -> None:
        self._url = (
            _driver_url(url) if url else URL.create("sqlite+aiosqlite", database=str(data_dir / "archive.db"))
        )
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        # asyncpg understands libpq's options, such as sslmode, only in a URL that it reads for itself.
        dsn = {} if self.is_sqlite else {"dsn": self._url.render_as_string(hide_password=False)}
        self._engine = create_async_engine(
            self._url if self.is_sqlite else "postgresql+asyncpg://",
            hide_parameters=True,
            json_serializer=lambda value: msgspec.json.encode(value).decode(),
            json_deserializer=msgspec.json.decode,
            pool_pre_ping=not self.is_sqlite,
            connect_args={"timeout": _TIMEOUT_SECONDS, **dsn},
        )
        if self.is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _make_durable)
        self._outage = Outage(self._url.get_backend_name())
        self._writer = asyncio.Lock()
        self._queued = 0

    @property
    def was_down(self) -> bool:
        return self._outage.down

    @property
    def fingerprint(self) -> str:
        """A hash that identifies this database at this schema, without giving away its password."""
        return sha256(f"{self._url} {latest_revision()}".encode()).hexdigest()

    async def migrate(self) -> None:
        """Bring the schema up to date. Of several processes that start at once, one does it."""
        host = self._url.host or self._url.query.get("host", "localhost")
        place = self._url.database if self.is_sqlite else f"{host}:{self._url.port or 5432}"
        try:
            async with asyncio.timeout(_MIGRATION_SECONDS):
                while not await self._try_upgrade():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except NewerSchema as error:
            raise StartupError(
                f"The database at {place} has a newer schema ({error}) than this version knows. "
                "Upgrade Five Hundred."
            ) from None
        except (*_FAILURES, ValueError) as error:
            cause = getattr(error, "orig", None) or error
            message = f"Cannot use the database at {place}: {' '.join(str(cause).split()) or 'no answer'}"
            # Class 57 is PostgreSQL saying that it is starting or stopping.
            down = isinstance(cause, OSError) or str(getattr(cause, "sqlstate", "")).startswith("57")
            raise (DatabaseDown if down else StartupError)(message) from None

    async def _try_upgrade(self) -> bool:
        """Run the migrations under a lock.

        False if SQLite is busy: it does not wait while another process turns a new file to WAL.
        """
        lock = "BEGIN IMMEDIATE" if self.is_sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        try:
            async with self._engine.begin() as connection:
                await connection.execute(text(lock))
                await connection.run_sync(upgrade)
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that may write. Do not open one inside another."""
        return self._in_turn() if self.is_sqlite else self._begin()

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that only reads, and so waits for no writer."""
        return self._begin()

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[AsyncConnection]:
        """Queue for SQLite's one write lock. Its own waiters poll at ever longer intervals, and so starve."""
        if self._queued >= _MOST_QUEUED:
            raise Unavailable(_BUSY)
        self._queued += 1
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._writer.acquire()
        except TimeoutError:
            raise Unavailable(_BUSY) from None
        finally:
            self._queued -= 1
        try:
            async with self._begin() as connection:
                yield connection
        finally:
            self._writer.release()

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS), self._engine.begin() as connection:
                yield connection
        except _FAILURES as error:
            self._outage.failed(type(getattr(error, "orig", None) or error).__name__)
            raise Unavailable(_DOWN) from None
        self._outage.answered()

    async def ping(self) -> None:
        async with self.reading() as connection:
            await connection.execute(text("SELECT 1"))

    async def close(self) -> None:
        with suppress(*_FAILURES):
            async with asyncio.timeout(0.5):
                await self._engine.dispose()


def upsert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _driver_url(given: str) -> URL:
    advice = (
        "The database URL should look like postgresql://user:password@host:5432/name, "
        "with any @ in the password written as %40."
    )
    try:
        url = make_url(given.strip())
    except (ArgumentError, ValueError):
        raise StartupError(advice) from None
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite+aiosqlite")
    if url.get_backend_name().lower() not in ("postgres", "postgresql"):
        raise StartupError(advice)
    # After a stray @, the rest of a password would pass for the host, and be quoted in an error.
    if given.count("@") > 1 + (url.username or "").count("@") or not 0 <= (url.port or 0) <= 65535:
        raise StartupError(advice)
    return url.set(drivername="postgresql")


def _make_durable(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
