"""Running one server process: its event loop, its signals and its shutdown."""

import asyncio
import os
import select
import selectors
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager, suppress
from typing import Protocol

from ..config import Config
from .garbage_collection import collect_garbage
from .listening import Listeners
from .logs import configure_logs
from .monitor import Monitor

_STOP_SECONDS, _SWITCH_SECONDS = 1.5, 0.0005
_MOST_SOCKETS = 512
_BETWEEN_ROUNDS = 0.002  # Seconds. To wait on one batch would leave the others unwatched.

Ready = tuple[list[int], list[int], list[int]]


class _Listening(Protocol):
    @property
    def url(self) -> str: ...

    @property
    def invitation_code(self) -> str | None: ...

    @property
    def about_the_day(self) -> str | None: ...

    def load(self) -> int: ...


App = Callable[[Config, Listeners | None], AbstractAsyncContextManager[_Listening]]
# Is told the server's address, its invitation code if it has one, and when its day turns if it can tell.
Announce = Callable[[str, str | None, str | None], None]


def run(app: App, config: Config, announce: Announce, listeners: Listeners | None = None) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    configure_logs()
    _raise_open_file_limit()
    # After each system call the loop waits this long for a thread that is working out a big answer.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(app, config, announce, listeners))


async def _serve(app: App, config: Config, announce: Announce, listeners: Listeners | None) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    # A frozen store must not hold up a restart. Whatever was acknowledged is stored already.
    last_resort = threading.Timer(_STOP_SECONDS, os._exit, [0])
    last_resort.daemon = True
    asked = False

    def stop(*_: object) -> None:
        nonlocal asked
        if not (asked or task.done()):
            asked = True
            last_resort.start()
            loop.call_soon_threadsafe(task.cancel)

    # Not loop.add_signal_handler, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        async with app(config, listeners) as server:
            announce(server.url, server.invitation_code, server.about_the_day)
            with Monitor():
                await collect_garbage(server.load)


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        # Windows's default loop closes the listener after one failed accept, and psycopg cannot use it.
        return asyncio.SelectorEventLoop(BatchingSelector())
    return uvloop.new_event_loop()


class BatchingSelector(selectors.SelectSelector):
    """Waits for any number of sockets with `select`, which on Windows takes 512 at most."""

    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None = None
    ) -> Ready:
        if max(len(readers), len(writers)) <= _MOST_SOCKETS:
            return _select(readers, writers, timeout)
        to_read, to_write = list(readers), list(writers)
        readable: list[int] = []
        writable: list[int] = []
        for start in range(0, max(len(to_read), len(to_write)), _MOST_SOCKETS):
            batch = slice(start, start + _MOST_SOCKETS)
            found = _select(to_read[batch], to_write[batch], 0)
            readable += found[0]
            writable += found[1]
        if not (readable or writable):
            # Returning early with nothing is allowed: the loop asks again.
            time.sleep(_BETWEEN_ROUNDS if timeout is None else min(timeout, _BETWEEN_ROUNDS))
        return readable, writable, []


def _select(readers: Collection[int], writers: Collection[int], timeout: float | None) -> Ready:
    readable, writable, failed = select.select(readers, writers, writers, timeout)
    return readable, writable + failed, []  # Windows reports a failed connect as an exception.


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
