"""PostgreSQL as providers offer it: their URLs, TLS, several hosts and a pooler."""

import asyncio
import os
import signal
import socket
import ssl
import subprocess
from dataclasses import replace

import psycopg
import pytest
from sqlalchemy import text

from fivehundred_server.backup import backups
from fivehundred_server.config import StartupError
from fivehundred_server.db.database import Database, DatabaseDown
from fivehundred_server.db.postgres_url import read_url
from fivehundred_server.protocol.refusals import Unavailable
from tests.server.club import NAMES, PASSWORD, Club
from tests.services import PgBouncer, PostgresServer, free_port


async def answer(url, query="SELECT 1"):
    database = Database(url, None)
    try:
        await database.migrate()
        async with database.transaction() as connection:
            return await connection.scalar(text(query))
    finally:
        await database.close()


async def test_libpqs_options_and_the_spellings_of_other_drivers(postgres):
    name = postgres.create_database().rpartition("/")[2]
    here = f"127.0.0.1:{postgres.port}"
    usual = f"postgresql://postgres@{here}/{name}"
    for url in (
        f"{usual}?connect_timeout=10&keepalives=1&keepalives_idle=30&channel_binding=prefer",
        f"postgres://postgres@127.0.0.1:{free_port()},{here}/{name}?target_session_attrs=read-write",
        f"postgresql:///{name}?host=127.0.0.1&port={postgres.port}&user=postgres",
        f"postgresql://{here}/{name}?user=postgres&application_name=me@there",
        f"postgresql+asyncpg://postgres@{here}/{name}?ssl=prefer",
        f"PostgreSQL+psycopg2://postgres@{here}?database={name}&sslmode=",
        f"postgresql://postgres:a%2Fb%3Fc#d%25e%20f:g@{here}/{name}",
    ):
        assert await answer(url, "SELECT current_database()") == name, url
    settings = "SELECT current_setting('work_mem') || ', ' || current_setting('DateStyle')"
    assert await answer(f"{usual}?options=-c+work_mem%3D5MB&datestyle=ISO,+YMD", settings) == "5MB, ISO, YMD"
    with pytest.raises(StartupError, match='role "me@azure" does not exist'):
        await answer(f"postgresql://me%40azure:sesame@{here}/{name}")


async def test_a_silent_first_host_leaves_time_for_the_second(postgres, monkeypatch):
    monkeypatch.setattr("fivehundred_server.db.database._TIMEOUT_SECONDS", 1.9)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = postgres.create_database().replace("@", f"@127.0.0.1:{silent.getsockname()[1]},")
        assert await answer(f"{url}?connect_timeout=2") == 1


