"""Opens the listening sockets, and locks the data directory against a second server."""

import errno
import os
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from filelock import FileLock, Timeout

from ..config import HTTP_PORT, Config, StartupError
from .private_files import make_private_directory
from .public_address import invite_url

_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)
_FIRST_OPEN_PORT = 1024


class DataDirInUse(StartupError):
    pass


@dataclass(frozen=True)
class Listeners:
    main: socket.socket
    redirect: socket.socket | None  # For plain HTTP, when the main one has HTTPS.
    url: str  # An address at which this machine reaches the server.
    opened_at: int


@contextmanager
def claim(config: Config) -> Iterator[Listeners]:
    """Bind the ports, and lock the data directory unless both stores are elsewhere. Workers share these."""
    with ExitStack() as stack:
        main, redirect = stack.enter_context(_listen(config.host, config.port, "--port")), None
        url = _url_of(main)
        if config.domain:
            redirect = stack.enter_context(_listen(config.host, config.http_port, "--http-port"))
            url = str(invite_url(config, main.getsockname()[1]))
        if not (config.redis_url and config.database_url):
            stack.enter_context(lock_data_dir(config.data_dir))
        yield Listeners(main, redirect, url, config.clock())


def every_address() -> str:
    """With IPv6 if there is any, since an authority tries a name's IPv6 address first."""
    return "::" if socket.has_dualstack_ipv6() else "0.0.0.0"


def _listen(host: str, port: int, flag: str) -> socket.socket:
    with_ipv4 = host == "::" and socket.has_dualstack_ipv6()  # Invitations carry an IPv4 address.
    try:
        return socket.create_server(
            (host, port), family=_family_of(host), backlog=1024, dualstack_ipv6=with_ipv4
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is in use. Stop what has it, or choose another {flag}."
            ) from None
        if error.errno == errno.EACCES and port < _FIRST_OPEN_PORT:
            raise StartupError(
                f"This user has no right to listen on port {port}. Put `fivehundred service install` "
                "in place of `fivehundred serve`, or allow it with `sudo sysctl "
                f"net.ipv4.ip_unprivileged_port_start={min(port, HTTP_PORT)}`, or choose a higher {flag}."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise StartupError(f"Cannot listen on --host {host} {flag} {port}: {cause}.") from None


def _family_of(host: str) -> socket.AddressFamily:
    if _HOST_NAME.fullmatch(host):
        return socket.AF_INET
    try:
        ip_address(host)
    except ValueError:
        raise StartupError(f"--host takes an address alone, such as 0.0.0.0, not {host!r}.") from None
    return socket.AF_INET6


def _url_of(listener: socket.socket) -> str:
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
