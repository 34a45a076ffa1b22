"""`fivehundred admin backup` and `restore`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from fivehundred_server.backup import backups
from fivehundred_server.backup.errors import BackupError, Interrupted
from fivehundred_server.config import Config, StartupError
from fivehundred_server.protocol.refusals import Refusal
from fivehundred_server.stores import places

from ..console.output import print_lines
from ..errors import Problem

_PIPE = Path("-")
_KEEP_HELP = (
    "Let games go on. Only for a move: the server was stopped before the backup, and has not run since."
)


async def backup(
    config: Config,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it. - writes to a pipe.")],
) -> None:
    """Copy everything into one file. The server may be running."""
    if file == _PIPE and sys.stdout.isatty():
        raise Problem("A backup is not text. Give a file's name, or redirect it; with Compose, add -T.")
    path = file.expanduser()
    opened = nullcontext(sys.stdout.buffer) if file == _PIPE else backups.new_backup_file(path)
    with _explained(file, "No backup was made."), opened as output:
        await backups.back_up(config, output)
        output.flush()
    if file != _PIPE:
        print_lines(f"Backed up to {path}. It holds hands and password hashes, so keep it private.")


async def restore(
    config: Config,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or what a restore kept. - reads a pipe.")
    ],
    keep_games: Annotated[bool, typer.Option("--keep-games", help=_KEEP_HELP)] = False,
) -> None:
    """Replace everything with a backup, and end its unfinished games. Stop the server first."""
    with _explained(file, "Nothing was restored."), TemporaryDirectory(prefix="fivehundred-") as directory:
        source = _spooled(Path(directory, "backup")) if file == _PIPE else file.expanduser()
        _report(await backups.restore(config, source, keep_games=keep_games), config)


def counted(number: int, noun: str) -> str:
    """For operators, who read English."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _spooled(path: Path) -> Path:
    if sys.stdin.isatty():
        raise Problem("Give a file's name, or redirect a backup into this command; with Compose, add -T.")
    with path.open("wb") as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
    return path


def _report(restored: backups.Restored, config: Config) -> None:
    closed, taken = restored.closed, datetime.fromtimestamp(restored.taken_at / 1000).astimezone()
    live, archive = places(config)
    print_lines(f"Restored the backup of {taken:%Y-%m-%d %H:%M} into {live} and {archive}.")
    if closed.games:
        print(f"Closed {counted(closed.games, 'unfinished table')}, whose deals may have been seen since.")
    if closed.paused:
        print(f"Paused {counted(closed.paused, 'tournament')}. A director can correct scores, and resume.")
    if closed.damaged:
        print_lines(f"Left out as damaged: {', '.join(closed.damaged)}.")
    for directory in restored.kept_in:
        print_lines(f"What it replaced is in {directory}. Restore that to undo this, or delete it.")


@contextmanager
def _explained(file: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except Interrupted as error:
        raise Problem(
            f"The restore may be half done. Run it again before the server starts. {error}"
        ) from None
    except (BackupError, StartupError, Refusal) as error:
        raise Problem(f"{outcome} {error}") from None
    except OSError as error:
        raise Problem(f"{outcome} {file}: {error.strerror or error}.") from None
