"""Keeping data from the machine's other users: it holds hands, secrets and password hashes."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import IO

SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")
_OURS = re.compile(
    r"(live|archive)\.db.*|before-(restore|upgrade)-.*|last-.*|server\.lock|numba|certificates|backups"
)


def make_private_directory(path: Path) -> None:
    """Make a data directory. One that also holds the operator's own files keeps its mode."""
    path.mkdir(parents=True, exist_ok=True, mode=0o700)
    if all(_OURS.fullmatch(each.name) for each in path.iterdir()):
        _restrict(path, 0o700)
    for earlier in (path / "server.lock", *path.glob("before-restore-*/*.db*")):
        _restrict(earlier, 0o600)


def make_private_database(path: Path) -> None:
    """Make a SQLite file, if there is none. SQLite gives its mode to the files that it makes beside it."""
    # One that exists is not opened: closing it would drop this process's locks on it.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    for suffix in SQLITE_SUFFIXES:
        _restrict(Path(f"{path}{suffix}"), 0o600)


@contextmanager
def new_private_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes its name only once it is whole and on the disk."""
    partial = path.with_name(f"{path.name}.{token_hex(4)}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _restrict(path: Path, mode: int) -> None:
    # It may be another user's, such as a container's volume, or on a disk that has no modes.
    with suppress(OSError):
        if path.stat().st_mode & 0o077:
            path.chmod(mode)
