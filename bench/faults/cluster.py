"""The servers and stores of one run."""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.processes import FIVEHUNDRED, ServerProcess
from tests.replicated_redis import ReplicatedRedis
from tests.services import PostgresServer, RedisServer

from .relay import RelayProcess

PROCESSES, REPLICAS = 3, 2


@dataclass
class Stores:
    redis: RedisServer | ReplicatedRedis
    relay: RelayProcess | None  # None with a Sentinel, which gives out Redis's own address.
    postgres: PostgresServer

    @property
    def primary(self) -> RedisServer:
        return self.redis.primary if isinstance(self.redis, ReplicatedRedis) else self.redis


@dataclass
class Cluster:
    servers: list[ServerProcess]
    database_url: str
    stores: Stores | None  # None for the embedded server.


@asynccontextmanager
async def cluster(embedded: bool, failover: bool, sabotage: str | None) -> AsyncIterator[Cluster]:
    async with AsyncExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        flags, stores = ["--no-rate-limits", "--think", "0", "--data-dir", str(directory)], None
        database_url = f"sqlite:///{directory / 'archive.db'}"
        if not embedded:
            postgres = stack.enter_context(PostgresServer())
            if failover:
                pair = stack.enter_context(ReplicatedRedis(directory, REPLICAS))
                pair.start_sentinel()
                stores, redis_url = Stores(pair, None, postgres), pair.url
            else:
                redis = stack.enter_context(RedisServer(directory / "redis"))
                relay = RelayProcess(redis.port)
                stack.callback(relay.close)
                stores, redis_url = Stores(redis, relay, postgres), relay.url
            database_url = postgres.create_database()
            flags += ["--redis-url", redis_url, "--database-url", database_url]
        command = (sys.executable, "-m", "bench.faults.sabotage", sabotage) if sabotage else FIVEHUNDRED
        root = Path(__file__).parents[2]
        servers = [
            ServerProcess(flags, command=command, cwd=root) for _ in range(1 if embedded else PROCESSES)
        ]
        for server in servers:
            stack.callback(server.kill)
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))
        yield Cluster(servers, database_url, stores)
