"""Copying either store out of its SQLite file, and replacing that file."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from .errors import BackupError

_SUFFIXES = ("", "-wal", "-shm", "-journal")


class InSqlite:
    """A file that is replaced is never opened, so it may be damaged. It goes to a directory beside it."""

    def __init__(self, path: Path, aside: str) -> None:
        self._path, self._staged = path, path.with_name(f"{path.name}.restoring")
        self._aside = path.parent / aside
        self._moves: list[tuple[Path, Path]] = []

    @property
    def kept_in(self) -> Path | None:
        return self._aside if self._aside.exists() else None

    async def save(self, copy: Path) -> None:
        if not self._path.exists():
            raise BackupError(
                f"There is no {self._path.name} in {self._path.parent}. "
                "Give the same --data-dir, --redis-url and --database-url as the server has."
            )
        await asyncio.to_thread(self._save, copy)

    def _save(self, copy: Path) -> None:
        # It reads in one transaction. The shell's `.backup` goes in steps, and starts again at each write.
        with closing(sqlite3.connect(self._path)) as db:
            db.execute("VACUUM INTO ?", (str(copy),))

    async def stage(self, copy: Path) -> None:
        with copy.open("rb") as source, self._staged.open("wb") as staged:
            shutil.copyfileobj(source, staged)
            staged.flush()
            os.fsync(staged.fileno())

    async def swap(self) -> None:
        try:
            for old in (Path(f"{self._path}{suffix}") for suffix in _SUFFIXES):
                if old.exists():
                    self._aside.mkdir(mode=0o700, exist_ok=True)
                    self._move(old, self._aside / old.name)
            self._move(self._staged, self._path)
        except BaseException:
            await self.undo()
            raise

    async def undo(self) -> None:
        while self._moves:
            source, target = self._moves.pop()
            target.replace(source)
        if self._aside.exists() and not any(self._aside.iterdir()):
            self._aside.rmdir()

    async def close(self) -> None:
        self._staged.unlink(missing_ok=True)

    def _move(self, source: Path, target: Path) -> None:
        source.replace(target)
        self._moves.append((source, target))
