"""Loading the compiled search in little memory.

Numba never frees what compiling takes, which is more than the rest of a worker. So one process compiles at a
time, and it starts afresh after each big function that it caches. It keeps its id and its pipes.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import process_time

# Handed on to the next start: how many there have been, and the lock's descriptor.
_RESUMING = "FIVEHUNDRED_COMPILING"
_MOST_STARTS = 40  # In case the cache is written, and yet never read.
_BRIEF_SECONDS = 1.5  # Of CPU. Until then, what it has compiled is too small to be worth a new start.


def load(warm_up: Callable[[], None], pipes: tuple[int, int]) -> None:
    """Run `warm_up`, which imports Numba. `pipes` are the process's first input and output."""
    if sys.platform == "win32":  # It cannot replace a process.
        warm_up()
        return
    import fcntl

    starts, lock = map(int, os.environ.pop(_RESUMING, "").split() or (0, _open_lock()))
    # Until it finds something missing it waits only for whoever is compiling, and holds up nobody.
    for step in (fcntl.LOCK_EX,) if starts else (fcntl.LOCK_SH, fcntl.LOCK_UN):
        with suppress(OSError):  # A network disk may have no locks.
            fcntl.flock(lock, step)

    began, has_compiled = process_time(), False

    def start_again() -> None:
        if starts < _MOST_STARTS:
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
            os.set_inheritable(lock, True)
            os.execve(sys.executable, sys.orig_argv, os.environ | {_RESUMING: f"{starts + 1} {lock}"})

    def saved() -> None:
        nonlocal has_compiled
        has_compiled = True
        if process_time() - began > _BRIEF_SECONDS:
            start_again()

    from fivehundred.bots.numba_cache import watching

    with watching(missing=None if starts else start_again, saved=saved):
        warm_up()
    if has_compiled:
        start_again()
    os.close(lock)


def _open_lock() -> int:
    """A directory that all who share the cache have in common. It need not be writable."""
    if chosen := os.getenv("NUMBA_CACHE_DIR"):
        with suppress(OSError):
            Path(chosen).mkdir(parents=True, exist_ok=True)
            return os.open(chosen, os.O_RDONLY)
    return os.open(Path(__file__).parent, os.O_RDONLY)
