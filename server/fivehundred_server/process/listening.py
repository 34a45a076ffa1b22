"""Opens the listening socket, and locks the data directory against a second server."""

import errno
import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from ipaddress import ip_address
from pathlib import Path

from filelock import FileLock, Timeout

from ..config import Config, StartupError
from .private_files import make_private_directory

_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


class DataDirInUse(StartupError):
    pass


@contextmanager
def claim(config: Config) -> Iterator[socket.socket]:
    """Bind the port, and lock the data directory unless both stores are elsewhere. Workers share these."""
    stores_elsewhere = config.redis_url and config.database_url
    with _listen(config) as listener, nullcontext() if stores_elsewhere else lock_data_dir(config.data_dir):
        yield listener


def _listen(config: Config) -> socket.socket:
    address, family = (config.host, config.port), _family_of(config.host)
    with_ipv4 = config.host == "::" and socket.has_dualstack_ipv6()  # Invitations carry an IPv4 address.
    try:
        return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=with_ipv4)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {config.port} is in use. Stop what has it, or choose another --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise StartupError(f"Cannot listen on --host {config.host} --port {config.port}: {cause}.") from None


def _family_of(host: str) -> socket.AddressFamily:
    if _HOST_NAME.fullmatch(host):
        return socket.AF_INET
    try:
        ip_address(host)
    except ValueError:
        raise StartupError(f"--host takes an address alone, such as 0.0.0.0, not {host!r}.") from None
    return socket.AF_INET6


def url_of(listener: socket.socket) -> str:
    """An address at which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def lock_data_dir(path: Path) -> Iterator[None]:
    try:
        make_private_directory(path)
        lock = FileLock(path / "server.lock", timeout=0, mode=0o600)
        lock.acquire()
    except Timeout:
        raise DataDirInUse(
            f"Another server is using {path}. Stop it, or choose another --data-dir."
        ) from None
    except OSError as error:
        # A platform's volume often belongs to root.
        is_denied = isinstance(error, PermissionError) and hasattr(os, "getuid")
        advice = f" Let user {os.getuid()} write to it." if is_denied else ""
        raise StartupError(f"Cannot use the data directory {path}: {error.strerror}.{advice}") from None
    try:
        yield
    finally:
        lock.release()
