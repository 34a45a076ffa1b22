"""Each runs on both stores, and again with the server restarting in the middle."""

import pytest

from fivehundred import replay
from fivehundred_server.clock import DAY, HOUR, MINUTE, SECOND


@pytest.fixture
def club(either_club):
    return either_club


@pytest.fixture(params=["steady", "restarting"])
def meanwhile(request, club):
    """Gives back those who stay: on new connections, if the server restarted."""

    async def perhaps_restart(*staying):
        if request.param == "restarting":
            await club.restart()
            staying = [await club.window(guest) for guest in staying]
            await club.wait(6 * club.config.heartbeat)  # The old process's lease runs out.
        return staying

    return perhaps_restart


async def run_out_the_clock(club, viewer):
    await viewer.hear_all()
    await club.wait(viewer.view["deadline"] - club.now)


async def test_everyone_sees_who_is_away_and_the_seat_stays_theirs(club, meanwhile):
    north, east, *_ = await club.game(turn_seconds=0)
    await east.close()
    await north.sees_seat(1, present=False)
    (north,) = await meanwhile(north)
    assert not north.view["seats"][1]["present"]
    assert await (await club.guest()).refused("table.join", table=north.table, seat=1) == "seat_taken"
    assert (await club.window(east)).you["hand"] == east.you["hand"]
    await north.sees_seat(1, present=True)


async def test_when_a_clock_runs_out_a_bot_moves_and_a_late_move_is_refused(club, meanwhile):
    north, east, *_ = await club.game(turn_seconds=10)
    north, east = await meanwhile(north, east)
    turn = north.view["turn"]
    await club.wait(north.view["deadline"] - club.now - 1)
    assert north.view["bids"] == []
    await club.wait(1)
    (made,) = east.events("bid")
    assert made["by_bot"] and "stand_in" not in east.view["seats"][0]
    for bid in ("PASS", made["bid"]):
        assert await north.refused("bid", turn=turn, bid=bid) == "stale"


async def test_after_two_timeouts_a_stand_in_plays_promptly_until_the_person_returns(club, meanwhile):
    north, *others = await club.game(turn_seconds=10)
    await north.close()
    await run_out_the_clock(club, others[0])
    for player in others:
        await player.do("bid", bid="PASS")
    (east,) = await meanwhile(others[0])
    await run_out_the_clock(club, east)
    assert east.view["seats"][0]["stand_in"] and east.view["deadline"] is None
    await club.wait(SECOND)
    assert [played["seat"] for played in east.view["trick"]] == [0]
    await club.window(north)
    await east.sees_seat(0, present=True, stand_in=None)


async def test_a_move_of_ones_own_ends_a_stand_in_and_the_count_of_timeouts(club):
    north, *others = await club.game(turn_seconds=10)
    await north.do("table.stand_in", seat=0)
    await north.do("bid", bid="7H")
    assert "stand_in" not in north.view["seats"][0]
    for player in others:
        await player.do("bid", bid="PASS")
    await run_out_the_clock(club, north)
    await north.move()
    for player in others:
        await player.move()
    await run_out_the_clock(club, north)
    assert len(north.events("stand_in")) == 1


async def test_with_no_clock_the_game_waits_until_the_others_call_a_stand_in(club, meanwhile):
    north, east, *_ = await club.game(turn_seconds=0)
    assert await east.refused("table.stand_in", seat=0) == "forbidden"
    await north.close()
    await east.sees_seat(0, present=False)
    (east,) = await meanwhile(east)
    await club.wait(seconds=50)
    assert east.view["bids"] == []
    await east.do("table.stand_in", seat=0)
    await club.wait(seconds=1)
    assert len(east.view["bids"]) == 1


async def test_someone_connected_but_long_silent_is_absent_too(club):
    _, east, *_ = await club.game(turn_seconds=0)
    await club.wait(2 * MINUTE)
    assert await east.refused("table.stand_in", seat=2) == "forbidden"
    await east.do("table.stand_in", seat=0)


async def test_a_private_table_is_paused_and_resumed_days_later(club, meanwhile):
    await club.restart(heartbeat=2 * HOUR)
    (public,) = await club.game(1)
    assert await public.refused("table.pause") == "forbidden"
    await public.close()
    north, east, *_ = await club.game(private=True, turn_seconds=30)
    await east.do("table.pause")
    assert await north.refused("bid", bid="7H") == "forbidden"
    assert north.you["legal"] is None
    await club.go_home()
    await meanwhile()
    await club.wait(10 * DAY)
    north = await club.window(north)
    await north.do("table.resume")
    assert north.view["deadline"] == club.now + 30 * SECOND
    await north.do("bid", bid="7H")


