"""Copying the archive out of PostgreSQL, and back in. It needs no pg_dump, whose version must match."""

import asyncio
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from alembic.migration import MigrationContext
from psycopg.types.string import TextLoader
from sqlalchemy import URL, Connection, MetaData, NullPool, Table, create_engine, inspect, text

from fivehundred_migrations import is_known, upgrade

from ..db import schema
from ..db.postgres import DRIVER, LOCK_SCHEMA, Postgres
from .errors import BackupError
from .package import NEWER, revision_of

_VERSIONS = "alembic_version"
# Every revision has these, and another program's database would not.
_SIGNATURE = {_VERSIONS, "users", "tokens", "games", "results"}


class InPostgres:
    """A restore is one transaction, which `swap` commits."""

    def __init__(self, where: Postgres) -> None:
        self.other_tables: list[str] = []
        self._where, self._stack = where, ExitStack()
        self._engine = create_engine(DRIVER, connect_args=where.connect_args, poolclass=NullPool)

    async def save(self, copy: Path) -> None:
        await asyncio.to_thread(self._save, copy)

    def _save(self, copy: Path) -> None:
        with self._engine.connect() as source:
            source.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
            present = set(inspect(source).get_table_names())
            if not present >= _SIGNATURE:
                raise BackupError(f"No server has used the database at {self._where.place}.")
            if not is_known(revision := _revision_of(source)):
                raise BackupError(NEWER)
            with create_engine(
                URL.create("sqlite", database=str(copy)), poolclass=NullPool
            ).begin() as target:
                for table in _made(target, revision):
                    present.discard(table.name)
                    name, columns = _spelt(table)
                    with _driver(source).cursor("backup") as rows:
                        rows.adapters.register_loader("json", TextLoader)
                        rows.execute(f"SELECT {columns} FROM {name}")
                        marks = ", ".join("?" * len(table.columns))
                        _driver(target).executemany(f"INSERT INTO {name} ({columns}) VALUES ({marks})", rows)
        self.other_tables = sorted(present - {_VERSIONS})

    async def stage(self, copy: Path) -> None:
        self._target = target = self._stack.enter_context(self._engine.connect())
        target.execute(text("SET LOCAL lock_timeout = '20s'"))
        target.execute(text(LOCK_SCHEMA))  # A server that starts now waits for the end.
        if ours := self._ours(target):
            # With no CASCADE, so that anything of the operator's that rests on them stops the restore.
            names = map(target.dialect.identifier_preparer.quote_identifier, ours)
            _driver(target).execute(f"DROP TABLE {', '.join(names)}")
        with closing(sqlite3.connect(copy)) as source:
            for table in _made(target, revision_of(copy)):
                name, columns = _spelt(table)
                with _driver(target).cursor().copy(f"COPY {name} ({columns}) FROM STDIN") as rows:
                    for row in source.execute(f"SELECT {columns} FROM {name}"):
                        rows.write_row(row)
                _driver(target).execute(f"ANALYZE {name}")

    async def swap(self) -> None:
        self._target.commit()

    async def close(self) -> None:
        self._stack.close()

    def _ours(self, target: Connection) -> set[str]:
        present = set(inspect(target).get_table_names())
        if not present >= _SIGNATURE:
            return set()
        if is_known(_revision_of(target)):
            return present & {_VERSIONS, *schema.metadata.tables}
        # A newer version's tables are those that have come since the backup.
        return present.difference(self.other_tables)


def _revision_of(connection: Connection) -> str:
    return str(MigrationContext.configure(connection).get_current_revision())


def _made(connection: Connection, revision: str) -> list[Table]:
    """Make a revision's tables, and give them in an order in which they can be filled."""
    before, made = set(inspect(connection).get_table_names()), MetaData()
    upgrade(connection, revision)
    made.reflect(connection, only=lambda name, _: name not in before and name != _VERSIONS)
    return made.sorted_tables


def _spelt(table: Table) -> tuple[str, str]:
    return f'"{table.name}"', ", ".join(f'"{column.name}"' for column in table.columns)


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
