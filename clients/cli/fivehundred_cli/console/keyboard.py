"""Lines from standard input, read on a thread because Windows cannot poll a console or a pipe."""

import asyncio
import contextlib
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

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
        while not (self.lines or self.ended):
            self.changed.clear()
            await self.changed.wait()
        return self.take(self.lines[0]) if self.lines else None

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


async def read_one_line() -> str:
    """From a terminal. Unlike `input`, it lets Ctrl+C through at once."""
    loop = asyncio.get_running_loop()
    answer: asyncio.Queue[str] = asyncio.Queue(1)

    def read() -> None:
        text = next(input_lines(), "")
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(answer.put_nowait, text)

    threading.Thread(target=read, daemon=True).start()
    return await answer.get()


def input_lines() -> Iterator[str]:
    """Standard input as UTF-8, with any line ending. A line that is too long is cut."""
    # Not sys.stdin itself, whose lock a thread that is still reading would hold against Python's exit.
    with contextlib.suppress(OSError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as text:
        while line := text.readline(_LONGEST_LINE):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(_LONGEST_LINE)
            if _UNREADABLE in line:
                print("A line was taken as empty, since the input must be UTF-8.", file=sys.stderr)
                line = ""
            yield line.removesuffix("\n")
