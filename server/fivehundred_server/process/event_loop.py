"""Running one server process: its event loop, its signals and its shutdown."""

import asyncio
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from typing import Protocol

from ..config import Config
from .garbage_collection import collect_garbage
from .logs import configure_logs
from .selector import BatchingSelector

_STOP_SECONDS = 1.5


class _Listening(Protocol):
    @property
    def url(self) -> str: ...

    @property
    def invitation_code(self) -> str | None: ...

    def load(self) -> int: ...


App = Callable[[Config, socket.socket | None], AbstractAsyncContextManager[_Listening]]
# Is told the server's address, and its invitation code if it has one.
Announce = Callable[[str, str | None], None]


def run(app: App, config: Config, announce: Announce, listener: socket.socket | None = None) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    configure_logs()
    _raise_open_file_limit()
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(app, config, announce, listener))


async def _serve(app: App, config: Config, announce: Announce, listener: socket.socket | None) -> None:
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
        async with app(config, listener) as server:
            announce(server.url, server.invitation_code)
            await collect_garbage(server.load)


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        # Windows's default loop closes the listener after one failed accept, and psycopg cannot use it.
        return asyncio.SelectorEventLoop(BatchingSelector())
    return uvloop.new_event_loop()


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
