"""The SQL database: connecting to it, keeping its schema current, and its outages."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Any

import msgspec
import psycopg
from sqlalchemy import URL, Executable, Row, Select, Table, event, false, make_url, select, text, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from fivehundred_migrations import NewerSchema, current_revision, latest_revision, upgrade
from fivehundred_words import m

from ..config import StartupError
from ..process.logs import Outage
from ..process.private_files import make_private_database
from ..process.timings import StoreTimer
from ..protocol.refusals import Unavailable
from .postgres import DRIVER, LOCK_SCHEMA, Postgres, QuickCancelConnection, keep_tables_private
from .postgres_url import URL_ADVICE
from .schema import metadata, settings, users

AnyRow = Row[*tuple[Any, ...]]
AnySelect = Select[*tuple[Any, ...]]
# It is given the locked database and its revision, which is None if it has no schema yet.
BeforeMigrating = Callable[[AsyncConnection, str | None], Awaitable[None]]

# The setting that names our tables, so that an older version's restore can tell them from other programs'.
OWN_TABLES = "tables"
FIRST_REVISION = "0001"  # It has no settings.

_TIMEOUT_SECONDS = 4
_MOST_QUEUED, _QUEUE_SECONDS = 2000, 20
_DOWN = m.refusal.no_database()
_BUSY = m.refusal.busy()
_FAILURES = (SQLAlchemyError, psycopg.Error, OSError)
_MIGRATION_SECONDS = 600


class DatabaseDown(StartupError):
    pass


class Database:
    def __init__(self, url: str | None, data_dir: Path) -> None:
        self._where = where = locate(url, data_dir)
        self.is_sqlite = isinstance(where, Path)
        if isinstance(where, Path):
            driver = URL.create("sqlite+aiosqlite", database=str(where))
            connect_args: dict[str, Any] = {"timeout": _TIMEOUT_SECONDS}
            self._connect_seconds = _TIMEOUT_SECONDS
        else:
            driver = make_url(DRIVER)
            connect_args = where.connect_args | {"async_creator_fn": QuickCancelConnection.connect}
            self._connect_seconds = max(where.connect_seconds, _TIMEOUT_SECONDS)
        self._engine = create_async_engine(
            driver,
            hide_parameters=True,
            json_serializer=lambda value: msgspec.json.encode(value).decode(),
            json_deserializer=msgspec.json.decode,
            pool_pre_ping=not self.is_sqlite,
            connect_args=connect_args,
            # Or psycopg forgets how many rows an INSERT made.
            execution_options={"preserve_rowcount": True},
        )
        if isinstance(where, Path):
            event.listen(self._engine.sync_engine, "connect", _make_durable)
        else:
            where.keep_to_schema(self._engine.sync_engine)
            event.listen(self._engine.sync_engine, "handle_error", _disconnect_if_read_only)
        self._outage = Outage(driver.get_backend_name())
        self._timer = StoreTimer("archive", driver.get_backend_name())
        self._writer = asyncio.Lock()
        self._queued = 0

    @property
    def was_down(self) -> bool:
        return self._outage.down

    @property
    def fingerprint(self) -> str:
        """A hash that identifies this database at this schema, without giving away its password."""
        identity = self._where if isinstance(self._where, Path) else self._where.identity
        return sha256(f"{identity} {latest_revision()}".encode()).hexdigest()

    async def migrate(self, before: BeforeMigrating | None = None, *, retry: bool = True) -> None:
        """Bring the schema up to date. Of several processes that start at once, one does it."""
        where = self._where
        place = where if isinstance(where, Path) else where.place
        try:
            if isinstance(where, Path):
                make_private_database(where)
            else:
                # A pooler takes the connection while its server is down, and then keeps a query waiting.
                async with self._timed() as connection:
                    await connection.execute(text("SELECT 1"))
            retry = False
            async with asyncio.timeout(_MIGRATION_SECONDS):
                while not await self._try_upgrade(before):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except NewerSchema as error:
            raise StartupError(
                f"The database at {place} has a newer schema ({error}) than this version knows. "
                "Upgrade Five Hundred."
            ) from None
        except (*_FAILURES, ValueError) as error:
            cause = getattr(error, "orig", None) or error
            message = f"Cannot use the database at {place}: {' '.join(str(cause).split()) or 'no answer'}"
            down = isinstance(where, Postgres) and await asyncio.to_thread(where.is_down, cause)
            if down or not retry:
                raise (DatabaseDown if down else StartupError)(message) from None
            await self.migrate(before, retry=False)  # It may have come up just after turning us away.

    async def _try_upgrade(self, before: BeforeMigrating | None) -> bool:
        """Run the migrations under a lock.

        False if SQLite is busy: it does not wait while another process turns a new file to WAL.
        """
        lock = "BEGIN IMMEDIATE" if self.is_sqlite else LOCK_SCHEMA
        try:
            async with self._engine.begin() as connection:
                await connection.execute(text(lock))
                if isinstance(self._where, Postgres):
                    await connection.run_sync(self._where.make_schema)
                revision = await connection.run_sync(current_revision)
                if before:
                    await before(connection, revision)
                if revision != latest_revision():
                    await connection.run_sync(upgrade)
                    await write_setting(connection, OWN_TABLES, " ".join(metadata.tables))
                if not self.is_sqlite:
                    await connection.run_sync(keep_tables_private)
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that may write. Do not open one inside another."""
        return self._begin_as_writer() if self.is_sqlite else self._begin()

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that only reads, and so waits for no writer."""
        return self._begin()

    async def rows(self, query: AnySelect) -> list[AnyRow]:
        async with self.reading() as connection:
            return list(await connection.execute(query))

    async def first(self, query: AnySelect) -> AnyRow | None:
        return next(iter(await self.rows(query)), None)

    async def write(self, statement: Executable) -> None:
        """One statement, in a transaction of its own."""
        async with self.transaction() as connection:
            await connection.execute(statement)

    @asynccontextmanager
    async def _begin_as_writer(self) -> AsyncIterator[AsyncConnection]:
        """Queue for SQLite's one write lock. Its own waiters poll at ever longer intervals, and so starve."""
        if self._queued >= _MOST_QUEUED:
            raise Unavailable(_BUSY)
        self._queued += 1
        began = monotonic()
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._writer.acquire()
        except TimeoutError:
            self._timer.ended(began)
            raise Unavailable(_BUSY) from None
        finally:
            self._queued -= 1
        try:
            async with self._begin(began) as connection:
                yield connection
        finally:
            self._writer.release()

    @asynccontextmanager
    async def _begin(self, queued_at: float | None = None) -> AsyncIterator[AsyncConnection]:
        began = queued_at or monotonic()
        try:
            async with self._timed() as connection:
                yield connection
        except _FAILURES as error:
            self._outage.failed(type(getattr(error, "orig", None) or error).__name__)
            raise Unavailable(_DOWN) from None
        finally:
            self._timer.ended(began)
        self._outage.answered()

    @asynccontextmanager
    async def _timed(self) -> AsyncIterator[AsyncConnection]:
        """Connecting has a time of its own, or a silent first host would leave none for the second."""
        async with asyncio.timeout(self._connect_seconds) as limit, self._engine.begin() as connection:
            limit.reschedule(asyncio.get_running_loop().time() + _TIMEOUT_SECONDS)
            yield connection

    async def is_current(self) -> bool:
        """Whether its schema is this version's."""
        async with self.reading() as connection:
            with suppress(NewerSchema):
                return await connection.run_sync(current_revision) == latest_revision()
        return False

    async def ping(self) -> None:
        """Raise `Unavailable` unless a write would be taken. A read-only database refuses even this one."""
        await self.write(update(settings).where(false()).values(value=""))

    async def close(self) -> None:
        with suppress(*_FAILURES):
            async with asyncio.timeout(0.5):
                await self._engine.dispose()


