"""Lines from standard input, read on a thread because Windows cannot poll a console or a pipe."""

import asyncio
import codecs
import contextlib
import io
import re
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MOST_LINES = 256
_LONGEST_LINE = 4096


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
            for text in split_lines(_chunks()):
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
        text = next(split_lines(_chunks()), "")
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(answer.put_nowait, text)

    threading.Thread(target=read, daemon=True).start()
    return await answer.get()


def split_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, or what Windows programs send instead: UTF-16 with its mark, or the Western code page."""
    wide: codecs.IncrementalDecoder | None = None
    rest, after_return = b"", False
    for number, chunk in enumerate(chunks):
        if number == 0 and chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            wide = codecs.getincrementaldecoder("utf-16")("replace")
        data = wide.decode(chunk).encode() if wide else chunk
        if after_return:
            data = data.removeprefix(b"\n")
        after_return = data.endswith(b"\r")
        *lines, rest = re.split(rb"\r\n|\r|\n", rest + data)
        rest = rest[:_LONGEST_LINE]
        yield from map(_decoded, lines)
    if rest:
        yield _decoded(rest)


def _decoded(line: bytes) -> str:
    try:
        return line[:_LONGEST_LINE].decode("utf-8-sig")
    except UnicodeDecodeError:
        return line[:_LONGEST_LINE].decode("cp1252", "replace")


def _chunks() -> Iterator[bytes]:
    # The raw stream has no lock, which a thread still reading would hold against Python's exit.
    buffered = getattr(sys.stdin, "buffer", None)
    if isinstance(buffered, io.BufferedReader):
        with contextlib.suppress(OSError, ValueError):
            while chunk := buffered.raw.read(_LONGEST_LINE):
                yield chunk
