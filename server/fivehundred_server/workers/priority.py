"""Lowering a worker's priority, so that the tables come first."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_NICENESS, _IDLE_NICENESS = 10, 19

if sys.platform == "win32":
    CREATION_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    CREATION_FLAGS = 0


def lower(pid: int, *, idle: bool) -> None:
    """Raise the niceness of a process. An `idle` one gives way even to other workers."""
    if sys.platform != "win32":
        with suppress(OSError):
            ours = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, pid, ours + (_IDLE_NICENESS if idle else _NICENESS))
    if sys.platform == "linux":
        with suppress(OSError):  # If memory runs out, the kernel then ends this, and not the server.
            Path(f"/proc/{pid}/oom_score_adj").write_text("1000")


def make_idle(pid: int) -> None:
    """On Linux, make a process keep off one core, and give up its own the moment that the server wakes.

    Call it only once the process has loaded, which at this priority could take for ever.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
            # Priority counts only within a session, so it does not make way for a Redis on this machine.
            cores = sorted(os.sched_getaffinity(pid))
            os.sched_setaffinity(pid, cores[:-1] or cores)
