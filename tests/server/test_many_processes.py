"""Two servers on one Redis and one PostgreSQL, and one wound clock."""

import asyncio
from contextlib import AsyncExitStack

import pytest
import redis

from fivehundred_server.app import running
from fivehundred_server.clock import HOUR, SECOND
from tests.server.club import Club
from tests.server.guests import play_until


@pytest.fixture
async def club(networked):
    opened = Club(networked)
    await opened.open(heartbeat=SECOND)
    yield opened
    await opened.close()


class Other:
    """A second server, which a test may stop."""

    async def start(self, club):
        self._stack = AsyncExitStack()
        self.server = await self._stack.enter_async_context(running(club.config))
        self.url = self.server.url
        return self

    async def stop(self):
        await self._stack.aclose()


@pytest.fixture
async def other(club):
    started = await Other().start(club)
    yield started
    await started.stop()


async def test_a_game_with_its_players_and_a_bot_spread_over_processes(club, other):
    players = await club.game(3, urls=(club.url, other.url), pace="instant", rules="hands=1")
    watcher = await club.spectator(players[0].table, other.url)
    await players[0].do("chat", text="Hello over there")
    await watcher.until(lambda: watcher.messages("chat"))
    await play_until(players, "over")
    await watcher.sees(phase="over")
    assert len(watcher.events("card")) == 40 and len(watcher.messages("chat")) == 1
    assert players[0].events("card") == players[1].events("card") == watcher.events("card")


async def test_two_processes_never_both_win(club, other):
    north, *_ = await club.game()
    window = await club.window(north, other.url)
    turn = north.view["turn"]
    acks = await asyncio.gather(
        north.send("bid", turn=turn, bid="6S"), window.send("bid", turn=turn, bid="7H")
    )
    assert sorted(ack.get("error", {}).get("code", "ok") for ack in acks) == ["ok", "stale"]
    racers = [await club.guest("Racer", url) for url in (club.url, other.url)]
    table = (await north.do("table.create"))["table"]
    acks = await asyncio.gather(*(racer.send("table.join", table=table, seat=1) for racer in racers))
    assert sorted(ack["ok"] for ack in acks) == [False, True]


async def test_the_lobby_and_quick_play_span_processes(club, other):
    reader = await club.guest("Reader", other.url)
    await reader.do("lobby.watch")
    guests = [await club.guest("Quick", url) for url in (club.url, other.url) * 2]
    (table,) = {ack["table"] for ack in await asyncio.gather(*(guest.do("table.quick") for guest in guests))}
    rows = lambda: [row for message in reader.messages("lobby") for row in message["tables"]]  # noqa: E731
    await reader.until(lambda: any((row["table"], row["status"]) == (table, "playing") for row in rows()))


async def test_someone_is_away_only_when_no_process_has_them(club, other):
    north, east, *_ = await club.game()
    window = await club.window(north, other.url)
    await north.close()
    await club.server.rooms[east.table].wake()
    await east.hear_all()
    assert east.events("away") == []
    await window.close()
    await east.sees_seat(0, present=False)


async def test_a_player_whose_process_died_is_marked_away_and_not_timed_out(club, other):
    north, east, *_ = await club.game(urls=(other.url, club.url, club.url, club.url), turn_seconds=2)
    await other.stop()
    await club.wait(seconds=20)
    assert not east.view["seats"][0]["present"] and east.view["bids"] == []
    north = await club.window(north)
    assert north.view["deadline"] == club.now + 2 * SECOND
    await north.do("bid", bid="7H")


async def test_a_player_who_never_comes_back_does_not_stall_the_table(club, other):
    _, east, *_ = await club.game(urls=(other.url, club.url, club.url, club.url), turn_seconds=2)
    await other.stop()
    await club.wait(seconds=33)
    assert east.events("bid")[0]["by_bot"]


async def test_a_lost_notice_is_made_good_by_the_comparison(club, other):
    await club.restart(heartbeat=HOUR)
    north, east, *_ = await club.game(urls=(other.url, club.url, other.url, other.url), turn_seconds=0)
    club.server.store.listen(east.table, False)
    with redis.Redis.from_url(club.config.redis_url) as client:
        while client.pubsub_numsub(f"fh:0:{east.table}")[0][1] > 1:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    await north.do("bid", bid="7H")
    await club.server.runtime.compare()
    await east.sees(to_act=1)


async def test_what_a_cut_subscription_missed_arrives_when_it_is_renewed(club, other):
    north, east, *_ = await club.game(urls=(other.url, club.url, other.url, other.url))
    with redis.Redis.from_url(club.config.redis_url) as client:
        client.client_kill_filter(_type="pubsub")
        client.script_flush()
    await north.do("chat", text="Can you hear me?")
    await east.until(lambda: east.messages("chat"))
    await north.do("bid", bid="7H")
    await east.sees(to_act=1)


async def test_hundreds_of_calls_at_once_each_get_their_own_reply(club):
    values = [str(number) for number in range(300)]
    assert await asyncio.gather(*(club.server.store.set_key(v, v, HOUR) for v in values)) == values


async def test_an_entry_of_a_newer_format_is_unavailable_and_never_guessed_at(club):
    north, *_ = await club.game()
    with redis.Redis.from_url(club.config.redis_url) as client:
        client.rpush(
            f"fh:log:{north.table}", b'0123456789abcdef{"format":99,"at":1,"change":{"type":"Expired"}}'
        )
    assert await north.refused("bid", bid="7H") == "unavailable"
    assert north.view["phase"] == "auction"


async def test_a_move_that_redis_refuses_to_store_is_shown_on_no_process(club, other):
    north, east, *_ = await club.game(urls=(club.url, other.url))
    await east.do("chat", text="So its process has just counted the replicas")
    seen = len(east.updates)
    with redis.Redis.from_url(club.backend.redis_url) as client, client.pubsub() as listener:
        listener.psubscribe(f"fh:*:{north.table}")
        listener.get_message(timeout=5)
        client.config_set("min-replicas-to-write", 1)
        try:
            assert await north.refused("bid", bid="7H") == "unavailable"
        finally:
            client.config_set("min-replicas-to-write", 0)
        listener.ping()
        assert listener.get_message(timeout=5)["type"] == "pong"
    await east.hear_all()
    assert not any(update["events"] for update in east.updates[seen:])


async def test_a_key_of_the_wrong_type_is_a_damaged_table_and_restarts_no_clock(club):
    (spoilt, *_), (north, *_) = await club.game(), await club.game()
    deadline = north.view["deadline"]
    with redis.Redis.from_url(club.backend.redis_url) as client:
        client.set(f"fh:log:{spoilt.table}", "spoilt")
    await club.wait(seconds=1)
    await club.server.runtime.compare()
    await spoilt.until(lambda: spoilt.messages("dismissed"))
    await club.wait(seconds=2)
    assert north.view["deadline"] == deadline
