"""Copying finished tables from the live store to SQL, and reading their records back."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fivehundred_words import m

from ..db.database import Database
from ..db.days import Days
from ..groups.record import file_table
from ..process import metrics
from ..protocol.ids import is_table_id
from ..protocol.refusals import UNREADABLE, DailySealed, NotFound, Unavailable, UnknownTable
from ..tables.entries import Correction
from ..tables.model.table import Table
from ..tables.runtime.room import Rooms
from ..tables.views.record import record_of
from .daily_tries import may_see
from .filing import archive_games, correct_game
from .history import stored_record

log = logging.getLogger(__name__)

_IN_A_TRANSACTION = 20
# Long enough for a move that is under way to finish.
_BETWEEN_RECORDS_SECONDS = 0.001


class Archive:
    def __init__(self, database: Database, rooms: Rooms, days: Days) -> None:
        self._database, self._rooms, self._retire, self._days = database, rooms, rooms.runtime.retire, days
        self.on_counted: Callable[[str], None] = lambda group: None

    async def file(self, waiting: list[str]) -> None:
        """Archive the tables that have finished, and let their live copies expire."""
        if waiting and self._database.was_down:
            await self._database.ping()  # Cheaper than loading a table to find that it is still down.
        for start in range(0, len(waiting), _IN_A_TRANSACTION):
            tables = await self._load(waiting[start : start + _IN_A_TRANSACTION])
            try:
                await self._archive(tables)
            except Unavailable:
                # A game that the database will not take must not hold up those beside it.
                await self._database.ping()
                for table in tables if len(tables) > 1 else ():
                    with suppress(Unavailable):
                        await self._archive([table])

    async def _load(self, ids: list[str]) -> list[Table]:
        tables = []
        for table_id in ids:
            try:
                tables.append(await self._rooms[table_id].load())
            except UnknownTable:
                await self._retire([table_id])
            except UNREADABLE:
                pass
        return tables

    async def record(self, table_id: str, reader: str | None = None) -> dict[str, Any]:
        """A finished game's record, if the user `reader` may see it. Every route to a game comes here."""
        record = await self._find(table_id)
        day = record.get("daily")
        if day and not await may_see(self._database, day, reader, await self._days.today()):
            raise DailySealed
        return record

    async def correct(self, table_id: str, correction: Correction) -> None:
        with suppress(NotFound):  # A table that never began has no record.
            await self._find(table_id)  # Which files it, if that has yet to be done.
        async with self._database.transaction() as connection:
            await correct_game(connection, table_id, correction)

    async def _find(self, table_id: str) -> dict[str, Any]:
        """From SQL, or from its live table if it is not archived yet."""
        if not is_table_id(table_id):
            raise UnknownTable
        outage = record = None
        try:
            if record := await stored_record(self._database, table_id):
                return record
        except Unavailable as error:
            outage = error
        try:
            table = await self._rooms[table_id].load()
        except UnknownTable as unknown:
            raise outage or unknown from None
        if not (table.started and table.over):
            raise NotFound(m.history.unfinished())
        if table.sealed:
            raise NotFound(m.history.sealed())
        if not outage:
            with suppress(Unavailable):
                await self._archive([table])
                # The stored one knows who has since signed in, or been deleted.
                record = await stored_record(self._database, table_id)
        return record or record_of(table)

    async def _archive(self, tables: list[Table]) -> None:
        finished = []
        for table in tables:
            if table.started:
                finished.append((record_of(table), table.game))
                await asyncio.sleep(_BETWEEN_RECORDS_SECONDS)
        if finished:
            async with self._database.transaction() as connection:
                written = await archive_games(connection, finished)
                new = [table for table in tables if table.id in written]
                for table in new:
                    await file_table(connection, table)
            for table in new:
                if table.group:
                    self.on_counted(table.group)
                metrics.GAMES_ARCHIVED.inc()
                log.info("game archived", extra={"table": table.id, "outcome": table.game.outcome})
        await asyncio.gather(*(self._retire([table.id], table.kind.kept_when_over) for table in tables))
