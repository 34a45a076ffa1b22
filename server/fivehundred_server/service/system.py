"""The system's own programs, and the service's user."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..config import StartupError
from .layout import NAME


def run(*command: str | Path, check: bool = True) -> str:
    """Its output. A failure is one line, with the last thing that it said."""
    # `su` leaves /usr/sbin out of the path.
    path = f"{os.getenv('PATH', os.defpath)}:/usr/sbin:/sbin"
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", env=os.environ | {"PATH": path}
        )
    except OSError as error:
        raise StartupError(f"Cannot run {command[0]}: {error.strerror}.") from None
    if check and done.returncode:
        said = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise StartupError(f"{Path(command[0]).name} failed: {said}")
    return done.stdout


def has_systemd() -> bool:
    """Whether it is running this machine, and is not just installed."""
    return Path("/run/systemd/system").is_dir()


def user_ids() -> tuple[int, int] | None:
    """The service's user and group."""
    import pwd  # Windows has none.

    try:
        user = pwd.getpwnam(NAME)
    except KeyError:
        return None
    return user.pw_uid, user.pw_gid


@contextmanager
def acting_as(user: int, group: int) -> Iterator[None]:
    """For root: have only this user's rights, so that any new file is theirs."""
    earlier = os.geteuid(), os.getegid()
    _become(user, group)
    try:
        yield
    finally:
        _become(*earlier)


def _become(user: int, group: int) -> None:
    os.seteuid(0)
    os.setgroups([])
    os.setegid(group)
    os.seteuid(user)
