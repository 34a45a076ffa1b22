"""The listening socket, and the data directory: the two things that a server must have to itself."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .config import Config, StartupError


def listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        return socket.create_server((config.host, config.port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {config.port} is in use. Stop what has it, or choose another --port."
            ) from None
        raise StartupError(f"Cannot listen on {config.host}:{config.port}: {error.strerror}.") from None


def url_of(listener: socket.socket) -> str:
    """An address at which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def own_directory(path: Path) -> Iterator[None]:
    try:
        path.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = FileLock(path / "server.lock", timeout=0)
        lock.acquire()
    except Timeout:
        raise StartupError(
            f"Another server is using {path}. Stop it, or choose another --data-dir."
        ) from None
    except OSError as error:
        raise StartupError(f"Cannot use the data directory {path}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
