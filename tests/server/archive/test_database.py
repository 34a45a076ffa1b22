"""The schema and its migrations, on both databases."""

import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from fivehundred_server.app import running
from fivehundred_server.config import StartupError
from fivehundred_server.db.database import Database
from fivehundred_server.db.postgres import QuickCancelConnection
from fivehundred_server.db.schema import metadata
from fivehundred_server.protocol.refusals import Unavailable
from tests.server.guests import http

# Says when its imports are done, and then migrates each database that it is told of.
MIGRATOR = """
import asyncio, sys
from fivehundred_server.db.database import Database

async def migrate(url):
    database = Database(url, None)
    await database.migrate()
    await database.close()

print("ready", flush=True)
for url in sys.stdin:
    asyncio.run(migrate(url))
    print("done", flush=True)
"""


@asynccontextmanager
async def connected(url, data_dir=None):
    database = Database(url, data_dir)
    try:
        async with database.transaction() as connection:
            yield connection
    finally:
        await database.close()


def differences(connection):
    context = MigrationContext.configure(connection, opts={"compare_server_default": True})
    found = compare_metadata(context, metadata)
    # Alembic does not compare primary keys.
    for name, table in metadata.tables.items():
        if (
            inspect(connection).get_pk_constraint(name)["constrained_columns"]
            != table.primary_key.columns.keys()
        ):
            found.append(("primary key", name))
    return found


async def test_the_migrations_give_exactly_the_schema(backend, monkeypatch):
    monkeypatch.setattr("fivehundred_server.db.database._TIMEOUT_SECONDS", 60)  # Comparing is slow.
    async with running(backend.config()), connected(backend.database_url, backend.data_dir) as connection:
        assert await connection.run_sync(differences) == []
        await connection.execute(text("ALTER TABLE games ADD COLUMN stray INTEGER"))
        assert await connection.run_sync(differences) != []


async def test_a_schema_newer_than_the_code_is_refused(backend):
    async with running(backend.config()), connected(backend.database_url, backend.data_dir) as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StartupError, match=r"^The database at .* has a newer schema \(9999\).*Upgrade.*$"):
        async with running(backend.config()):
            pass


async def test_processes_that_start_at_once_on_an_empty_database_all_succeed(postgres, tmp_path):
    urls = [postgres.create_database(), *(f"sqlite:///{tmp_path}/{n}.db" for n in range(10))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    racers = [await asyncio.create_subprocess_exec(sys.executable, "-c", MIGRATOR, **pipes) for _ in range(3)]
    try:
        assert [await racer.stdout.readline() for racer in racers] == [b"ready\n"] * 3
        for url in urls:
            for racer in racers:
                racer.stdin.write(f"{url}\n".encode())
            assert [await racer.stdout.readline() for racer in racers] == [b"done\n"] * 3
            async with connected(url) as connection:
                assert await connection.run_sync(differences) == []
    finally:
        for racer in racers:
            racer.stdin.close()
        await asyncio.gather(*(racer.wait() for racer in racers))


async def test_writers_to_sqlite_take_turns_in_order_and_hold_up_no_reader(tmp_path, monkeypatch):
    monkeypatch.setattr("fivehundred_server.db.database._MOST_QUEUED", 30)
    database = Database(None, tmp_path)

    async def write(number):
        async with database.transaction() as connection:
            await connection.execute(text(f"INSERT INTO turns VALUES ({number})"))

    async def written():
        async with database.reading() as connection:
            return list(await connection.scalars(text("SELECT * FROM turns")))

    async with database.transaction() as connection:
        await connection.execute(text("CREATE TABLE turns (number INTEGER)"))
    async with database.transaction() as connection:
        await connection.execute(text("INSERT INTO turns VALUES (0)"))
        writers = asyncio.gather(*map(write, range(1, 31)))
        assert await written() == []
        with pytest.raises(Unavailable, match="busy"):
            await write(31)
    await writers
    assert await written() == list(range(31))
    await database.close()


async def test_both_sqlite_files_ask_macos_to_flush_the_drive(embedded):
    async with running(embedded.config()) as server, connected(None, embedded.data_dir) as connection:
        assert await connection.scalar(text("PRAGMA fullfsync")) == 1
        assert await server.store._column("PRAGMA fullfsync") == [1]


@pytest.mark.parametrize("form", ["postgres://{}?sslmode=disable", " postgresql://{}?sslmode=prefer\n"])
async def test_the_usual_forms_of_url(embedded, postgres, form):
    url = form.format(postgres.create_database().removeprefix("postgresql://"))
    async with running(embedded.config(database_url=url)) as server:
        assert (await http("POST", f"{server.url}/api/guests", json={"name": "Ann"}))[0] == 201
    assert not (embedded.data_dir / "archive.db").exists()


async def test_a_password_in_the_url_or_in_pgpassword(embedded, postgres, monkeypatch):
    url = postgres.create_database()
    name = url.rpartition("/")[2]
    access = postgres.directory / "data/pg_hba.conf"
    access.write_text(f"host all {name} 127.0.0.1/32 scram-sha-256\n{access.read_text()}")
    async with connected(url) as connection:
        await connection.execute(text("SELECT pg_reload_conf()"))
        await connection.execute(text(f"CREATE ROLE {name} LOGIN SUPERUSER PASSWORD 'open @/+% sesame'"))

    async def start(user):
        async with running(embedded.config(database_url=url.replace("postgres@", f"{user}@"))):
            pass

    monkeypatch.setenv("PGPASSWORD", "barley")
    with pytest.raises(StartupError, match="password authentication failed") as caught:
        await start(name)
    assert "barley" not in str(caught.value)
    await start(f"{name}:open%20%40%2F%2B%25%20sesame")
    monkeypatch.setenv("PGPASSWORD", "open @/+% sesame")
    await start(name)


async def test_a_database_that_comes_up_just_after_a_failed_connection_is_used(networked, monkeypatch):
    connect, failures = QuickCancelConnection.connect, [psycopg.OperationalError("starting up")]

    async def at_the_second_try(*args, **options):
        if failures:
            raise failures.pop()
        return await connect(*args, **options)

    monkeypatch.setattr(QuickCancelConnection, "connect", at_the_second_try)
    database = Database(networked.database_url, networked.data_dir)
    await database.migrate()
    await database.ping()
    await database.close()
    assert not failures
