"""Saves a file without ever overwriting one."""

from pathlib import Path

from ..errors import Problem


def save_new(path: Path, content: bytes) -> None:
    try:
        with path.expanduser().open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise Problem(f"{path} exists already. Choose another name, or remove it.") from None
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None
    except (ValueError, RuntimeError):  # A NUL, or the home of a user who does not exist.
        raise Problem(f"{path} cannot be the name of a file.") from None
