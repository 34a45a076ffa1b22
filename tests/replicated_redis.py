"""A real Redis primary and its replicas, with a Sentinel if wanted, for the tests and the fault run."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

import redis

from tests.services import HOST, PATIENCE_SECONDS, RedisServer, end, free_port, launch

NAME = "cards"
SENTINEL_PASSWORD = "look out"
DOWN_AFTER_MS = 1000


def command(server: RedisServer, *words: str | int) -> Any:
    with redis.Redis(HOST, server.port) as client:
        return client.execute_command(*words)  # type: ignore[no-untyped-call]


@contextmanager
def lagging(*replicas: RedisServer) -> Iterator[None]:
    """They stay connected and apply nothing. What they were sent is lost if the primary dies meanwhile."""
    for replica in replicas:
        command(replica, "CLIENT", "PAUSE", PATIENCE_SECONDS * 1000, "WRITE")
    try:
        yield
    finally:
        for replica in replicas:
            command(replica, "CLIENT", "UNPAUSE")


class ReplicatedRedis:
    def __init__(self, directory: Path, replicas: int = 1) -> None:
        self._directory, self._stack = directory, ExitStack()
        self.primary, *self.replicas = (
            RedisServer(directory / f"redis-{n}", "--repl-diskless-sync-delay", "0")
            for n in range(1 + replicas)
        )
        self.sentinel_port = free_port()
        password = SENTINEL_PASSWORD.replace(" ", "%20")
        self.url = f"redis+sentinel://{HOST}:{self.sentinel_port}/{NAME}/0?sentinel_password={password}"

    def replicate(self) -> None:
        """Start any replica that is down, and wait until each has all that the primary has."""
        for replica in self.replicas:
            command(replica.start(), "REPLICAOF", HOST, self.primary.port)
        # Redis holds back the stream until a replica first acknowledges, which WAIT shows.
        with redis.Redis(HOST, self.primary.port) as client:
            client.set("replicated", "", px=1)
            _until(lambda: client.wait(len(self.replicas), 100) == len(self.replicas))

    def start_sentinel(self, down_after_ms: int = DOWN_AFTER_MS) -> None:
        settings = self._directory / "sentinel.conf"
        settings.write_text(
            f'bind {HOST}\nport {self.sentinel_port}\nrequirepass "{SENTINEL_PASSWORD}"\n'
            f"sentinel monitor {NAME} {HOST} {self.primary.port} 1\n"
            f"sentinel down-after-milliseconds {NAME} {down_after_ms}\n"
            f"sentinel failover-timeout {NAME} {3 * DOWN_AFTER_MS}\n"
        )
        program = ["redis-server", str(settings), "--sentinel"]
        self.sentinel = launch(program, self._directory / "sentinel.log", self._can_fail_over)
        self._stack.callback(end, self.sentinel, signal.SIGKILL)

    def stop_waiting_for_primary(self) -> None:
        with self._sentinel() as client:
            client.sentinel_set(NAME, "down-after-milliseconds", DOWN_AFTER_MS)

    def until_ready_to_fail_over(self) -> None:
        _until(self._can_fail_over)
        self._follow_sentinel()  # On a busy machine it may have failed over unasked.

    def _can_fail_over(self) -> bool:
        try:
            with self._sentinel() as client:
                primary, replicas = client.sentinel_master(NAME), client.sentinel_slaves(NAME)
        except redis.ConnectionError:
            return False
        ready = [each for each in replicas if each["flags"] == "slave" and each["master-link-status"] == "ok"]
        return bool(primary["flags"] == "master") and len(ready) == len(self.replicas)

    def kill_primary(self) -> None:
        self.primary.kill()
        _until(lambda: all(command(each, "INFO").get("master_link_status") != "up" for each in self.replicas))

    def replace_living_primary(self) -> None:
        with self._sentinel() as client:
            client.sentinel_failover(NAME)

    def until_replaced(self) -> None:
        """Wait for the Sentinel to name a new primary. The old one then counts among the replicas."""
        _until(lambda: self._named_port() != self.primary.port)
        self._follow_sentinel()

    def _follow_sentinel(self) -> None:
        if (port := self._named_port()) != self.primary.port:
            place = [each.port for each in self.replicas].index(port)
            self.primary, self.replicas[place] = self.replicas[place], self.primary

    def _named_port(self) -> int:
        with self._sentinel() as client:
            return int(client.execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME)[1])

    def _sentinel(self) -> Any:
        return redis.Redis.from_url(
            f"redis://{HOST}:{self.sentinel_port}", password=SENTINEL_PASSWORD, protocol=2
        )

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            for server in (self.primary, *self.replicas):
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
