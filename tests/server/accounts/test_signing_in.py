"""A guest who signs in keeps their games and their seat."""

import asyncio

import pytest
from sqlalchemy import text

from fivehundred import verify
from fivehundred_server.accounts.users import Users
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.tables.runtime.tables import Tables
from tests.server.archive.test_database import connected
from tests.server.club import NAMES, PASSWORD, concede
from tests.server.guests import Guest


async def sign_in(club, guest, password=PASSWORD):
    return await club.api("POST /api/sessions", guest, username="Ada", password=password)


async def seats_in_history(club, user):
    await club.server.runtime.deliver()
    _, page = await club.api(f"GET /api/players/{user.id}/games")
    return {game["id"]: game["seat"] for game in page["games"]}


async def four(club):
    return [await club.guest(name) for name in NAMES]


async def test_games_and_seat_go_to_the_account_and_a_repeat_changes_nothing(either_club, monkeypatch):
    monkeypatch.setattr("fivehundred_server.accounts.users._BATCH", 1)
    club = either_club
    ada, players = await club.member("Ada"), await four(club)
    filed = [await club.finished(players) for _ in range(2)]
    await club.server.runtime.deliver()
    live = await club.begun(players)
    hand = players[0].you["hand"]

    assert (await sign_in(club, players[0], "wrong"))[0] == 403
    assert await seats_in_history(club, ada) == {}
    for _ in range(2):
        status, answer = await sign_in(club, players[0])
        assert status == 201
        assert await seats_in_history(club, ada) == dict.fromkeys(filed, 0)
    assert (await club.api("GET /api/me", players[0]))[0] == 403

    again = await club.window(Guest(**answer), watch=False)
    await again.do("table.watch", table=live)
    assert again.you["hand"] == hand
    await concede([again, *players[1:]], 1)
    assert await seats_in_history(club, ada) == dict.fromkeys([*filed, live], 0)
    _, record = await club.record(filed[0])
    assert record["players"][0] == ada.user and verify(record).winner == 0
    _, profile = await club.api(f"GET /api/players/{players[2].id}")
    assert [(each["partner"]["name"], each["games"]) for each in profile["partners"]] == [("Ada", 3)]


async def test_a_game_that_is_filed_during_or_after_the_move_is_kept(either_club):
    club = either_club
    ada, players = await club.member("Ada"), await four(club)
    left = await club.begun(players)
    await players[0].do("table.leave")
    during = await club.finished([players[0], *(await four(club))[1:]])
    await asyncio.gather(sign_in(club, players[0]), club.record(during))
    await concede(players[1:], 0)
    assert (await club.record(left))[1]["players"][0] == ada.user | {"absence": "left"}
    assert await seats_in_history(club, ada) == {left: 0, during: 0}


@pytest.mark.parametrize("filed_first", [True, False])
async def test_a_game_that_both_played_keeps_both_until_the_account_is_deleted(either_club, filed_first):
    club = either_club
    ada, players = await club.member("Ada"), await four(club)
    players[1] = ada
    table = await club.begun(players)
    if not filed_first:
        await sign_in(club, players[0])
    await concede(players[1:2] * 2 + players[2:], 1)
    await club.server.runtime.deliver()
    assert (await sign_in(club, players[0]))[0] == 201
    assert await seats_in_history(club, ada) == {table: 1}
    assert [player["name"] for player in (await club.record(table))[1]["players"][:2]] == ["North", "Ada"]

    await club.api("DELETE /api/me", ada, password=PASSWORD)
    assert {player["name"] for player in (await club.record(table))[1]["players"][:2]} == {"Deleted player"}
    async with connected(club.config.database_url, club.config.data_dir) as connection:
        assert "North" not in list(await connection.scalars(text("SELECT name FROM users")))


async def test_a_substitutes_moves_go_with_them(club):
    ada, late = await club.member("Ada"), await club.guest("Late")
    players = await club.game(private=True)
    table = players[0].table
    await players[0].close()
    await players[1].sees_seat(0, present=False)
    await late.do("table.ask_seat", table=table, seat=0)
    await players[1].do("table.answer_seat", seat=0, user=late.id, accept=True)
    await late.do("bid", bid="7H")
    await sign_in(club, late)
    await club.server.tables.close(table)
    _, record = await club.record(table)
    assert record["substitutes"] == [{"seat": 0, **ada.user}]
    assert (await club.api(f"GET /api/games/{table}/hands/1"))[1]["steps"][1]["name"] == "Ada"
    (game,) = (await club.api("GET /api/players/Ada/games", ada))[1]["games"]
    assert game["substitutes"] == record["substitutes"]


@pytest.mark.parametrize(("owner", "step"), [(Users, "merge"), (Tables, "transfer"), (Tables, "forget")])
async def test_a_move_that_is_cut_short_is_finished_by_trying_again(club, monkeypatch, owner, step):
    ada, players = await club.member("Ada"), await four(club)
    filed, live = await club.finished(players), await club.begun(players)

    async def fail(*_):
        raise Unavailable

    with monkeypatch.context() as patched:
        patched.setattr(owner, step, fail)
        assert (await sign_in(club, players[0]))[0] == 503
    assert (await sign_in(club, players[0]))[0] == 201
    assert await seats_in_history(club, ada) == {filed: 0}
    assert (await club.state(live)).seat_of(ada.id) == 0


async def test_another_account_or_a_program_gives_up_nothing(club):
    ada, others = await club.member("Ada"), [await club.member("Bo"), await club.guest("Robot", bot=True)]
    table = await club.finished([*others, *(await four(club))[2:]])
    for seat, other in enumerate(others):
        assert (await sign_in(club, other))[0] == 201
        assert (await club.api("GET /api/me", other))[0] == 200
        assert await seats_in_history(club, other) == {table: seat}
    assert await seats_in_history(club, ada) == {}
