"""The machine's clock steps back, or jumps forward and is corrected."""

import pytest

from fivehundred_server.clock import DAY, HOUR, MINUTE, SECOND
from tests.server.club import Club, concede
from tests.server.tournaments.evening import Evening, latest

YEAR = 365 * DAY


async def step(club, by):
    club.now += by
    await club.wait()


async def clock_runs_out(club, viewer):
    await viewer.hear_all()
    assert viewer.view["deadline"] == club.now + 10 * SECOND
    made = len(viewer.view["bids"])
    await club.wait(10 * SECOND - 1)
    assert len(viewer.view["bids"]) == made
    await club.wait(1)
    assert len(viewer.view["bids"]) == made + 1


@pytest.mark.parametrize("steps", [[-HOUR], [YEAR, -YEAR]])
async def test_clocks_run_out_at_old_tables_and_new(either_club, steps):
    club = either_club
    north, *_ = await club.game(turn_seconds=10)
    for by in steps:
        await step(club, by)
    await clock_runs_out(club, north)
    newcomer, *_ = await club.game(turn_seconds=10)
    await clock_runs_out(club, newcomer)


async def test_bots_play_on_and_offers_lapse_after_a_step_back(club):
    (alone,) = await club.game(1, turn_seconds=0)
    players = await club.game(turn_seconds=0)
    await alone.do("bid", bid="7H")
    await players[0].do("offer", kind="concede")
    await step(club, -HOUR)
    assert players[1].view["offer"]["deadline"] == club.now + 30 * SECOND
    await club.wait(seconds=30)
    assert len(alone.view["bids"]) >= 4 and "offer" not in players[1].view


async def test_a_move_that_comes_before_the_step_is_noticed_puts_the_table_right(club):
    players = await club.game(turn_seconds=10)
    club.now -= HOUR
    await players[0].do("bid", bid="7H")
    assert players[1].view["deadline"] == club.now + 10 * SECOND
    await concede(players, 1)
    _, record = await club.record(players[0].table)
    assert record["started_at"] == record["finished_at"] == club.now


async def test_a_step_while_the_server_is_down_is_found_even_at_tables_that_nobody_opens(either_club):
    club = either_club
    await step(club, YEAR)
    north, *_ = await club.game(turn_seconds=10)
    (host,) = await club.seated(1)
    await club.restart(down_for=-YEAR)
    north = await club.window(north)
    await club.wait(seconds=6)  # The old process's lease runs out.
    assert [seat["present"] for seat in north.view["seats"]] == [True, False, False, False]
    await club.wait(north.view["deadline"] - club.now)
    assert len(north.view["bids"]) == 1
    assert host.table in await club.server.store.overdue(club.now + 30 * MINUTE, 9)


async def test_another_process_s_jump_is_forgotten_once_it_is_corrected(networked):
    club, other = Club(networked), Club(networked)
    await club.open()
    await other.open()
    north, *_ = await club.game(turn_seconds=10)
    await step(other, YEAR)
    await club.wait()
    await step(other, -YEAR)
    await other.close()
    await club.wait(seconds=40)
    assert north.view["bids"] and all(seat["present"] for seat in north.view["seats"])
    await club.close()


async def test_a_spent_quota_fills_again_after_a_step_back(club):
    await club.restart(rate_limits=True)
    (north,) = await club.seated(1)
    for _ in range(20):
        await north.do("chat", text="Hello")
    assert await north.refused("chat", text="Hello") == "rate_limited"
    await step(club, -HOUR)
    await north.do("chat", text="Hello")


async def test_a_round_keeps_the_time_that_it_had_left_after_a_step_back(club):
    night = await Evening(club).open(4, hands=9, minutes=20, break_seconds=10)
    (table,) = await night.start()
    ada, *_ = await night.sit(table)
    await night.until(lambda whole: whole["tables"][0]["started"])
    await step(club, -HOUR)
    ends_at = club.now + 20 * MINUTE
    await ada.until(lambda: ada.view["tournament"]["ends_at"] == latest(ada)["ends_at"] == ends_at)

    await night.direct("end_table", table=table["table"])
    await ada.until(lambda: latest(ada)["status"] == "between")
    await step(club, -HOUR)
    await club.wait(seconds=12)
    assert (await night.whole())["round"] == 2


async def test_a_jump_forward_ends_no_tournament_and_its_correction_gives_the_round_its_time_back(club):
    night = await Evening(club).open(4, hands=9, minutes=20)
    (table,) = await night.start()
    ada, *_ = await night.sit(table)
    await night.until(lambda whole: whole["tables"][0]["started"])
    ends_at = club.now + 20 * MINUTE
    await step(club, YEAR)
    await step(club, -YEAR)
    whole = await night.whole()
    assert (whole["status"], whole["ends_at"], ada.view["phase"]) == ("playing", ends_at, "auction")


async def test_a_round_gets_back_the_time_for_which_no_server_ran(either_club):
    club = either_club
    night = await Evening(club).open(4, hands=9, minutes=20, pace="normal")
    (table,) = await night.start()
    players = await night.sit(table)
    for player in players:
        await player.sees(phase="auction")
    for _ in players:  # The hand is thrown in, so the table is about to deal, and would stop for time.
        await next(each for each in players if each.you["legal"]).do("bid", bid="PASS")
        await club.wait()
    ends_at = club.now + 20 * MINUTE

    for outage in (HOUR, 3 * MINUTE):
        await club.restart(down_for=outage)
        ada = await club.window(players[0])
        await club.wait(seconds=2)
        ends_at += outage
        assert (await night.whole())["ends_at"] == ada.view["tournament"]["ends_at"] == ends_at
        assert ada.view["phase"] == "auction"


async def test_an_outage_adds_nothing_to_a_round_that_is_paused_or_out_of_time(club):
    paused, late = [await Evening(club).open(4, hands=9, minutes=minutes) for minutes in (20, 0.05)]
    for night in (paused, late):
        await night.sit(*await night.start())
    await paused.direct("pause")
    ran_out_at = club.now + 3 * SECOND
    await club.wait(seconds=4)
    await club.restart(down_for=HOUR)
    await club.wait(seconds=2)
    await paused.direct_again("resume")
    assert (await paused.whole())["ends_at"] == club.now + 20 * MINUTE
    assert (await late.whole())["ends_at"] == ran_out_at
