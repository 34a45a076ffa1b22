"""python -m bench.history: the archive's queries at 100,000 games, with their indexes and without."""

import argparse
import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from sqlalchemy import Table, insert, text

from fivehundred import Game
from fivehundred_server.archive import filing, history
from fivehundred_server.archive.shapes import Player
from fivehundred_server.db import schema
from fivehundred_server.db.database import AnySelect, Database
from tests.services import PostgresServer

USERS = 20_000
KEEN = "user0"  # In one game of twenty.
_AT_ONCE = 2000
_UNPLAYED = Game()


async def fill(database: Database, games: int, users: int) -> None:
    """Made-up rows. The records are empty, as none of these queries reads one."""
    random, ids = Random(1), [f"user{number}" for number in range(users)]
    blank: dict[str, object] = {"bot": False, "banned": False, "created_at": 0}
    tables: dict[Table, list[dict[str, object]]] = {
        schema.users: [{"id": user, "name": user, "likeness": user, **blank} for user in ids],
        schema.accounts: [{"user_id": u, "username": u, "likeness": u, "password_hash": ""} for u in ids],
        schema.ratings: [
            {"user_id": u, "players": 4, "mu": random.gauss(25, 4), "sigma": 3, "games": 20} for u in ids
        ],
        schema.games: [],
        schema.results: [],
    }
    for number in range(games):
        players = random.sample(ids[1:], 4)
        players[0] = players[0] if number % 20 else KEEN
        record = {
            **{"sides": [[0, 2], [1, 3]], "substitutes": []},
            **{"id": f"game{number}", "finished_at": number, "private": number % 3 == 0, "rated": False},
            **{"scores": [500, 0], "winner": 0, "outcome": "won", "hands": [], "leavers": []},
            **{"sides": [[0, 2], [1, 3]], "substitutes": []},
            "players": [{"id": user, "name": user, "bot": False} for user in players],
        }
        summary = filing.summary_of(record)
        tables[schema.games].append(
            {"id": record["id"], "finished_at": number, "summary": summary, "record": {}}
        )
        tables[schema.results] += (
            filing.result_of(record, _UNPLAYED, user, n) for n, user in enumerate(players)
        )
    for table, rows in tables.items():
        for start in range(0, len(rows), _AT_ONCE):
            async with database.transaction() as connection:
                await connection.execute(insert(table), rows[start : start + _AT_ONCE])
    await _run(database, "ANALYZE")


async def plan(database: Database, query: AnySelect) -> str:
    async with database.transaction() as connection:
        sql = query.compile(dialect=connection.dialect, compile_kwargs={"literal_binds": True})
        rows = await connection.execute(text(f"EXPLAIN {'QUERY PLAN' * database.is_sqlite} {sql}"))
        return "\n".join(str(row[-1]) for row in rows)


async def _run(database: Database, sql: str) -> None:
    async with database.transaction() as connection:
        await connection.execute(text(sql))


async def _milliseconds(ask: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(9):
        started = perf_counter()
        await ask()
        times.append(1000 * (perf_counter() - started))
    return median(times)


async def _measure(url: str | None, directory: Path, games: int) -> None:
    database = Database(url, directory)
    await database.migrate()
    await fill(database, games, USERS)
    archive = history.History(database)
    asks: dict[str, Callable[[], Awaitable[object]]] = {
        "first page": lambda: archive.games(KEEN, True, None, 20),
        "a page far back": lambda: archive.games(KEEN, False, "1000-game1000", 20),
        "profile": lambda: archive.profile(Player(KEEN, KEEN, False), True),
        "leaderboard": lambda: archive.leaderboard(4),
    }
    print("\nSQLite" if database.is_sqlite else "\nPostgreSQL")
    for query in (history.page_query(KEEN, False, "1000-game1000", 21), history.leaders_query(4)):
        print(await plan(database, query))
    indexed = {name: await _milliseconds(ask) for name, ask in asks.items()}
    for index in ("ix_results_history", "ix_ratings_leaders"):
        await _run(database, f"DROP INDEX {index}")
    for name, ask in asks.items():
        print(f"{name:<16}{indexed[name]:7.1f} ms, or {await _milliseconds(ask):7.1f} ms without the indexes")
    await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as directory, PostgresServer() as postgres:
        for url in (None, postgres.create_database()):
            asyncio.run(_measure(url, Path(directory), games))


if __name__ == "__main__":
    main()
