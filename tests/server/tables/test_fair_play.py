"""Cheats and accidents that take more than one command, each with its right value."""

import pytest

from fivehundred_server.clock import MINUTE, SECOND
from fivehundred_server.protocol import limits
from tests.server.club import NAMES, PASSWORD


async def rated_game(club, **settings):
    players = [await club.member(name) for name in NAMES]
    await club.begun(players, rated=True, **settings)
    return players


async def test_sitting_down_withdraws_a_request_for_another_seat(club):
    host, away = await club.guest("Host"), await club.guest("Away")
    table = (await host.do("table.create", private=True))["table"]
    await away.do("table.join", table=table, seat=2)
    await host.do("table.watch", table=table)
    await away.close()
    await host.sees_seat(2, present=False)
    await host.do("table.ask_seat", seat=2)
    await host.do("table.join", seat=1)
    assert await host.refused("table.answer_seat", seat=2, user=host.id, accept=True) == "stale"
    assert [seat and seat["name"] for seat in host.view["seats"]] == [None, "Host", "Away", None]


async def test_a_request_made_before_a_table_was_rated_cannot_seat_a_guest(club):
    host, away, guest = await club.member("Host"), await club.member("Away"), await club.guest()
    await host.do("table.join", table=(await host.do("table.create", private=True))["table"])
    await away.do("table.join", table=host.table, seat=2)
    await away.close()
    await host.sees_seat(2, present=False)
    await guest.do("table.ask_seat", table=host.table, seat=2)
    await host.do("table.configure", rated=True)
    assert await host.refused("table.answer_seat", seat=2, user=guest.id, accept=True) == "forbidden"


async def test_a_stand_in_and_back_does_not_wind_the_clock(club):
    north, *_ = await club.game(turn_seconds=10)
    deadline = north.view["deadline"]
    await club.wait(300)
    await north.do("table.stand_in", seat=0)
    await north.do("table.back")
    assert north.view["deadline"] == deadline


async def test_each_kind_of_offer_stops_a_turns_clock_once(club):
    north, east, *_ = await club.game(turn_seconds=10)
    deadline = north.view["deadline"]
    await north.do("offer", kind="concede")
    await club.wait(30 * SECOND)
    await east.do("offer", kind="concede")
    assert east.view["deadline"] == deadline + 30 * SECOND
    await club.wait(10 * SECOND)
    assert east.events("bid")[0]["by_bot"] and "offer" not in east.view


@pytest.mark.parametrize("away_for", [0, 3 * MINUTE])
async def test_who_concedes_loses_though_an_opponent_has_a_stand_in(club, away_for):
    await club.restart(heartbeat=MINUTE)
    north, east, south, west = await rated_game(club, turn_seconds=0, private=True)
    await east.close()
    await north.sees_seat(1, present=False)
    await north.do("table.stand_in", seat=1)
    await north.do("table.pause")
    await club.wait(away_for)
    await north.do("table.resume")
    await north.do("offer", kind="concede")
    await south.do("answer", offer=north.view["offer"]["id"], accept=True)
    record = (await club.record(north.table))[1]
    assert (record["leavers"], record["winner"]) == ([], 1)
    assert (await club.api("GET /api/me/export", north))[1]["profile"]["rating"]["rating"] == 1461
    assert (await club.api("GET /api/me/export", west))[1]["profile"]["rating"]["rating"] == 1539


async def test_a_rated_seat_is_free_to_its_own_player_alone(club):
    north, east, *_ = await rated_game(club, turn_seconds=0)
    await east.do("table.leave")
    for other in (await club.guest(), await club.guest(bot=True), await club.member("Stranger")):
        assert await other.refused("table.join", table=north.table) == "seat_taken"
    assert (await east.do("table.join"))["seat"] == 1


async def test_rematches_count_as_new_tables(club):
    await club.restart(rate_limits=True)
    (host,) = await club.game(1, pace="instant")
    for made in range(1, 60):  # noqa: B007
        await host.do("offer", kind="concede")
        await host.sees(phase="over")
        if not (ack := await host.send("table.rematch"))["ok"]:
            break
        host.table = ack["table"]
        await host.until(lambda: host.updates and host.events("dealt"))
        await host.until(lambda: host.you["legal"])
        await club.wait(20)
    assert (made, ack["error"]["code"]) == (30, "rate_limited")


async def test_a_deleted_user_has_no_place_in_the_rematch(club):
    players = [await club.member(name) for name in NAMES]
    await club.finished(players)
    assert (await club.api("DELETE /api/me", players[0], password=PASSWORD))[0] == 200
    east = players[1]
    east.table = (await east.do("table.rematch"))["table"]
    assert [seat and seat["name"] for seat in east.view["seats"]] == [None, *NAMES[1:]]
    assert east.view["host"] == east.id


async def test_a_deleted_users_request_for_a_seat_goes_with_them(club):
    north, east = await club.seated(2, private=True)
    await east.close()
    await north.sees_seat(1, present=False)
    asker = await club.guest()
    await asker.do("table.ask_seat", table=north.table, seat=1)
    assert (await asker.do("table.mine"))["tables"] == []
    await club.api("DELETE /api/me", asker)
    await north.sees_seat(1, asked_by=None)


async def test_a_removal_that_names_its_user_is_safe_to_send_again(club):
    north, east = await club.seated(2)
    await north.do("table.remove", seat=1, user=east.id)
    await (await club.guest("Next")).do("table.join", table=north.table, seat=1)
    await north.do("table.remove", seat=1, user=east.id)
    assert north.view["seats"][1]["name"] == "Next"


async def test_a_game_that_nobody_bids_in_is_abandoned(club, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_IN_A_GAME", 3)
    players = await club.game(rules="hands=1", pace="instant")
    for _ in range(12):
        await players[0].until(lambda: players[0].view["to_act"] is not None)
        await players[players[0].view["to_act"]].do("bid", bid="PASS")
        await players[0].hear_all()
    await players[0].sees(outcome="abandoned")
    assert len((await club.record(players[0].table))[1]["hands"]) == 3


@pytest.mark.parametrize(("minutes", "leavers"), [(1, []), (2, [1])])
async def test_a_stand_in_makes_a_leaver_after_two_minutes(club, minutes, leavers):
    await club.restart(heartbeat=MINUTE)
    north, east, _, west = await rated_game(club, turn_seconds=0, private=True)
    await east.do("table.stand_in", seat=1)
    await north.do("table.pause")
    await club.wait(minutes * MINUTE)
    await north.do("table.resume")
    await west.do("offer", kind="concede")
    await club.wait(SECOND)
    assert (await club.record(north.table))[1]["leavers"] == leavers


async def test_pausing_a_rated_game_does_not_wind_the_clock(club):
    north, *_ = await rated_game(club, turn_seconds=10, private=True)
    await club.wait(7 * SECOND)
    await north.do("table.pause")
    await club.wait(5 * SECOND)
    await north.do("table.resume")
    assert north.view["deadline"] == club.now + 3 * SECOND


async def test_new_partners_at_a_rated_table_must_say_ready_again(club):
    host, other = await club.member("Host"), await club.member("Other")
    await host.do("table.join", table=(await host.do("table.create", rated=True))["table"])
    await other.do("table.join", table=host.table)
    await other.do("table.ready")
    await host.do("table.swap", seats=[0, 1])
    assert not host.view["seats"][0]["ready"]