async def test_a_newcomer_takes_a_leavers_seat_from_the_next_deal(club, meanwhile):
    north, east, south, west = await club.game(turn_seconds=0)
    await west.do("table.leave")
    assert west.you is None and west.view["seats"][3]["open"]
    newcomer = await club.guest("Newcomer")
    assert (await newcomer.do("table.join", table=north.table))["seat"] == 3
    assert newcomer.you is None
    assert await west.refused("table.join") == "seat_taken"
    north, east, south, newcomer = await meanwhile(north, east, south, newcomer)
    for player in (north, east, south):
        await player.do("bid", bid="9NT" if player is north else "PASS")
    await club.wait(seconds=1)
    await north.move()
    await north.do("offer", kind="claim")
    await east.do("answer", offer=north.view["offer"]["id"], accept=True)
    await newcomer.sees(phase="scored")
    assert newcomer.you is None
    await club.wait(seconds=6)
    await north.sees_seat(3, name="Newcomer", present=True)
    assert len(newcomer.you["hand"]) == 10


async def test_who_left_cannot_take_another_seat_in_that_game(club, meanwhile):
    _, east, _, west = await club.game(turn_seconds=0)
    await east.do("table.leave")
    await west.do("table.leave")
    (west,) = await meanwhile(west)
    assert west.you is None
    assert await west.refused("table.join", seat=1) == "forbidden"
    assert (await west.do("table.join"))["seat"] == 3


async def test_the_host_gives_someone_on_a_new_device_their_seat_again(club, meanwhile):
    north, east, south, _ = await club.game(private=True, spectators=False)
    phone = await club.guest("East's phone")
    assert await phone.refused("table.ask_seat", table=north.table, seat=1) == "seat_taken"
    await east.close()
    await north.sees_seat(1, present=False)
    await phone.do("table.ask_seat", seat=1)
    north, south, phone = await meanwhile(north, south, phone)
    assert await south.refused("table.answer_seat", seat=1, user=phone.id, accept=True) == "forbidden"
    for _ in range(2):
        await north.do("table.answer_seat", seat=1, user=phone.id, accept=True)
    await south.sees_seat(1, name="East's phone", present=True)
    assert len(south.events("seat_given")) == 1
    await phone.hear_all()
    assert phone.you["hand"] == east.you["hand"]
    assert await (await club.window(east, watch=False)).refused("table.watch") == "forbidden"


async def test_a_host_on_a_new_device_is_let_back_by_any_player(club):
    north, east, *_ = await club.game(private=True)
    await north.close()
    await east.sees_seat(0, present=False)
    phone = await club.guest("North's phone")
    await phone.do("table.ask_seat", table=east.table, seat=0)
    await east.do("table.answer_seat", seat=0, user=phone.id, accept=True)
    await phone.sees(host=phone.id)
    await phone.do("bid", bid="7H")
    assert (await club.state(east.table)).game.hand.auction.calls[0].by == phone.id


async def test_bots_never_play_on_to_an_empty_room(club, meanwhile):
    (north,) = await club.game(1, turn_seconds=5)
    await north.move()
    await north.close()
    await club.until_empty()
    await meanwhile()
    await club.wait(MINUTE)
    north = await club.window(north)
    assert len(north.view["bids"]) == 1
    await club.wait(seconds=1)
    assert len(north.view["bids"]) == 2


async def test_bots_do_not_play_on_for_people_who_vanished_with_the_server(club):
    (north,) = await club.game(1)
    await north.move()
    await club.restart(down_for=10 * SECOND)
    await club.wait(MINUTE)
    assert len((await club.window(north)).view["bids"]) == 1


async def test_four_bots_play_only_while_someone_watches(club):
    host = await club.guest()
    await host.do("table.fill", table=(await host.do("table.create"))["table"])
    await club.wait(seconds=5)
    assert not (await club.state(host.table)).started
    await host.do("table.watch")
    await host.sees(phase="auction")
    await host.do("table.unwatch")
    await club.until_empty()
    await club.wait(seconds=20)
    assert (await club.state(host.table)).game.hand.auction.calls == ()


async def test_idle_tables_expire_and_a_game_that_began_is_archived_as_abandoned(club, meanwhile):
    await club.restart(heartbeat=MINUTE)
    (playing,), (waiting,) = await club.game(1), await club.seated(1)
    await playing.move()
    await club.go_home()
    await club.until_empty()
    await meanwhile()
    await club.wait(20 * MINUTE)
    assert (await club.record(playing.table))[0] == 404
    await club.wait(11 * MINUTE)
    _, record = await club.record(playing.table)
    assert (record["outcome"], record["winner"]) == ("abandoned", None)
    assert replay(record).hand.ended_by == "abandonment" and len(record["hands"][0]["bids"]) == 1
    assert (await club.record(waiting.table))[0] == 404
    assert (await (await club.guest()).do("lobby.watch"))["tables"] == []


async def test_nobody_is_charged_for_downtime(club):
    north, east, *_ = await club.game(turn_seconds=10)
    (idle,) = await club.game(1)
    await idle.close()
    await club.wait(seconds=9)
    await club.restart(down_for=HOUR)
    east = await club.window(east)
    await club.wait(seconds=9)
    assert east.view["bids"] == []
    assert not (await club.state(idle.table)).over
    await (await club.window(north)).do("bid", bid="7H")