async def test_tls_with_the_systems_authorities_and_channel_binding(monkeypatch):
    with PostgresServer("-c", "fsync=off") as postgres:
        data, url = postgres.directory / "data", postgres.create_database()
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
            "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
        )
        await asyncio.to_thread(subprocess.run, certify.split(), cwd=data, check=True, capture_output=True)
        os.chown(data / "server.key", data.stat().st_uid, -1)
        with psycopg.connect(url) as connection:
            connection.execute("ALTER ROLE postgres PASSWORD 'sesame'")
        postgres.stop()
        (data / "postgresql.auto.conf").write_text("ssl = on\n")
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256\n")
        postgres.start()

        url = url.replace("@", ":sesame@") + "?sslmode=verify-full&sslrootcert=system&channel_binding=require"
        systems = ssl.get_default_verify_paths()
        monkeypatch.setenv("SSL_CERT_FILE", "")  # So that it is put back afterwards.
        del os.environ["SSL_CERT_FILE"]
        with pytest.raises(StartupError, match="certificate verify failed"):
            await answer(url)
        del os.environ["SSL_CERT_FILE"]
        monkeypatch.setattr(
            ssl, "get_default_verify_paths", lambda: systems._replace(cafile=str(data / "server.crt"))
        )
        assert await answer(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") is True


async def test_an_outage_is_told_from_a_refusal(postgres):
    with pytest.raises(DatabaseDown):
        await answer(f"postgresql://postgres@127.0.0.1:{free_port()}/cards")
    with pytest.raises(StartupError) as refused:
        await answer(f"postgresql://postgres@127.0.0.1:{postgres.port}/cards")
    assert not isinstance(refused.value, DatabaseDown)


async def test_a_frozen_session_is_given_up_and_replaced(postgres, monkeypatch):
    database, frozen = Database(postgres.create_database(), None), None
    try:
        with pytest.raises(Unavailable), monkeypatch.context() as patch:
            patch.setattr("fivehundred_server.db.database._TIMEOUT_SECONDS", 0.5)
            async with database.reading() as connection:
                driver = (await connection.get_raw_connection()).driver_connection
                os.kill(frozen := driver.info.backend_pid, signal.SIGSTOP)
                asked = asyncio.get_running_loop().time()
                await connection.execute(text("SELECT 1"))
        assert asyncio.get_running_loop().time() - asked < 5  # psycopg's own wait for a cancellation.
        await database.migrate()
    finally:
        os.kill(frozen, signal.SIGCONT)
        await database.close()


async def test_everything_works_through_a_pooler_in_transaction_mode(embedded, postgres, tmp_path):
    with PgBouncer(postgres) as pooler:
        direct = postgres.create_database()
        url = pooler.before(direct) + "?pgbouncer=true&supa=base-pooler.x&schema=Our%20100%25"
        assert await asyncio.gather(*(answer(url) for _ in range(3))) == [1] * 3
        club = Club(replace(embedded, database_url=url))
        await club.open()
        try:
            players = await asyncio.gather(*map(club.member, NAMES))
            # Well past the five uses after which psycopg would prepare a statement.
            await asyncio.gather(*(club.guest(f"Guest {n}") for n in range(40)))
            table = await club.finished(players, rated=True)
            assert (await club.record(table))[1]["outcome"] == "conceded"
            taken = {"username": "North", "password": PASSWORD}
            assert (await club.api("POST /api/me/account", await club.guest(), **taken))[0] == 409
            assert (await club.api("DELETE /api/me", players[0], password=PASSWORD))[0] == 200
        finally:
            await club.close()
        with backups.new_backup_file(tmp_path / "club.zip") as output:
            await backups.back_up(club.config, output)
        await backups.restore(replace(club.config, database_url=f"{url}2"), tmp_path / "club.zip")
    with psycopg.connect(direct) as operator:
        found = operator.execute("SELECT schemaname FROM pg_tables WHERE tablename = 'games'").fetchall()
        assert sorted(found) == [("Our 100%",), ("Our 100%2",)]
        assert operator.execute('SELECT id FROM "Our 100%2".games').fetchall() == [(table,)]


@pytest.mark.parametrize(
    ("query", "read"),
    [
        ("sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        ("pgbouncer=true&connection_limit=1&pool_timeout=0", {}),
        (
            "options=endpoint%3Dep-1&channelBinding=require",
            {"options": "endpoint=ep-1", "channel_binding": "require"},
        ),
        ("sslMode=verify-ca&ssl=true", {"sslmode": "verify-ca"}),
        ("sslaccept=strict&sslcert=ca.pem", {"sslmode": "verify-full", "sslrootcert": "ca.pem"}),
        ("sslmode=require&sslaccept=strict", {"sslmode": "verify-full", "sslrootcert": "system"}),
        ("sslmode=require&sslaccept=accept_invalid_certs&sslcert=ca.pem", {"sslmode": "require"}),
    ],
)
def test_another_drivers_parameter_is_translated_unless_it_only_tunes_that_driver(query, read, monkeypatch):
    monkeypatch.setenv("HOME", "/nowhere")
    for url in (f"postgres://db?{query}", f"psql 'postgresql://db?{query}'", f"jdbc:postgresql://db?{query}"):
        assert read_url(url).options == {"host": "db"} | read


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslidentity=me.p12", "sslidentity= is another driver's"),
        ("sslaccept=strictly", "should be strict"),
        ("schema=cards&search_path=public", "different schemas"),
        ("sslsesame@db/name", "should look like"),
    ],
)
def test_what_cannot_be_honoured_is_refused(query, cause):
    with pytest.raises(StartupError, match=cause):
        read_url(f"postgres://db?{query}")


async def test_on_supabase_the_public_apis_roles_get_none_of_our_tables(postgres):
    url = postgres.create_database()
    with psycopg.connect(url, autocommit=True) as operator:
        operator.execute("CREATE ROLE supabase_admin; CREATE ROLE anon; CREATE ROLE authenticated")
        operator.execute("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon, authenticated")
        operator.execute("CREATE TABLE theirs ()")
    granted = "SELECT string_agg(DISTINCT table_name, ' ') FROM information_schema.role_table_grants"
    assert await answer(url, f"{granted} WHERE grantee IN ('anon', 'authenticated')") == "theirs"
