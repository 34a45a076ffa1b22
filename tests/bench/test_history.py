from sqlalchemy import insert

from bench.waits import __main__ as waits
from bench.waits import indexes
from bench.waits.site import fill
from bench.waits.sizes import Size
from fivehundred_server.db.database import Database
from fivehundred_server.db.schema import users

TINY = Size(users=8, games=4, own_games=2, long_game=1, tables=1, nights=2, entrants=8, tries=3)


async def test_history_and_the_leaderboard_are_read_from_their_indexes(backend):
    backend.data_dir.mkdir()
    database = Database(backend.database_url, backend.data_dir)
    await database.migrate()
    async with database.transaction() as connection:
        keen = {"id": "keen", "name": "", "likeness": "", "bot": False, "banned": False, "created_at": 0}
        await connection.execute(insert(users).values(keen))
    await fill(database, TINY._replace(users=3000, games=3000), "keen")
    for index in indexes.QUERIES:
        assert index in await indexes.plan(database, index)
    await database.close()


async def test_the_benchmark_of_waits_measures_every_route_and_interface(capsys, monkeypatch):
    monkeypatch.setattr("bench.waits.timing._MOST_RUNS", 1)
    monkeypatch.setattr("bench.waits.over_http._CROWDED", ["/api/tournaments/{tournament}/ladder"])
    await waits.compare([TINY], False, waits.PARTS)
    await waits.crowd(TINY, False)
    printed = capsys.readouterr().out
    for row in ("Page: a ladder", "Terminal: a replay", "Python: a lobby", "Operator: a backup"):
        assert f"| {row} |" in printed
    assert "| `/api/me/export` |" in printed and "/ladder` | 30 |" in printed
