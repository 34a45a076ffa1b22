"""Reading a data directory's finished games with no server, or beside one that is running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import select

from fivehundred.records.record import with_sides

from ..db.database import Database
from ..db.schema import games
from .history import History
from .points import Points


class OfflineArchive:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.history = History(database)
        self.points = Points(database)

    async def record(self, table_id: str) -> dict[str, Any] | None:
        async with self._database.reading() as connection:
            record = await connection.scalar(select(games.c.record).where(games.c.id == table_id))
        return with_sides(record) if record else None


@asynccontextmanager
async def open_archive(data_dir: Path) -> AsyncIterator[OfflineArchive]:
    database = Database(None, data_dir)
    try:
        await database.migrate()
        yield OfflineArchive(database)
    finally:
        await database.close()
