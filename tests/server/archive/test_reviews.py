import asyncio

from fivehundred_server.archive import reviews
from fivehundred_server.clock import MINUTE
from tests.server.club import LAYDOWN, NAMES, concede


async def passed_up(club):
    """North, who cannot lose a trick, passes."""
    players = [await club.guest(name) for name in NAMES]
    table = await club.begun(players, deals=[LAYDOWN])
    await players[0].do("bid", bid="PASS")
    await concede(players, 1)
    return f"/api/games/{table}/review"


async def until_done(club, path):
    async with asyncio.timeout(110):
        while (review := (await club.api(f"GET {path}"))[1])["done"] < review["total"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return review


async def test_a_review_is_queued_outlives_its_server_and_is_then_cached(either_club):
    club, path = either_club, await passed_up(either_club)
    assert (await club.api(f"GET {path}"))[0] == 404
    status, review = await club.api(f"POST {path}")
    assert (status, review["done"], review["total"]) == (202, 0, 1)
    await club.restart(down_for=3 * MINUTE)
    review = await until_done(club, path)
    (worst,) = review["costliest"]
    assert (worst["seat"], worst["move"]["bid"], worst["grade"]) == (0, "PASS", "blunder")
    assert await club.api(f"POST {path}") == (202, review)


async def test_the_queue_is_bounded(club, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_HANDS_WAITING", 1)
    paths = [await passed_up(club), await passed_up(club)]
    assert [(await club.api(f"POST {path}"))[0] for path in (*paths, paths[0])] == [202, 429, 202]


async def test_a_long_game_takes_no_more_room_in_the_queue_than_its_first_hands(club, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_HANDS_WAITING", 2)
    monkeypatch.setattr(reviews, "_PROMPT_HANDS", 1)
    players = [await club.guest(name) for name in NAMES]
    table = await club.begun(players, pace="instant")
    for _ in range(12):
        await players[0].until(lambda: players[0].view["to_act"] is not None)
        await players[players[0].view["to_act"]].do("bid", bid="PASS")
        await players[0].hear_all()
    await players[1].until(lambda: len(players[1].events("dealt")) == 4)
    await concede(players, 1)
    paths = [f"/api/games/{table}/review", await passed_up(club)]
    assert [(await club.api(f"POST {path}"))[0] for path in paths] == [202, 202]
