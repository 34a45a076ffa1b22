"""The stored tries at the daily deal, and the one check of who may see a day's cards."""

from typing import Any

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred import Game

from ..db.database import Database
from ..db.schema import daily_tries
from ..protocol.daily import DailyResult
from ..tables.model.daily import SEAT


async def may_see(database: Database, day: str, reader: str | None, today: str) -> bool:
    """Until a day ends, its cards are only for those who have played every hand."""
    if day < today:
        return True
    theirs = select(daily_tries.c.hands).where(daily_tries.c.day == day, daily_tries.c.user_id == reader)
    row = await database.first(theirs) if reader else None
    return row is not None and row.hands is not None


async def file_try(connection: AsyncConnection, record: dict[str, Any], game: Game) -> None:
    hands = None if game.outcome == "abandoned" else results_of(game)
    this = update(daily_tries).where(daily_tries.c.table_id == record["id"])
    await connection.execute(this.values(ended_at=record["finished_at"], hands=hands))


def results_of(game: Game) -> list[DailyResult]:
    ours, results = game.rules.variant.side_of[SEAT], []
    for hand, result in game.sheet:
        points = result.points[ours] - result.points[1 - ours]
        if contract := hand.contract:
            tricks = hand.tricks_won[game.rules.variant.side_of[contract.seat]]
            results.append(DailyResult(points, contract.bid, contract.seat, tricks))
        else:
            results.append(DailyResult(points, None, None, None))
    return results
