"""The servers and the load generator as processes, and what Linux says that they use."""

import asyncio
import json
import os
import re
import secrets
import select
import subprocess
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import create_engine, insert

from fivehundred_server.accounts.tokens import hashed
from fivehundred_server.config import Config
from fivehundred_server.db.schema import tokens, users
from fivehundred_server.protocol.ids import new_id
from fivehundred_server.store.interface import Store
from fivehundred_server.stores import Stores
from tests.processes import ServerProcess
from tests.services import RedisServer, free_port

NODE = Path(__file__).with_name("node")
_PATIENCE_SECONDS = 300

Json = dict[str, Any]
Fill = Callable[[Store], Awaitable[None]]
Reading = tuple[str, dict[str, float]]


@dataclass
class Served:
    kind: str
    urls: list[str]
    pids: list[int]
    archive: Path | None = None
    log: Callable[[], str] = str
    redis_pid: int | None = None
    idle_bytes: int = field(init=False)

    def __post_init__(self) -> None:
        self.idle_bytes = self.resident_bytes

    @property
    def cpu_seconds(self) -> float:
        return sum(map(cpu_seconds, self.pids))

    @property
    def redis_cpu_seconds(self) -> float:
        return cpu_seconds(self.redis_pid) if self.redis_pid else 0

    @property
    def resident_bytes(self) -> int:
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self.pids)
        return sum(1024 * int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) for status in statuses)

    @property
    def thinkers_cpu_seconds(self) -> float:
        return sum(cpu_seconds(int(pid)) for pid in set(re.findall(r'"thinker": (\d+)', self.log())))

    def wait_for(self, event: str) -> None:
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        while event not in self.log():
            assert time.monotonic() < give_up_at, f"The server never logged {event!r}."
            time.sleep(0.2)

    def new_tokens(self, count: int) -> list[str]:
        """Straight into the database, as ten thousand sign-ups would take longer than the measuring."""
        if self.archive is None:
            return []
        made = {new_id(): secrets.token_urlsafe(32) for _ in range(count)}
        guest = {"name": "Player", "likeness": "player", "bot": False, "banned": False, "created_at": 0}
        engine = create_engine(f"sqlite:///{self.archive}")
        with engine.begin() as connection:
            connection.execute(insert(users), [guest | {"id": user} for user in made])
            rows = [{"hash": hashed(token), "user_id": user, "created_at": 0} for user, token in made.items()]
            connection.execute(insert(tokens), rows)
        engine.dispose()
        return list(made.values())


def cpu_seconds(pid: int) -> float:
    """User and system time, with that of children that have ended, such as Redis's rewrites of its log."""
    times = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, times)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def ours(
    *, embedded: bool = False, processes: int = 1, redis_ms: int = 0, fill: Fill | None = None
) -> Iterator[Served]:
    """The archive is SQLite in the server's own process, so that its cost is counted too.

    `redis_ms` puts Redis that far away. `fill` is given the live store, between a first run and a restart.
    """
    with ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive, pids = directory / "archive.db", []
        flags = ["--no-rate-limits", "--data-dir", directory, "--database-url", f"sqlite:///{archive}"]
        if not embedded:
            redis = stack.enter_context(RedisServer(directory / "redis"))
            port = redis.port
            if redis_ms:
                port = free_port()
                _line_from(stack.enter_context(_node("delay.js", *map(str, (port, redis.port, redis_ms)))))
            flags += ["--redis-url", f"redis://127.0.0.1:{port}/0"]
            pids.append(redis.process.pid)
        if fill:
            with ServerProcess(flags) as first:
                first.terminate()
            asyncio.run(_filled(Config(data_dir=directory, redis_url=None if embedded else redis.url), fill))
        servers = [stack.enter_context(ServerProcess(flags)) for _ in range(processes)]
        yield Served(
            "fivehundred",
            [s.url for s in servers],
            [s.process.pid for s in servers] + pids,
            archive,
            lambda: servers[0].log,
            pids[0] if pids else None,
        )
        for server in servers:
            assert '"level": "error"' not in server.log, server.log


async def _filled(config: Config, fill: Fill) -> None:
    store = Stores(config).live
    await store.open(None)
    try:
        await fill(store)
    finally:
        await store.close()


@contextmanager
def peer(kind: str, *, with_redis: bool = False) -> Iterator[Served]:
    with ExitStack() as stack:
        port, redis_url, redis_pids = free_port(), [], []
        if with_redis:
            redis = stack.enter_context(RedisServer(stack.enter_context(tempfile.TemporaryDirectory())))
            redis_url, redis_pids = [redis.url], [redis.process.pid]
        process = stack.enter_context(_node(f"{kind}-server.js", str(port), *redis_url))
        _line_from(process)
        pids = [process.pid, *redis_pids]
        yield Served(kind, [f"http://127.0.0.1:{port}"], pids, redis_pid=pids[1] if with_redis else None)


class Load:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process, self.pid = process, process.pid

    def order(self, order: str, **details: object) -> Json:
        assert self._process.stdin
        print(json.dumps({"order": order, **details}), file=self._process.stdin, flush=True)
        answer: Json = json.loads(_line_from(self._process))
        return answer

    def seat(
        self,
        group: str,
        served: Served,
        count: int,
        opening: str = "8S",
        *,
        deltas: bool = True,
        **settings: object,
    ) -> Json:
        """The first to speak bids `opening`, which at eight makes a game of five hands or so."""
        details = {
            "kind": served.kind,
            "urls": served.urls,
            "tokens": served.new_tokens(4 * count),
            "deltas": deltas,
        }
        # The longest clock, so that tables set a deadline for each move but can wait between rounds.
        settings = {"turn_seconds": 600} | settings
        return self.order("seat", group=group, count=count, opening=opening, settings=settings, **details)

    def measure(self, served: Served, order: str, **details: object) -> dict[str, float]:
        before, redis, own = served.cpu_seconds, served.redis_cpu_seconds, cpu_seconds(self.pid)
        found = self.order(order, **details)
        return {
            "cpu_us": 1e6 * (served.cpu_seconds - before) / found["moves"],
            "of_which_redis_us": 1e6 * (served.redis_cpu_seconds - redis) / found["moves"],
            "generator_us": 1e6 * (cpu_seconds(self.pid) - own) / found["moves"],
            "moves_a_second": found["moves"] / found["seconds"],
            "bytes": found["bytes"] / found["moves"],
            **{name: found[name] for name in ("median_ms", "p99_ms", "games")},
        }


@contextmanager
def load() -> Iterator[Load]:
    with _node("load.js") as process:
        yield Load(process)


def install_node_packages() -> None:
    installed = NODE / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (NODE / "package-lock.json").stat().st_mtime:
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=NODE, check=True)


@contextmanager
def _node(*arguments: str) -> Iterator["subprocess.Popen[str]"]:
    production = os.environ | {"NODE_ENV": "production"}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["node", *arguments], cwd=NODE, env=production, stdin=pipe, stdout=pipe, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _line_from(process: "subprocess.Popen[str]") -> str:
    assert process.stdout
    if not select.select([process.stdout], [], [], _PATIENCE_SECONDS)[0] or not (
        line := process.stdout.readline()
    ):
        raise RuntimeError(f"{process.args!r} stopped answering.")
    return str(line)
