"""Real servers for every test that needs one."""

from dataclasses import dataclass
from pathlib import Path

import pytest
import redis

from fivehundred_server.config import Config
from fivehundred_server.server import running
from tests.services import PostgresServer, RedisServer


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


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def embedded(tmp_path):
    return Backend(tmp_path / "data")


@pytest.fixture
def networked(tmp_path, shared_redis, postgres):
    with redis.Redis.from_url(shared_redis.url) as client:
        client.flushall()
    return Backend(tmp_path / "data", shared_redis.url, postgres.create_database())


@pytest.fixture(params=["embedded", "networked"])
def backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def server(embedded):
    async with running(embedded.config()) as started:
        yield started
