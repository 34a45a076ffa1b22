"""A real Redis primary and its replica, with a Sentinel if wanted, for the tests and the fault run."""

import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import redis

from tests.services import HOST, PATIENCE_SECONDS, RedisServer, _end, _launch, free_port

NAME = "cards"
SENTINEL_PASSWORD = "look out"
DOWN_AFTER_MS = 1000


def command(server: RedisServer, *words: str | int) -> Any:
    with redis.Redis(HOST, server.port) as client:
        return client.execute_command(*words)  # type: ignore[no-untyped-call]


class ReplicatedRedis:
    def __init__(self, directory: Path) -> None:
        self._directory, self._stack = directory, ExitStack()
        self.primary, self.replica = (
            RedisServer(directory / name, "--repl-diskless-sync-delay", "0") for name in ("first", "second")
        )
        self.sentinel_port = free_port()
        password = SENTINEL_PASSWORD.replace(" ", "%20")
        self.url = f"redis+sentinel://{HOST}:{self.sentinel_port}/{NAME}/0?sentinel_password={password}"

    def replicate(self) -> None:
        """Start the replica if it is down, and wait until it has all that the primary has."""
        self.replica.start()
        command(self.replica, "REPLICAOF", HOST, self.primary.port)
        # Redis holds back the stream until the replica first acknowledges, which WAIT shows.
        with redis.Redis(HOST, self.primary.port) as client:
            client.set("replicated", "", px=1)
            _until(lambda: client.wait(1, 100))

    def start_sentinel(self) -> None:
        settings = self._directory / "sentinel.conf"
        settings.write_text(
            f'bind {HOST}\nport {self.sentinel_port}\nrequirepass "{SENTINEL_PASSWORD}"\n'
            f"sentinel monitor {NAME} {HOST} {self.primary.port} 1\n"
            f"sentinel down-after-milliseconds {NAME} {DOWN_AFTER_MS}\n"
            f"sentinel failover-timeout {NAME} {3 * DOWN_AFTER_MS}\n"
        )
        program = ["redis-server", str(settings), "--sentinel"]
        self.sentinel = _launch(program, self._directory / "sentinel.log", self._can_fail_over)
        self._stack.callback(_end, self.sentinel, signal.SIGKILL)

    def until_ready_to_fail_over(self) -> None:
        _until(self._can_fail_over)

    def _can_fail_over(self) -> bool:
        try:
            with self._sentinel() as client:
                replicas = client.sentinel_slaves(NAME)
        except redis.ConnectionError:
            return False
        return any(each["flags"] == "slave" and each["master-link-status"] == "ok" for each in replicas)

    def fail_over(self, *, kill: bool) -> None:
        """Kill the primary, or else have the Sentinel replace it while it lives. Wait for the new one."""
        with self._sentinel() as client:
            self.primary.kill() if kill else client.sentinel_failover(NAME)
            _until(lambda: client.sentinel_master(NAME)["port"] == self.replica.port)
        self.primary, self.replica = self.replica, self.primary

    def _sentinel(self) -> Any:
        return redis.Redis.from_url(
            f"redis://{HOST}:{self.sentinel_port}", password=SENTINEL_PASSWORD, protocol=2
        )

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            for server in (self.primary, self.replica):
                stack.callback(server.kill)
                server.start()
            self.replicate()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()


def _until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("Redis did not get there")
        time.sleep(0.02)
