"""Copying the archive out of PostgreSQL, and back in. It needs no pg_dump, whose version must match."""

import asyncio
import re
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from alembic.migration import MigrationContext
from psycopg.types.string import TextLoader
from sqlalchemy import URL, Connection, MetaData, NullPool, Table, create_engine, event, inspect, select, text

from fivehundred_migrations import is_known, upgrade

from ..db.database import OWN_TABLES
from ..db.postgres import DRIVER, LOCK_SCHEMA, Postgres, keep_tables_private
from ..db.schema import settings
from .errors import BackupError
from .package import revision_of

_VERSIONS = "alembic_version"
# Every revision has these, and another program's database would not.
_SIGNATURE = {_VERSIONS, "users", "tokens", "games", "results"}


class InPostgres:
    """A restore is one transaction, which `swap` commits."""

    def __init__(self, where: Postgres) -> None:
        self.other_tables: list[str] = []
        self._where, self._stack = where, ExitStack()
        self._engine = create_engine(DRIVER, connect_args=where.connect_args, poolclass=NullPool)
        where.keep_to_schema(self._engine)

    async def has_data(self) -> bool:
        with self._engine.connect() as connection:
            return bool(self._ours(connection))

    async def save(self, copy: Path) -> None:
        await asyncio.to_thread(self._save, copy)

    def _save(self, copy: Path) -> None:
        with self._engine.connect() as source:
            source.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
            if not (ours := self._ours(source)):
                raise BackupError(f"No server has used the database at {self._where.place}.")
            self.other_tables = sorted(set(inspect(source).get_table_names()) - ours)
            revision = _revision_of(source)
            sqlite = create_engine(URL.create("sqlite", database=str(copy)), poolclass=NullPool)
            with sqlite.begin() as target:
                tables = _created(target, revision) if is_known(revision) else _mirrored(source, target, ours)
                for table in tables:
                    name, columns = _quoted_names(table)
                    with _driver(source).cursor("backup") as rows:
                        rows.adapters.register_loader("json", TextLoader)
                        rows.execute(f"SELECT {columns} FROM {name}")
                        marks = ", ".join("?" * len(table.columns))
                        _driver(target).executemany(f"INSERT INTO {name} ({columns}) VALUES ({marks})", rows)

    async def stage(self, copy: Path) -> None:
        self._target = target = self._stack.enter_context(self._engine.connect())
        target.execute(text("SET LOCAL lock_timeout = '20s'"))
        target.execute(text(LOCK_SCHEMA))  # A server that starts now waits for the end.
        self._where.make_schema(target)
        if ours := self._ours(target):
            # With no CASCADE, so that anything of the operator's that rests on them stops the restore.
            names = map(target.dialect.identifier_preparer.quote_identifier, ours)
            _driver(target).execute(f"DROP TABLE {', '.join(names)}")
        with closing(sqlite3.connect(copy)) as source:
            for table in _created(target, revision_of(copy)):
                name, columns = _quoted_names(table)
                with _driver(target).cursor().copy(f"COPY {name} ({columns}) FROM STDIN") as rows:
                    for row in source.execute(f"SELECT {columns} FROM {name}"):
                        rows.write_row(row)
                _driver(target).execute(f"ANALYZE {name}")
        keep_tables_private(target)

    async def swap(self) -> None:
        self._target.commit()

    async def close(self) -> None:
        self._stack.close()

    def _ours(self, connection: Connection) -> set[str]:
        """The tables that Five Hundred made. Another program's may have a name that we took later."""
        present = set(inspect(connection).get_table_names())
        if not present >= _SIGNATURE:
            return set()
        if is_known(revision := _revision_of(connection)):
            with create_engine("sqlite://", poolclass=NullPool).connect() as scratch:
                return present & {_VERSIONS, *(table.name for table in _created(scratch, revision))}
        listed = select(settings.c.value).where(settings.c.name == OWN_TABLES)
        if settings.name not in present or not (names := connection.scalar(listed)):
            raise BackupError(f"The database at {self._where} is another program's.")
        return present & {_VERSIONS, *names.split()}


def _revision_of(connection: Connection) -> str:
    """Unlike `current_revision`, it accepts a newer version's, which a restore may replace."""
    return str(MigrationContext.configure(connection).get_current_revision())


def _created(connection: Connection, revision: str) -> list[Table]:
    """Make a revision's tables, and give them in an order in which they can be filled."""
    before, made = set(inspect(connection).get_table_names()), MetaData()
    upgrade(connection, revision)
    made.reflect(connection, only=lambda name, _: name not in before and name != _VERSIONS)
    return made.sorted_tables


def _mirrored(source: Connection, target: Connection, names: set[str]) -> list[Table]:
    """As `_created`, for a newer version's tables, of which this one has no migrations."""
    found = MetaData()

    @event.listens_for(found, "column_reflect")
    def in_plain_sql(_: object, __: object, column: dict[str, Any]) -> None:
        column["type"] = column["type"].as_generic()
        column["default"] = column["default"] and re.sub(r"::[\w ]+", "", column["default"])

    found.reflect(source, only=list(names))
    found.create_all(target)
    return found.sorted_tables


def _quoted_names(table: Table) -> tuple[str, str]:
    return f'"{table.name}"', ", ".join(f'"{column.name}"' for column in table.columns)


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
