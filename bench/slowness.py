"""python -m bench.slowness: what the metrics and the log say of a slow Redis, a slow database and a stall.

The server has two workers. Its stores are real, behind relays that can hold their answers back.
"""

import argparse
import asyncio
import json
import os
import re
import signal
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from fivehundred_client import Client, create_guest
from fivehundred_client.web import download
from tests.processes import ServerProcess
from tests.services import HOST, PostgresServer, RedisServer

_DELAY_SECONDS, _STALL_SECONDS, _ROUNDS = 0.1, 1, 4
_TOKEN = "sesame"
# Each worker imports this as it starts.
_STALLS = f"""
import signal, time

def block(*_):
    time.sleep({_STALL_SECONDS})

def compute(*_):
    end = time.monotonic() + {_STALL_SECONDS}
    while time.monotonic() < end:
        pass

signal.signal(signal.SIGUSR1, block)
signal.signal(signal.SIGUSR2, compute)
"""
_MEANS = {
    "Redis": ("store_seconds", "redis", "live"),
    "PostgreSQL": ("store_seconds", "postgresql", "archive"),
    "lag": ("loop_lag_seconds",),
}


class _Relay:
    def __init__(self, port: int) -> None:
        self._port, self.delay = port, 0.0

    async def before(self, url: str) -> str:
        self._server = await asyncio.start_server(self._accept, HOST, 0)
        return url.replace(f":{self._port}/", f":{self._server.sockets[0].getsockname()[1]}/")

    async def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def copy(source: asyncio.StreamReader, target: asyncio.StreamWriter, is_answer: bool) -> None:
            with suppress(OSError):
                while data := await source.read(65536):
                    await asyncio.sleep(self.delay if is_answer else 0)
                    target.write(data)
            target.close()

        answers, requests = await asyncio.open_connection(HOST, self._port)
        await asyncio.gather(copy(reader, requests, False), copy(answers, writer, True))


async def _scrape(url: str) -> dict[tuple[str, ...], float]:
    await asyncio.sleep(0.6)  # The other worker records its own a little later.
    families = text_string_to_metric_families((await download(url, "/metrics", token=_TOKEN)).decode())
    samples = (sample for family in families for sample in family.samples)
    return {(each.name.removeprefix("fivehundred_"), *each.labels.values()): each.value for each in samples}


async def _report(title: str, server: ServerProcess, work: Callable[[], Awaitable[None]]) -> None:
    before, seen = await _scrape(server.url), len(server.log)
    await work()
    rise = {key: value - before.get(key, 0) for key, value in (await _scrape(server.url)).items()}
    means = [
        f"{what} {1000 * rise[f'{name}_sum', *labels] / max(rise[f'{name}_count', *labels], 1):.0f} ms"
        for what, (name, *labels) in _MEANS.items()
    ]
    print(f"{title}: mean {', '.join(means)}")
    for line in map(json.loads, server.log[seen:].splitlines()):
        print("   ", *(line[key] for key in ("event", "cause", "command", "seconds", "where") if key in line))


async def _show(server: ServerProcess, redis: _Relay, database: _Relay) -> None:
    workers = [int(pid) for pid in re.findall(r'"worker ready", "pid": (\d+)', server.log)]
    async with Client(server.url, (await create_guest(server.url, "Ada"))["token"]) as client:

        async def play(slow: _Relay | None = None) -> None:
            for relay in (redis, database):
                relay.delay = _DELAY_SECONDS if relay is slow else 0
            for _ in range(_ROUNDS):
                await client.send("table.create")
                await client.get("/api/leaderboard")
            redis.delay = database.delay = 0

        async def stall(number: int) -> None:
            for pid in workers:
                os.kill(pid, number)
            await asyncio.sleep(_STALL_SECONDS)
            for pid in workers:
                os.kill(pid, signal.SIGCONT)
            await play()

        await _report("Healthy", server, play)
        await _report("A slow Redis", server, partial(play, redis))
        await _report("A slow database", server, partial(play, database))
        await _report("A blocked loop", server, partial(stall, signal.SIGUSR1))
        await _report("A busy loop", server, partial(stall, signal.SIGUSR2))
        await _report("A paused process", server, partial(stall, signal.SIGSTOP))


async def _run(directory: Path) -> None:
    with RedisServer(directory / "redis") as redis, PostgresServer() as postgres:
        to_redis, to_database = _Relay(redis.port), _Relay(postgres.port)
        flags = [
            "--workers",
            2,
            "--metrics-token",
            _TOKEN,
            "--data-dir",
            directory / "data",
            "--no-rate-limits",
        ]
        flags += ["--redis-url", await to_redis.before(redis.url)]
        flags += ["--database-url", await to_database.before(postgres.create_database())]
        server, deadline = ServerProcess(flags, env={"PYTHONPATH": str(directory)}), time.monotonic() + 60
        try:
            await asyncio.to_thread(server.start)
            while "serve --share" not in server.log:
                if time.monotonic() > deadline:
                    sys.exit(server.log)
                await asyncio.sleep(0.1)
            await _show(server, to_redis, to_database)
        finally:
            server.kill()
            await asyncio.sleep(0.1)  # For the relays to see that it has gone.


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "sitecustomize.py").write_text(_STALLS)
        asyncio.run(_run(Path(name)))


if __name__ == "__main__":
    main()
