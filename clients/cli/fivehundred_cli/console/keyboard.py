"""Lines from standard input, read on a thread because Windows cannot poll a console or a pipe."""

import asyncio
import contextlib
import getpass
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from ..errors import Problem
from ..words.language import t
from ..words.text import harmless

_MOST_LINES = 256
_LONGEST_LINE = 4096
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"


class Line(NamedTuple):
    text: str
    arrived: float


class Keyboard:
    """`lines` are those not yet taken. `changed` is set when one comes, and when the input ends."""

    def __init__(self) -> None:
        self.lines: deque[Line] = deque()
        self.ended = False
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self.changed = asyncio.Event()
        self._started = False
        self._space = threading.Semaphore(_MOST_LINES)

    def start(self) -> None:
        if not self._started:
            self._started = True
            threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    async def next_line(self) -> str | None:
        """None once the input has ended."""
        self.start()
        await self.until(lambda: self.lines or self.ended)
        return self.take(self.lines[0]) if self.lines else None

    async def until(self, condition: Callable[[], object]) -> None:
        """Whatever else changes the condition must set `changed` too."""
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    def take(self, line: Line) -> str:
        self.lines.remove(line)
        self._space.release()
        return line.text

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            for text in input_lines():
                self._space.acquire()
                loop.call_soon_threadsafe(self._add, Line(text, time.monotonic()))
            loop.call_soon_threadsafe(self._add, None)

    def _add(self, line: Line | None) -> None:
        if line:
            self.lines.append(line)
        else:
            self.ended = True
        self.changed.set()


def ask(question: str, *, hidden: bool = False) -> str:
    """One line from the terminal, or else from the pipe. Nothing else runs meanwhile."""
    try:
        if not sys.stdin.isatty():
            return next(piped_lines())
        with interruptible():
            return (getpass.getpass if hidden else input)(f"{harmless(question)} ")
    except (EOFError, StopIteration):
        raise Problem(t.command.input_ended(question=question)) from None
    except UnicodeDecodeError:
        raise Problem(t.command.not_utf()) from None


@cache
def piped_lines() -> Iterator[str]:
    return (line.decode("utf-8-sig") for line in sys.stdin.buffer.read(_LONGEST_LINE).splitlines())


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """asyncio would keep Ctrl+C waiting until the next await."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def input_lines() -> Iterator[str]:
    """Standard input as UTF-8, with any line ending. A line that is too long is cut."""
    # Not sys.stdin itself, whose lock a thread that is still reading would hold against Python's exit.
    with contextlib.suppress(OSError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as text:
        while line := text.readline(_LONGEST_LINE):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(_LONGEST_LINE)
            if _UNREADABLE in line:
                print(t.command.line_not_utf(), file=sys.stderr)
                line = ""
            yield line.removesuffix("\n")
