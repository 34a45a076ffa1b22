"""The whole server in one thread, on time and chance of our own, reached over connections in memory.

Tests that use this see only what a client sees. All that they need of the server's insides is in this file.
"""

import asyncio
import json
import os
import random
import selectors
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from dataclasses import replace

import aiosqlite.core
import pytest

from fivehundred_server.admin.console import console_of
from fivehundred_server.app import running
from fivehundred_server.logs import log
from fivehundred_server.protocol import commands, limits, tournament_commands
from fivehundred_server.push.services import Answer, Services
from fivehundred_server.tables import codec
from tests.server.push_service import PushService
from tests.server.simulated_clients import Pipe, User

COMMANDS = {*commands.COMMANDS, *tournament_commands.COMMANDS}
AT_TABLE = {name for name, shape in commands.COMMANDS.items() if "table" in shape.__struct_fields__}
AT_TABLE.remove("report")  # It does nothing to a table.
# Set this to 10, say, for a longer search.
DEPTH = int(os.environ.get("SIMULATION_DEPTH", "1"))
# Small enough for a short run to meet them.
MOST_DEALS, MOST_ENTRANTS, MOST_CHANGES = 3, 9, 200
_LIMITS = [
    (limits, "DEALS_IN_A_GAME", MOST_DEALS),
    (limits, "ENTRANTS", MOST_ENTRANTS),
    (limits, "CHANGES_TO_A_TOURNAMENT", MOST_CHANGES),
    (codec, "SNAPSHOT_EVERY", 16),
    (log, "MOST_FOLLOWED", 4),
]
# Time passes in strides of up to a heartbeat, since a longer one would look like an outage.
HEARTBEAT_SECONDS = 15
# For so many milliseconds after a restart, the server may still be making up for it.
RECOVERY = 8 * HEARTBEAT_SECONDS * 1000


@contextmanager
def simulated(backend, seed, heartbeat_seconds=HEARTBEAT_SECONDS):
    with pytest.MonkeyPatch.context() as patch, asyncio.Runner(loop_factory=_Loop) as runner:
        world = Simulation(backend, runner.get_loop(), seed, heartbeat_seconds)
        for module, name, value in _LIMITS:
            patch.setattr(module, name, value)
        patch.setattr(os, "urandom", world.chance.randbytes)
        patch.setattr(random, "_urandom", world.chance.randbytes)
        patch.setattr(ThreadPoolExecutor, "submit", _at_once)
        patch.setattr(aiosqlite.core, "SimpleQueue", _NoQueue)
        patch.setattr(sqlite3, "connect", _connect)
        patch.setattr(Services, "post", world.post_to_service)
        world.start()
        try:
            yield world
        finally:
            world.stop()


