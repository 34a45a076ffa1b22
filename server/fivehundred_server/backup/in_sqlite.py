"""Copying either store out of its SQLite file, and replacing that file."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from ..process.private_files import SQLITE_SUFFIXES, make_private_database, new_private_file
from .errors import SAME_FLAGS, BackupError


class InSqlite:
    """A file that is replaced is never opened, so it may be damaged. It goes to a directory beside it."""

    def __init__(self, path: Path, aside: str) -> None:
        self._path, self._staged = path, path.with_name(f"{path.name}.restoring")
        self.kept_in = path.parent / aside
        self._moves: list[tuple[Path, Path]] = []

    async def has_data(self) -> bool:
        return self._path.exists()

    async def save(self, copy: Path) -> None:
        if not self._path.exists():
            raise BackupError(f"There is no {self._path.name} in {self._path.parent}. {SAME_FLAGS}")
        await asyncio.to_thread(self._save, copy)

    def _save(self, copy: Path) -> None:
        # It reads in one transaction. The shell's `.backup` goes in steps, and starts again at each write.
        with closing(sqlite3.connect(self._path)) as db:
            db.execute("VACUUM INTO ?", (str(copy),))

    async def stage(self, copy: Path) -> None:
        with copy.open("rb") as source, new_private_file(self._staged) as staged:
            shutil.copyfileobj(source, staged)

    async def swap(self) -> None:
        try:
            if self._path.exists():
                make_private_database(self._path)
            for old in (Path(f"{self._path}{suffix}") for suffix in SQLITE_SUFFIXES):
                if old.exists():
                    self.kept_in.mkdir(mode=0o700, exist_ok=True)
                    self._move(old, self.kept_in / old.name)
            self._move(self._staged, self._path)
        except BaseException:
            await self.undo()
            raise

    async def undo(self) -> None:
        while self._moves:
            source, target = self._moves.pop()
            target.replace(source)
        if self.kept_in.exists() and not any(self.kept_in.iterdir()):
            self.kept_in.rmdir()

    async def close(self) -> None:
        self._staged.unlink(missing_ok=True)

    def _move(self, source: Path, target: Path) -> None:
        source.replace(target)
        self._moves.append((source, target))
