"""Reading a data directory's finished games with no server, or beside one that is running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from ..db.database import Database
from .history import History, stored_record
from .points import Points


class OfflineArchive:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.history = History(database)
        self.points = Points(database)

    async def record(self, table_id: str) -> dict[str, Any] | None:
        return await stored_record(self._database, table_id)


@asynccontextmanager
async def open_archive(data_dir: Path) -> AsyncIterator[OfflineArchive]:
    database = Database(None, data_dir)
    try:
        await database.migrate()
        yield OfflineArchive(database)
    finally:
        await database.close()
