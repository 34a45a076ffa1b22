"""The servers and stores of one run."""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.processes import FIVEHUNDRED, ServerProcess
from tests.services import PostgresServer, RedisServer

from .relay import RelayProcess

PROCESSES = 3


@dataclass
class Stores:
    redis: RedisServer
    relay: RelayProcess
    postgres: PostgresServer


@dataclass
class Cluster:
    servers: list[ServerProcess]
    database_url: str
    stores: Stores | None  # None for the embedded server.


@asynccontextmanager
async def cluster(embedded: bool, sabotage: str | None) -> AsyncIterator[Cluster]:
    async with AsyncExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        flags, stores = ["--no-rate-limits", "--think", "0", "--data-dir", str(directory)], None
        database_url = f"sqlite:///{directory / 'archive.db'}"
        if not embedded:
            redis = stack.enter_context(RedisServer(directory / "redis"))
            stores = Stores(redis, RelayProcess(redis.port), stack.enter_context(PostgresServer()))
            database_url = stores.postgres.create_database()
            flags += ["--redis-url", stores.relay.url, "--database-url", database_url]
            stack.callback(stores.relay.close)
        command = (sys.executable, "-m", "bench.faults.sabotage", sabotage) if sabotage else FIVEHUNDRED
        root = Path(__file__).parents[2]
        servers = [
            ServerProcess(flags, command=command, cwd=root) for _ in range(1 if embedded else PROCESSES)
        ]
        for server in servers:
            stack.callback(server.kill)
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))
        yield Cluster(servers, database_url, stores)
