"""A backup each night, of which the last few are kept."""

import asyncio
import logging
import os
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from ..clock import DRIFT, HOUR, SECOND
from ..config import Config
from ..db.days import Days
from ..process.private_files import new_private_file
from ..protocol.operating import BackupHealth
from ..protocol.refusals import Unavailable
from ..store.interface import PAIR, PAIR_KEPT, Store
from . import package
from .backups import FAILURES, back_up, described
from .errors import BackupError

log = logging.getLogger(__name__)

FOLDER = "backups"
_HOUR = 4
_RETRY_AFTER = HOUR
_MEGABYTE = 1_000_000
# Left free for the games, whose every move must reach this disk.
_SPARE_BYTES = 100 * _MEGABYTE
_NAME = re.compile(r"nightly-[\d-]{17}-[0-9a-f]{6}\.zip")


class _Kept(NamedTuple):
    taken_at: int
    path: Path


class Nightly:
    """It goes by the files that there are, so a night that was missed is made up at the next chance."""

    def __init__(self, config: Config, store: Store, days: Days) -> None:
        self._config, self._store, self._days = config, store, days
        self._folder, self._known_tag = config.data_dir / FOLDER, ""
        self._failure: str | None = None
        self._failed_at = 0

    async def make_if_due(self) -> None:
        is_resting = self._failure and 0 <= self._config.clock() - self._failed_at < _RETRY_AFTER
        if is_resting or not self._config.backups:
            return
        tag, calendar = await self._tag(), await self._days.calendar()
        try:
            # All of it is in a thread, so that no move waits.
            await asyncio.to_thread(self._make_if_due, tag, calendar.zone)
        except (BackupError, *FAILURES) as error:
            self._failure = str(error) if isinstance(error, BackupError) else described(error)
            self._failed_at = self._config.clock()
            log.error("backup failed", extra={"cause": self._failure})
        else:
            self._failure = None

    async def health(self) -> BackupHealth | None:
        if not self._config.backups:
            return None
        with suppress(Unavailable):
            await self._tag()
        at = await asyncio.to_thread(self._last_made, self._known_tag)
        # Another worker may have succeeded since.
        return BackupHealth(at=at, error=None if at and at > self._failed_at else self._failure)

    async def _tag(self) -> str:
        """Names whose data this is. Backups of other data are never deleted: they may be all that is left."""
        if not self._known_tag and (mark := await self._store.get_key(PAIR, PAIR_KEPT)):
            self._known_tag = sha256(mark.encode()).hexdigest()[:6]
        if not self._known_tag:
            raise Unavailable
        return self._known_tag

    def _last_made(self, tag: str) -> int | None:
        # One from the future was made by a wrong clock, and must not stand for the nights until then.
        times = (each.taken_at for each in self._kept(tag))
        return max((at for at in times if at <= self._config.clock() + DRIFT), default=None)

    def _make_if_due(self, tag: str, zone: tzinfo) -> None:
        now = datetime.fromtimestamp(self._config.clock() / SECOND, UTC).astimezone(zone)
        night = (now - timedelta(hours=_HOUR)).replace(hour=_HOUR, minute=0, second=0, microsecond=0)
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Another worker may be at it.
        with suppress(Timeout), FileLock(self._folder / ".lock", timeout=0, mode=0o600):
            if (self._last_made(tag) or 0) < night.timestamp() * SECOND:
                made = self._folder / f"nightly-{now:%Y-%m-%d-%H%M%S}-{tag}.zip"
                self._make(made)
                log.info("backup made", extra={"file": str(made), "bytes": made.stat().st_size})
                others = [each.path for each in self._kept(tag) if each.path != made]
                for path in others[self._config.backups - 1 :]:
                    path.unlink()

    def _make(self, path: Path) -> None:
        """It takes its name only once it has been read back whole."""
        # Not in TMPDIR, which is often memory.
        work = self._folder / ".partial"
        shutil.rmtree(work, ignore_errors=True)  # A crash may have left it.
        self._check_room()
        work.mkdir(mode=0o700)
        try:
            runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
            with new_private_file(new := work / path.name) as output, runner:
                runner.run(back_up(self._config, output, work))
            try:
                package.unpack(new, work)
            except BackupError:
                raise BackupError("The copy was damaged when it was read back. Check the disk.") from None
            new.replace(path)
        finally:
            shutil.rmtree(work, ignore_errors=True)
        _sync(self._folder)

    def _check_room(self) -> None:
        """For a copy of the data, and the backup of that."""
        needed = 2 * sum(each.stat().st_size for each in self._config.data_dir.glob("*.db")) + _SPARE_BYTES
        if (free := shutil.disk_usage(self._folder).free) < needed:
            raise BackupError(
                f"The disk has {free // _MEGABYTE} MB free, and a backup needs {needed // _MEGABYTE} MB."
            )

    def _kept(self, tag: str) -> list[_Kept]:
        """Those that this wrote and that can be read, newest first."""
        named = (path for path in self._folder.glob(f"*-{tag}.zip") if _NAME.fullmatch(path.name))
        dated = ((package.taken_at(path), path) for path in named if not path.is_symlink())
        return sorted((_Kept(at, path) for at, path in dated if at is not None), reverse=True)


def _sync(folder: Path) -> None:
    """Or a power cut could undo the new name, and not the deletion that follows it."""
    with suppress(OSError):  # Windows cannot open a directory.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
