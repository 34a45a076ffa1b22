"""Saves a file without ever overwriting one."""

from pathlib import Path

from ..errors import Problem
from ..words.language import t
from ..words.text import file_error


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
