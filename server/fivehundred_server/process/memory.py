"""Resident memory, and the most that a container or a service may have. Only Linux tells."""

import os
from contextlib import suppress
from pathlib import Path

from .cores import control_groups

# In versions 2 and 1. The second shows no limit as a huge one.
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}

children: dict[int, str] = {}  # By pid: "thinker" or "coach".


def resident() -> dict[str, int]:
    """In bytes, of this process and of each kind of child."""
    found: dict[str, int] = {}
    for pid, kind in {os.getpid(): "server", **children}.items():
        with suppress(OSError):
            pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
            found[kind] = found.get(kind, 0) + pages * os.sysconf("SC_PAGE_SIZE")
    return found


def limit(root: Path = Path("/")) -> int | None:
    """The machine's own memory, unless a control group allows less."""
    limits = []
    with suppress(AttributeError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for controller, folder in control_groups(root, _LIMIT_FILES):
        with suppress(OSError, ValueError):  # No such group, or a limit of "max".
            limits.append(int((folder / _LIMIT_FILES[controller]).read_text()))
    return min(limits, default=None)