class Simulation:
    """`now` moves only in `wait` and `restart`, so whatever else changes, a request changed it."""

    def __init__(self, backend, loop, seed, heartbeat_seconds):
        self.now, self.chance, self._loop = 1_800_000_000_000, random.Random(seed), loop
        self._config = backend.config(clock=lambda: self.now, heartbeat=heartbeat_seconds * 1000)
        self._stack, self._seeds = AsyncExitStack(), random.Random(seed)
        self._push = PushService(lambda: self.now)

    def start(self):
        self._server = self._run(self._stack.enter_async_context(running(self._config)))
        self.settle()

    def stop(self):
        self._run(self._stack.aclose())

    def restart(self, down_for=0, **choices):
        self.stop()
        self._config = replace(self._config, **choices)
        self.now += down_for * 1000
        self.start()

    def settle(self, seconds=0.05):
        """Let the server do what it has put off for up to so long, while the date stands still."""
        self._loop.seconds += seconds
        self._run(self._loop.idle())

    def wait(self, seconds):
        """What comes due within a stride happens at its end."""
        while seconds > 0:
            step = min(seconds, self._config.heartbeat // 1000)
            seconds, self.now = seconds - step, self.now + round(step * 1000)
            self.settle(step)

    def user(self, name, *, account=False, bot=False, deltas=False):
        user = User(self, deltas, **self.call("POST /api/guests", name=name, bot=bot)[1])
        if account:
            user.register(name)
        return user

    def call(self, line, user=None, **body):
        """The status and answer of a request such as `GET /api/me`."""
        data, pipe = b"" if line.startswith("GET") else json.dumps(body).encode(), self.open(Pipe())
        token = f"Authorization: Bearer {user.token}\r\n" if user else ""
        head = f"{line} HTTP/1.0\r\nHost: localhost\r\n{token}Content-Length: {len(data)}\r\n\r\n"
        self.exchange(pipe, head.encode() + data, pipe.is_closing)
        head, _, answer = pipe.received.decode().partition("\r\n\r\n")
        status = int(head.split()[1])
        assert status < 500, (line, answer)
        return status, json.loads(answer) if "application/json" in head else answer

    def get(self, path, user=None):
        status, answer = self.call(f"GET {path}", user)
        assert status == 200, (path, answer)
        return answer

    def subscribe(self, user):
        """A phone that gets this user's notices."""
        phone = self._push.phone(self.get("/api/push", user)["public_key"])
        assert self.call("POST /api/me/push", user, **phone.subscription)[0] == 200
        return phone

    async def post_to_service(self, to, headers, body):
        status, answered = self._push.receive(to.path, headers, body)
        return Answer(status, str(status), answered.get("Retry-After", ""))

    def ban(self, user, banned=True):
        async def as_the_operator():
            async with console_of(self._config) as console:
                return await console.set_banned(await console.find(user.id), banned)

        assert self._run(as_the_operator())

    def tables_in_memory(self):
        return list(self._server.rooms)

    def entries(self, night):
        """The length of a night's log."""
        return len(self._run(self._server.store.read(night, 0)))

    def open(self, pipe):
        self._loop.call_soon(lambda: pipe.attach(self._loop.accept()))
        return pipe

    def exchange(self, pipe, data, is_answered):
        self._loop.call_soon(pipe.feed, data)
        self.settle(0)
        for _ in range(100):
            if is_answered():
                return
            self.settle()
        raise AssertionError(f"No answer to {data}")

    def _run(self, work):
        # Afresh each time, or the order of a set in the server would change every later deal.
        self.chance.seed(self._seeds.getrandbits(32))
        return self._loop.run_until_complete(work)


class _Loop(asyncio.SelectorEventLoop):
    """It never sleeps. With nothing to do, it tells whoever awaits `idle`, or else skips ahead."""

    def __init__(self):
        self.seconds, self._idle, selector = 0, None, selectors.SelectSelector()
        selector.select = self._select
        super().__init__(selector)

    def time(self):
        return self.seconds

    def idle(self):
        self._idle = self.create_future()
        return self._idle

    async def create_server(self, accept, **options):
        self.accept = accept
        return await super().create_server(accept, **options)

    def _select(self, timeout):
        if timeout != 0 and self._idle and not self._idle.done():
            self._idle.set_result(None)
        elif timeout != 0:
            assert timeout, "The server waits for something that will never come."
            self.seconds += max(timeout, 1)
        return []


def _at_once(_, work, /, *args, **options):
    return _settled(Future(), lambda: work(*args, **options))


def _settled(future, work):
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future


class _NoQueue:
    """For aiosqlite, whose thread is told at once to stop."""

    def put_nowait(self, job):
        _settled(job[0] or Future(), job[1])

    def get(self):
        return None, lambda: aiosqlite.core._STOP_RUNNING_SENTINEL


def _connect(*args, connect=sqlite3.connect, **options):
    """A database that never waits for the disk."""
    db = connect(*args, **options)
    db.execute("PRAGMA synchronous = OFF")
    db.set_authorizer(lambda _, name, *__: sqlite3.SQLITE_IGNORE * (name == "synchronous"))
    return db
