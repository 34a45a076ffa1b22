"""How many cores this process may keep busy, which in a container is fewer than its host has."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

# The files that hold a control group's quota and then its period, in versions 2 and 1.
_QUOTA_FILES = {"": ("cpu.max",), "cpu": ("cpu.cfs_quota_us", "cpu.cfs_period_us")}


def usable_cores(root: Path = Path("/")) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min([cores, *_quotas(root)]))


def _quotas(root: Path) -> Iterator[int]:
    """In whole cores."""
    for controller, folder in control_groups(root, _QUOTA_FILES):
        with suppress(OSError, ValueError):  # No such group, or a quota of "max".
            words = " ".join((folder / name).read_text() for name in _QUOTA_FILES[controller]).split()
            quota, period = map(int, words)
            if quota > 0:
                yield quota // period


def control_groups(root: Path, wanted: Container[str]) -> Iterator[tuple[str, Path]]:
    """A container sees its group as the top one; a service is held by each above it."""
    for controller, group in _groups(root):
        for level in (group, *group.parents) if controller in wanted else ():
            yield controller, root / "sys/fs/cgroup" / controller / level.relative_to("/")


def _groups(root: Path) -> Iterator[tuple[str, PurePosixPath]]:
    with suppress(OSError):  # Not Linux.
        for line in (root / "proc/self/cgroup").read_text(errors="replace").splitlines():
            _, controllers, group = line.split(":", 2)
            yield from ((each, PurePosixPath(group)) for each in controllers.split(","))
