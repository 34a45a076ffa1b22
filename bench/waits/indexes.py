"""What the archive's indexes are worth."""

from collections.abc import AsyncIterator
from functools import partial

from sqlalchemy import text

from fivehundred_server.archive import history
from fivehundred_server.db.database import Database

from .over_http import FAR_BACK, fetch, session
from .site import Site, run_sql
from .timing import timed

QUERIES = {
    "ix_results_history": history.page_query("user0", False, "1000-game", 21),
    "ix_ratings_leaders": history.leaders_query(4),
}
_ROUTES = {
    "the first page of history": "/api/players/{player}/games",
    "a page far back": FAR_BACK,
    "a profile": "/api/players/{player}",
    "the leaderboard": "/api/leaderboard",
}


async def plan(database: Database, index: str) -> str:
    """How the database answers the query that this index is for."""
    async with database.reading() as connection:
        sql = QUERIES[index].compile(dialect=connection.dialect, compile_kwargs={"literal_binds": True})
        rows = await connection.execute(text(f"EXPLAIN {'QUERY PLAN' * database.is_sqlite} {sql}"))
        return "; ".join(str(row[-1]).strip() for row in rows)


async def without_indexes(site: Site) -> AsyncIterator[tuple[str, float]]:
    """It drops them, so it comes last."""
    for index in QUERIES:
        await run_sql(site.database, f"DROP INDEX {index}")
    async with session(site, site.player["token"]) as http:
        for name, route in _ROUTES.items():
            yield name, await timed(partial(fetch, http, site.path(route)))
