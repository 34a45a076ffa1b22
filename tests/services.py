"""Real, throw-away Redis and PostgreSQL servers on loopback, for the tests and benchmarks."""

import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.installed import NotInstalled, installed

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60

# Debian and Homebrew both keep PostgreSQL's server programs off the PATH.
POSTGRES_PLACES = (
    "usr/lib/postgresql/*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "usr/local/opt/postgresql*/bin/initdb",
)


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind((HOST, 0))
        return int(listener.getsockname()[1])


class RedisServer:
    """Redis with the durability that production needs. `extra_args` override its settings."""

    def __init__(self, directory: str | Path, *extra_args: str) -> None:
        self.directory = Path(directory).resolve()
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}/0"
        self.process: subprocess.Popen[bytes] | None = None
        self._extra_args = extra_args

    def start(self) -> Self:
        """Return once Redis has loaded its data. After a stop it keeps its port and its data."""
        if self.process is not None and self.process.poll() is None:
            return self
        program = installed("redis-server")
        self.directory.mkdir(parents=True, exist_ok=True)
        command = [
            program,
            *("--bind", HOST, "--port", str(self.port), "--dir", str(self.directory), "--save", ""),
            *("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"),
            *self._extra_args,
        ]
        self.process = launch(command, self.directory / "redis.log", self._has_loaded)
        return self

    def stop(self) -> None:
        end(self.process, signal.SIGTERM)

    def kill(self) -> None:
        end(self.process, signal.SIGKILL)

    def _has_loaded(self) -> bool:
        try:
            with redis.Redis(HOST, self.port, socket_timeout=5, retry=Retry(NoBackoff(), 0)) as client:
                return not client.info("persistence")["loading"]
        except redis.AuthenticationError:
            return True  # Given a password, Redis will say no more than that it is there.
        except (redis.ConnectionError, redis.TimeoutError):
            return False

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class PostgresServer:
    """PostgreSQL in a directory of its own, which leaving the `with` block removes."""

    def __init__(self, *extra_args: str) -> None:
        self._extra_args = extra_args
        self._programs = _postgres_programs()
        self._account = _unprivileged_account()
        # Root's own temporary directory may be closed to the account that PostgreSQL runs as.
        parent = "/tmp" if self._account else None
        self.directory = Path(tempfile.mkdtemp(prefix="fivehundred-postgres-", dir=parent))
        if self._account:
            os.chown(self.directory, self._account["user"], self._account["group"])
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self._address = ("--host", HOST, "--port", str(self.port), "--username", "postgres")

    def start(self) -> Self:
        """Return once PostgreSQL takes connections. After a stop it keeps its port and its data."""
        if self.process is not None and self.process.poll() is None:
            return self
        data = self.directory / "data"
        if not data.exists():
            self._run(
                "initdb",
                *("--pgdata", str(data), "--username", "postgres", "--auth", "trust"),
                *("--encoding", "UTF8", "--no-locale", "--no-sync"),
            )
        command = [
            str(self._programs / "postgres"),
            *("-D", str(data), "-h", HOST, "-p", str(self.port), "-c", "unix_socket_directories="),
            *self._extra_args,
        ]
        self.process = launch(command, self.directory / "postgres.log", self._is_ready, **self._account)
        return self

    def stop(self) -> None:
        """Shut down at once, as in a crash: connections drop, and the next start recovers."""
        end(self.process, signal.SIGQUIT)

    def create_database(self, like: str = "template1") -> str:
        """Make an empty database, or a copy of the one at a URL, and return its URL."""
        name = f"fivehundred_{uuid.uuid4().hex}"
        self._run("createdb", *self._address, "--template", like.rpartition("/")[2], name)
        return f"postgresql://postgres@{HOST}:{self.port}/{name}"

    def _is_ready(self) -> bool:
        command = [str(self._programs / "pg_isready"), "--quiet", *self._address]
        return subprocess.run(command, timeout=PATIENCE_SECONDS).returncode == 0

    def _run(self, program: str, *arguments: str) -> None:
        done = subprocess.run(
            [self._programs / program, *arguments],
            cwd=self.directory,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            **self._account,
        )
        if done.returncode != 0:
            raise RuntimeError(f"{program} failed:\n{done.stderr}")

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.directory)


class PgBouncer:
    """A pooler in transaction mode. It wipes a session after each transaction, so none can rely on one."""

    def __init__(self, postgres: PostgresServer) -> None:
        self._postgres, self.port = postgres, free_port()
        self.process: subprocess.Popen[bytes] | None = None

    def before(self, url: str) -> str:
        """The URL of the same database, through the pooler."""
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def __enter__(self) -> Self:
        program = installed("pgbouncer")
        settings = self._postgres.directory / f"pgbouncer-{self.port}.ini"
        settings.write_text(
            f"[databases]\n* = host={HOST} port={self._postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\nserver_reset_query_always = 1\n"
        )
        settings.chmod(0o644)
        log = settings.with_suffix(".log")
        self.process = launch([program, str(settings)], log, self._is_listening, **_unprivileged_account())
        return self

    def __exit__(self, *_: object) -> None:
        end(self.process, signal.SIGKILL)


def _postgres_programs() -> Path:
    if on_path := shutil.which("initdb"):
        # It may be a lone link; the rest of the programs lie beside the real file.
        return Path(on_path).resolve().parent
    versions = [found for place in POSTGRES_PLACES for found in Path("/").glob(place)]
    if not versions:
        raise NotInstalled("PostgreSQL")
    return max(versions, key=lambda path: [int(number) for number in re.findall(r"\d+", str(path))]).parent


def _unprivileged_account() -> dict[str, Any]:
    """The arguments for `subprocess` that drop root, as PostgreSQL refuses to run with it."""
    if os.geteuid() != 0:
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def launch(
    command: list[str], log: Path, is_ready: Callable[[], bool], **options: Any
) -> subprocess.Popen[bytes]:
    with log.open("ab") as output:
        process = subprocess.Popen(
            command, cwd=log.parent, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text(errors='replace')[-2000:]}")
            time.sleep(0.01)
    except BaseException:
        end(process, signal.SIGKILL)
        raise
    return process


def end(process: subprocess.Popen[bytes] | None, how: signal.Signals) -> None:
    if process is None:
        return
    process.send_signal(how)
    try:
        process.wait(PATIENCE_SECONDS / 4)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
