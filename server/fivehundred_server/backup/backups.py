"""Making a backup, and restoring one."""

import asyncio
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import psycopg
from redis.exceptions import RedisError
from sqlalchemy.exc import SQLAlchemyError

from ..config import Config
from ..db.database import locate
from ..process.listening import DataDirInUse, lock_data_dir
from ..process.private_files import make_private_database, make_private_directory, new_private_file
from . import package
from .closing import Closed, close_games
from .errors import BackupError, Interrupted
from .in_postgres import InPostgres
from .in_redis import InRedis
from .in_sqlite import InSqlite
from .package import ARCHIVE, LIVE, Manifest

FAILURES = (RedisError, SQLAlchemyError, psycopg.Error, sqlite3.Error, OSError)
_RUNNING = "A server is running on these stores. Stop it first."


class Restored(NamedTuple):
    taken_at: int
    closed: Closed
    kept_in: list[Path]  # The directories that have what was replaced.


class _Stores(NamedTuple):
    live: InRedis | InSqlite
    archive: InPostgres | InSqlite
    work: Path
    aside: Path


async def back_up(config: Config, output: IO[bytes], work_in: Path | None = None) -> None:
    """It migrates nothing and writes to no store, so it also suits an older version's data."""
    async with _opened(config, work_in) as (live, archive, work, _):
        was_running = await _is_running(config, live)
        # The live store goes first, so that a game that ends in between is in at least one copy.
        await live.save(work / LIVE)
        taken_at = config.clock()
        await archive.save(work / ARCHIVE)
        stopped = not (was_running or await _is_running(config, live))
        others = archive.other_tables if isinstance(archive, InPostgres) else []
        package.pack(work, Manifest(package.FORMAT, taken_at, stopped, others), output)


async def restore(config: Config, source: Path, *, keep_games: bool = False) -> Restored:
    """Replace both stores, or neither. The archive is left at the backup's revision.

    `source` is a backup, or the directory in which a restore kept what it replaced.
    """
    async with AsyncExitStack() as stack:
        if not (config.redis_url and config.database_url):
            try:
                stack.enter_context(lock_data_dir(config.data_dir))
            except DataDirInUse:
                raise BackupError(_RUNNING) from None
        live, archive, work, aside = await stack.enter_async_context(_opened(config))
        await _refuse_if_served(live)
        if await asyncio.to_thread(source.is_dir):
            with new_private_file(packed := work / "kept.zip") as output:
                await back_up(Config(data_dir=source, clock=config.clock), output)
            source = packed
        manifest = package.unpack(source, work)
        if keep_games and not manifest.stopped:
            raise BackupError(
                "This backup was made while the server ran, so its games went on, and cannot be kept."
            )
        closed = await close_games(work, manifest.taken_at, keep_games)
        try:
            await _keep_copies(live, archive, aside)
            await archive.stage(work / ARCHIVE)
            await live.stage(work / LIVE)
            await _refuse_if_served(live)
        except BaseException:
            shutil.rmtree(aside, ignore_errors=True)
            raise
        await _swap(live, archive, aside)
    beside = [place.kept_in for place in (live, archive) if isinstance(place, InSqlite)]
    return Restored(manifest.taken_at, closed, sorted({each for each in (aside, *beside) if each.exists()}))


@contextmanager
def new_backup_file(path: Path) -> Iterator[IO[bytes]]:
    """A private file, which takes its name only once it is whole."""
    if path.exists() and not (path.is_file() and package.is_backup(path)):
        raise BackupError(f"{path} exists and is not a backup. Give the name of a new file.")
    with new_private_file(path) as output:
        yield output


@asynccontextmanager
async def _opened(config: Config, work_in: Path | None = None) -> AsyncIterator[_Stores]:
    aside = f"before-restore-{time.strftime('%Y%m%d-%H%M%S')}-{token_hex(2)}"
    where = locate(config.database_url, config.data_dir)
    live = (
        InRedis(config.redis_url, config.clock)
        if config.redis_url
        else InSqlite(config.data_dir / LIVE, aside)
    )
    archive = InSqlite(where, aside) if isinstance(where, Path) else InPostgres(where)
    try:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(live.close)
            stack.push_async_callback(archive.close)
            work = Path(stack.enter_context(TemporaryDirectory(prefix="fivehundred-", dir=work_in)))
            yield _Stores(live, archive, work, config.data_dir / aside)
    except FAILURES as error:
        raise BackupError(described(error)) from None


async def _keep_copies(live: InRedis | InSqlite, archive: InPostgres | InSqlite, aside: Path) -> None:
    """Copy out what Redis and PostgreSQL hold. A SQLite file needs no copy, as its swap moves it aside."""
    has_archive = await archive.has_data()
    for place, name, wanted in (
        (live, LIVE, has_archive or await live.has_data()),
        (archive, ARCHIVE, has_archive),
    ):
        if wanted and not isinstance(place, InSqlite):
            make_private_directory(aside.parent)
            make_private_directory(aside)
            make_private_database(aside / name)
            await place.save(aside / name)


async def _swap(live: InRedis | InSqlite, archive: InPostgres | InSqlite, aside: Path) -> None:
    try:
        await live.swap()
        try:
            await archive.swap()
        except BaseException:
            await live.undo()
            raise
    except FAILURES as error:
        kept = f" What the stores held is in {aside}." if await asyncio.to_thread(aside.exists) else ""
        raise Interrupted(described(error) + kept) from None


def described(error: Exception) -> str:
    cause = getattr(error, "orig", None) or error
    if isinstance(cause, RedisError | TimeoutError):
        return f"Redis: {str(cause) or 'no answer'}"
    if isinstance(cause, OSError):
        return f"{cause.filename}: {cause.strerror}." if cause.filename else f"{cause.strerror or cause}."
    return f"{'SQLite' if isinstance(cause, sqlite3.Error) else 'PostgreSQL'}: {' '.join(str(cause).split())}"


async def _refuse_if_served(live: InRedis | InSqlite) -> None:
    if isinstance(live, InRedis) and await live.has_server():
        raise BackupError(_RUNNING)


async def _is_running(config: Config, live: InRedis | InSqlite) -> bool:
    if isinstance(live, InRedis):
        return await live.has_server()
    if not config.data_dir.exists():
        return False
    try:
        with lock_data_dir(config.data_dir):
            return False
    except DataDirInUse:
        return True