def upsert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


async def read_setting(connection: AsyncConnection, name: str) -> str | None:
    value: str | None = await connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return value


async def write_setting(connection: AsyncConnection, name: str, value: str) -> None:
    row = upsert(connection, settings).values(name=name, value=value)
    await connection.execute(row.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


async def lock_setting(connection: AsyncConnection, name: str, default: str) -> str:
    """A setting, which is made if it is missing. No other transaction can change it until this one ends."""
    row = upsert(connection, settings).values(name=name, value=default)
    await connection.execute(row.on_conflict_do_update(index_elements=["name"], set_={"name": name}))
    return await read_setting(connection, name) or default


async def next_number(connection: AsyncConnection, name: str) -> int:
    """Count up a setting, which stays locked. Unlike a sequence, it is in every backup."""
    number = int(await lock_setting(connection, name, "0")) + 1
    await write_setting(connection, name, str(number))
    return number


async def lock_user(connection: AsyncConnection, user: str) -> bool:
    """Lock a user's row, by a write since SQLite has no FOR UPDATE. False if there is no such user."""
    locked = await connection.execute(update(users).where(users.c.id == user).values(bot=users.c.bot))
    return bool(locked.rowcount)


def locate(url: str | None, data_dir: Path) -> Path | Postgres:
    """The SQLite file, or the PostgreSQL database, that the operator means."""
    if not url:
        return data_dir / "archive.db"
    if not url.strip().startswith("sqlite"):
        return Postgres(url.strip())
    with suppress(ArgumentError, ValueError):
        if (path := make_url(url.strip()).database) and path != ":memory:":
            return Path(path)
    raise StartupError(URL_ADVICE)


def _disconnect_if_read_only(context: ExceptionContext) -> None:
    """After a failover, the pool's connections may all be to a standby. New ones can find the primary."""
    if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True


def _make_durable(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    # On macOS a plain fsync leaves the data in the drive's cache.
    for pragma in ("fullfsync = ON", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
