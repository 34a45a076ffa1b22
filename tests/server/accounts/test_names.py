"""A user's name in what they have left behind."""

from fivehundred_server.clock import DAY
from fivehundred_words import m
from tests.server.club import PASSWORD, concede
from tests.server.tournaments.evening import Evening


async def test_a_deleted_users_name_leaves_tables_and_their_rematches(club):
    players = await club.game()
    chosen = (await players[0].do("table.create", name="North's own"))["table"]
    await players[1].do("table.join", table=chosen)
    await club.api("DELETE /api/me", players[0])
    await players[1].hear_all()
    assert players[1].view["settings"]["name"] == "North's own"
    await players[2].hear_all()
    assert players[2].view["settings"]["name"] == "East's table"

    players = await club.game()
    await concede(players, 1)
    await club.api("DELETE /api/me", players[0])
    players[1].table = (await players[1].do("table.rematch"))["table"]
    assert players[1].view["settings"]["name"] == "East's table"


async def test_a_deleted_users_name_leaves_every_night_of_their_series(either_club):
    club = either_club
    night = await Evening(club).open(4, rounds=1)
    first, founder, player = night.id, night.director, night.players[0]
    await night.enter_round()
    await club.restart(down_for=2 * DAY)
    await club.wait(seconds=2)
    night.id = (await night.direct_again("repeat"))["tournament"]
    await night.direct("add", user=player.id)
    (table,) = await night.start()
    await club.api("DELETE /api/me", founder)

    paths = [
        f"tournaments/{first}",
        f"tournaments/{night.id}",
        f"tournaments/{first}/ladder",
        f"players/{player.id}/tournaments",
    ]
    answers = [await club.api(f"GET /api/{path}") for path in paths]
    unnamed, heirs = (str(m.night.default_name(director=name)) for name in (None, "P0"))
    assert [answer["name"] for _, answer in answers[:3]] == [unnamed, heirs, unnamed]
    assert "Director" not in str(answers) + str((await club.state(table["table"])).name)


async def test_a_guest_who_registers_or_gives_a_first_name_goes_by_it_in_their_games(either_club):
    club = either_club
    players = [await club.guest(name) for name in ("Guest", "Guest", "Ben", "Cleo")]
    table = await club.finished(players)
    await club.server.runtime.deliver()
    await club.api("POST /api/me/account", players[0], username="Ada", password=PASSWORD)
    await club.api("POST /api/me/name", players[1], name="Ben")
    await club.api("POST /api/me/name", players[3], name="Somebody else")
    (listed,) = (await club.api("GET /api/players/Ada/games"))[1]["games"]
    (exported,) = (await club.api("GET /api/me/export", players[2]))[1]["games"]
    for game in (listed, exported, (await club.record(table))[1]):
        assert [each["name"] for each in game["players"]] == ["Ada", "Ben (2)", "Ben", "Cleo"]
        assert game["players"][0]["username"] == "Ada"


async def test_a_guest_who_registers_goes_by_that_name_on_their_nights_and_exports_them(club):
    night = await Evening(club).open(3, rounds=1)
    guest, first = await night.arrive("Guest"), night.id
    await night.enter_round()
    await club.restart(down_for=2 * DAY)
    await club.wait(seconds=2)
    night.id = (await night.direct_again("repeat"))["tournament"]
    await night.direct("add", user=guest.id)
    await club.api("POST /api/me/account", guest, username="Ada", password=PASSWORD)
    nights = (await club.api("GET /api/me/export", guest))[1]["tournaments"]
    assert [each["id"] for each in nights] == [first, night.id]
    assert "Guest" not in str(nights) and all("Ada" in str(each["entrants"]) for each in nights)
