"""Sets up standard output, and finds what the terminal can do."""

import codecs
import io
import os
import sys
import unicodedata

_STAND_INS = str.maketrans("♠♣♦♥−–—‘’“”…", "SCDH---''\"\".")


def prepare_output() -> None:
    """A pipe or a file gets UTF-8. A terminal keeps its encoding, with near spellings for what it lacks."""
    codecs.register_error("fivehundred", _nearest_spelling)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="fivehundred", line_buffering=True)


def at_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def full_screen_works() -> bool:
    return at_a_terminal() and os.environ.get("TERM") != "dumb" and "utf" in sys.stdout.encoding.lower()


def _nearest_spelling(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_STAND_INS))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return bare.encode("ascii", "replace").decode(), error.end
