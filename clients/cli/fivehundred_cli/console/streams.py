"""Sets standard output to UTF-8, and finds what the terminal can do."""

import io
import os
import sys
from typing import TextIO

from ..words.text import harmless


def prepare_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)


def print_lines(*lines: str | None, file: TextIO | None = None) -> None:
    """Each as one line, which can do nothing to a terminal."""
    for line in lines:
        if line is not None:
            print(harmless(line), file=file, flush=True)


def at_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def full_screen_works() -> bool:
    return at_a_terminal() and os.environ.get("TERM") != "dumb"
