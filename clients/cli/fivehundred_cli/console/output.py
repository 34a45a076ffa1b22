"""What a command writes: lines, QR codes and new files, and what kind of terminal it writes to."""

import io
import os
import sys
from pathlib import Path
from typing import TextIO

from ..errors import Problem
from ..words.language import t
from ..words.text import file_error, harmless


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


def qr_code_lines(link: str) -> list[str]:
    """Half blocks, to be drawn in white on black."""
    import segno  # Late, as `--help` loads this module.

    segno.make(link, micro=False).terminal(drawn := io.StringIO(), compact=True, border=2)
    return drawn.getvalue().splitlines()


def print_qr_code(link: str) -> None:
    print(*qr_code_lines(link), sep="\n")


def save_new(path: Path, content: bytes) -> None:
    try:
        with path.expanduser().open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise Problem(t.command.file_exists(path=str(path))) from None
    except OSError as error:
        raise Problem(t.command.cannot_write(path=str(path), why=file_error(error))) from None
    except (ValueError, RuntimeError):  # A NUL, or the home of a user who does not exist.
        raise Problem(t.command.bad_file_name(path=str(path))) from None
