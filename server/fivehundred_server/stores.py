"""A server's two stores, opened as a pair: the live store and the archive."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_migrations import latest_revision

from .backup.backups import back_up
from .backup.errors import SAME_FLAGS, BackupError
from .backup.package import LIVE
from .clock import DAY
from .config import Config, StartupError
from .db.database import FIRST_REVISION, Database, DatabaseDown, locate, lock_setting, read_setting
from .db.schema import users
from .pads.archive import CODEC as PADS
from .process.last_stores import remember_stores
from .process.mounts import is_on_a_volume
from .process.private_files import make_private_directory, new_private_file
from .protocol.ids import is_pad_id, is_tournament_id, new_id
from .protocol.refusals import UNREADABLE
from .store.interface import END_OF_TIME, PAIR, PAIR_KEPT, WRONG_PAIR, Listener, Store, marks_conflict
from .store.redis.primary import Primary
from .store.redis.store import RedisStore
from .store.sqlite.store import SqliteStore
from .tables.codec import CODEC as TABLES
from .tournaments.archive import CODEC as TOURNAMENTS

log = logging.getLogger(__name__)

_DATABASE_REMEMBERED = 365 * DAY
_LOGS_SAMPLED = 50


class Stores:
    def __init__(self, config: Config) -> None:
        self._config, self._mark = config, ""
        self.archive = Database(config.database_url, config.data_dir)
        self.live: Store = (
            RedisStore(config.redis_url, accept_lossy=config.accept_lossy_redis)
            if config.redis_url
            else SqliteStore(config.data_dir / LIVE, config.clock)
        )

    async def open(self, listener: Listener) -> None:
        """For a server. An archive that has served before may be down, as play goes on without it."""
        await self.live.open(listener)
        key = f"database:{self.archive.fingerprint}"
        try:
            await self.archive.migrate(self._check)
        except DatabaseDown:
            if not await self.live.get_key(key, _DATABASE_REMEMBERED):
                raise
            log.warning("starting while the database is down")
        else:
            await self._mark_both()
            await self.live.set_key(key, "ready", _DATABASE_REMEMBERED)
        self._remember()

    async def open_used(self) -> None:
        """For a command, which must not take new stores for a server's."""

        async def check(connection: AsyncConnection, revision: str | None) -> None:
            if revision is None:
                raise StartupError(f"No server has used {places(self._config)[1]}. {SAME_FLAGS}")
            await self._check(connection, revision)

        for place in places(self._config):
            if isinstance(place, Path) and not place.exists():
                raise StartupError(f"There is no {place.name} in {place.parent}. {SAME_FLAGS}")
        await self.live.open(None)
        await self.archive.migrate(check)

    async def close(self) -> None:
        try:
            await self.live.close()
        finally:
            await self.archive.close()

    async def _check(self, connection: AsyncConnection, revision: str | None) -> None:
        """Before the archive is changed at all, refuse a wrong pair, and copy an older version's data."""
        live = await self.live.get_key(PAIR, PAIR_KEPT)
        archive = await read_setting(connection, PAIR) if revision not in (None, FIRST_REVISION) else None
        # A live store has no mark if it is new, was emptied, or is an earlier release's.
        if marks_conflict(live, archive) or (
            live is None and await self._has_strangers(connection, revision)
        ):
            raise StartupError("{} and {} are not a pair. ".format(*places(self._config)) + WRONG_PAIR)
        self._mark = archive or ""
        if revision not in (None, latest_revision()):
            await self._keep_copy(self._config.data_dir / f"before-upgrade-from-{revision}.zip")

    async def _has_strangers(self, connection: AsyncConnection, revision: str | None) -> bool:
        """Whether the live store has players, and the archive knows none of them."""
        logs = await self.live.overdue(END_OF_TIME, _LOGS_SAMPLED) + await self.live.outbox(_LOGS_SAMPLED)
        people = {person for each in logs for person in await self._people_in(each)}
        known = select(users.c.id).where(users.c.id.in_(people)).limit(1)
        return bool(people) and not (revision and await connection.scalar(known))

    async def _people_in(self, log_id: str) -> set[str]:
        stored = await self.live.read(log_id, 0)
        with suppress(*UNREADABLE):
            if is_tournament_id(log_id):
                return set(night.members if (night := TOURNAMENTS.load(log_id, stored)) else ())
            if is_pad_id(log_id):
                return set(pad.members if (pad := PADS.load(log_id, stored)) else ())
            if table := TABLES.load(log_id, stored):
                return {*table.members, *(seat.person.id for seat in table.people.values())}
        return set()

    async def _keep_copy(self, path: Path) -> None:
        try:
            make_private_directory(path.parent)
            with new_private_file(path) as output:
                await back_up(self._config, output)
        except (BackupError, OSError) as error:
            raise StartupError(f"Nothing was upgraded, as no copy can be kept in {path}: {error}") from None
        log.warning("Upgrading the data. A backup of it as it was is in %s", path)

    async def _mark_both(self) -> None:
        if not self._mark:
            async with self.archive.transaction() as connection:
                self._mark = await lock_setting(connection, PAIR, new_id())
        # A server with another archive may have started at the same moment.
        if await self.live.set_key(PAIR, self._mark, PAIR_KEPT) != self._mark:
            raise StartupError(WRONG_PAIR)

    def _remember(self) -> None:
        config, url = self._config, self._config.database_url
        if url and isinstance(archive := places(config)[1], Path):
            url = f"sqlite:///{archive}"  # A command may be run from another directory.
        try:
            remember_stores(config.data_dir, config.redis_url, url)
        except OSError as error:
            log.warning("admin will need the stores' URLs", extra={"cause": str(error)})


@asynccontextmanager
async def used_stores(config: Config) -> AsyncIterator[Stores]:
    """A server's stores, whether it is running or stopped."""
    stores = Stores(config)
    try:
        await stores.open_used()
        yield stores
    finally:
        await stores.close()


def unkept_data(config: Config) -> Path | None:
    """The directory of a store that would be lost with its container."""
    files = [place for place in places(config) if isinstance(place, Path)] if config.in_container else []
    return next((file.parent for file in files if not is_on_a_volume(file)), None)


def places(config: Config) -> tuple[Path | str, Path | str]:
    """Where the live store and the archive are, with no password."""
    where = locate(config.database_url, config.data_dir)
    live = f"Redis at {Primary(config.redis_url)}" if config.redis_url else config.data_dir.absolute() / LIVE
    return live, where.absolute() if isinstance(where, Path) else f"PostgreSQL at {where}"
