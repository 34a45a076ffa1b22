"""Reading a data directory's finished games with no server, or beside one that is running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from ..archive.history import History, player_of, stored_record
from ..archive.points import Points
from ..archive.shapes import PastGames, PointsLost, Profile
from ..config import Config
from ..db.database import Database
from ..practice.habits import habits_of
from ..protocol.habits import Habits
from ..protocol.users import Person
from ..stores import used_stores


class OfflineArchive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def history_of(
        self, user: str, name: str, before: str | None, limit: int
    ) -> tuple[Profile, PointsLost, Habits, PastGames]:
        history = History(self._database)
        return (
            await history.profile(player_of(Person(user, name)), own=True),
            await Points(self._database).lost_by(user, own=True),
            await habits_of(self._database, user),
            await history.games(user, True, before, limit),
        )

    async def record(self, table_id: str) -> dict[str, Any] | None:
        return await stored_record(self._database, table_id)


@asynccontextmanager
async def open_archive(data_dir: Path) -> AsyncIterator[OfflineArchive]:
    async with used_stores(Config(data_dir=data_dir)) as stores:
        yield OfflineArchive(stores.archive)
