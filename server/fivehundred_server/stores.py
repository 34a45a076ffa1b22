"""A server's two stores, opened as a pair: the live store and the archive."""

import logging

from .clock import DAY
from .config import Config
from .db.database import Database, DatabaseDown
from .store.choice import store_for
from .store.interface import Listener

log = logging.getLogger(__name__)

_DATABASE_REMEMBERED = 365 * DAY


class Stores:
    def __init__(self, config: Config) -> None:
        self.live, self.archive = store_for(config), Database(config.database_url, config.data_dir)

    async def open(self, listener: Listener) -> None:
        """An archive that has served before may be down at start-up, as play goes on without it."""
        await self.live.open(listener)
        memo = f"database:{self.archive.fingerprint}"
        try:
            await self.archive.migrate()
        except DatabaseDown:
            if not await self.live.get_memo(memo, _DATABASE_REMEMBERED):
                raise
            log.warning("starting while the database is down")
        else:
            await self.live.set_memo(memo, "ready", _DATABASE_REMEMBERED)

    async def close(self) -> None:
        try:
            await self.live.close()
        finally:
            await self.archive.close()
