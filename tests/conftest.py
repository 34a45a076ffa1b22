"""Real servers for every test that needs one."""

import asyncio
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest
import redis
from argon2 import PasswordHasher, profiles

from fivehundred_cli.words.language import use_language
from fivehundred_server.accounts import passwords
from fivehundred_server.app import running
from fivehundred_server.config import Config
from fivehundred_server.db.database import Database
from fivehundred_server.workers import priority
from tests.pebble import Pebble
from tests.services import PostgresServer, RedisServer

pytest_plugins = ["tests.scheduling"]
# As the command does, or each worker's idle threads spin on the others' cores. It must precede NumPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Whatever the language of this computer.
os.environ["LANGUAGE"] = "en"
# And whatever its time zone, which a new server takes.
os.environ["TZ"] = "UTC"
time.tzset()
# Or every server that a test starts would load Numba.
os.environ["FIVEHUNDRED_NO_COMPILE_AHEAD"] = "1"


@dataclass(frozen=True)
class Backend:
    """Its servers start no thinkers, unless a test gives `think`."""

    data_dir: Path
    redis_url: str | None = None
    database_url: str | None = None

    def config(self, **choices):
        # With no page, so that these tests are the same whether or not it has been built.
        usual = {"port": 0, "rate_limits": False, "think": 0, "page_dir": self.data_dir / "no-page"}
        return Config(**vars(self) | usual | choices)

    @property
    def flags(self):
        given = [(f"--{name.replace('_', '-')}", str(value)) for name, value in vars(self).items() if value]
        return ["--no-rate-limits", "--think", "0", *(word for pair in given for word in pair)]


@pytest.fixture(autouse=True)
def thinkers_get_a_fair_share(monkeypatch):
    """At their real priority, the tests that run beside them would starve them."""
    monkeypatch.setattr(priority, "lower", lambda pid, idle: None)
    monkeypatch.setattr(priority, "make_idle", lambda pid: None)


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    """Still argon2. Servers in processes of their own keep its real cost."""
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture(autouse=True)
def terminal_starts_in_english():
    use_language("en")


@pytest.fixture(scope="session", autouse=True)
def away_from_the_developers_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIVEHUNDRED_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("PORT", "FIVEHUNDRED_DOMAIN"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer("-c", "fsync=off") as server:
        yield server


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_pebble(tmp_path_factory):
    with Pebble(tmp_path_factory.mktemp("pebble")) as server:
        yield server


@pytest.fixture
def pebble(shared_pebble, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(shared_pebble.signers))
    return shared_pebble


def migrated(url, directory):
    async def migrate():
        database = Database(url, directory)
        await database.migrate()
        await database.close()

    with ThreadPoolExecutor() as pool:  # Or it would unset the event loop of the test that asked.
        pool.submit(asyncio.run, migrate()).result()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    migrated(None, directory := tmp_path_factory.mktemp("migrated"))
    return directory


@pytest.fixture(scope="session")
def migrated_database(postgres, tmp_path_factory):
    migrated(url := postgres.create_database(), tmp_path_factory.getbasetemp())
    return url


@pytest.fixture
def embedded(tmp_path, request):
    # Migrating is half the cost of most tests, so one that is given a running server has a copy.
    if {"club", "either_club", "server"}.intersection(request.fixturenames):
        shutil.copytree(request.getfixturevalue("migrated_file"), tmp_path / "data")
    return Backend(tmp_path / "data")


@pytest.fixture
def networked(tmp_path, shared_redis, postgres, request):
    with redis.Redis.from_url(shared_redis.url) as client:
        client.flushall()
    like = [request.getfixturevalue("migrated_database")] if "either_club" in request.fixturenames else []
    return Backend(tmp_path / "data", shared_redis.url, postgres.create_database(*like))


@pytest.fixture(params=["embedded", "networked"])
def backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def server(embedded):
    async with running(embedded.config()) as started:
        yield started
