from bench import history as bench
from fivehundred_server.archive import history
from fivehundred_server.db.database import Database


async def test_history_and_the_leaderboard_are_read_from_their_indexes(backend):
    backend.data_dir.mkdir()
    database = Database(backend.database_url, backend.data_dir)
    await database.migrate()
    await bench.fill(database, games=3000, users=3000)
    assert "ix_results_history" in await bench.plan(
        database, history.page_query(bench.KEEN, False, "9-x", 21)
    )
    assert "ix_ratings_leaders" in await bench.plan(database, history.leaders_query(4))
    await database.close()
