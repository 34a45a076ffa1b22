"""What happens when a store is down, full, or comes back with less than it had."""

import asyncio
import resource
import shutil
from dataclasses import replace

import pytest
import redis

from bench.faults.audit import archived
from bench.faults.relay import Relay
from tests.processes import ServerProcess
from tests.server.club import Club
from tests.server.guests import http, play_until
from tests.services import PostgresServer, RedisServer

NO_LIMIT = (resource.RLIM_INFINITY, resource.RLIM_INFINITY)


@pytest.fixture
def own_redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
async def club(embedded, own_redis):
    opened = Club(replace(embedded, redis_url=own_redis.url))
    await opened.open()
    yield opened
    await opened.close()


def fill_the_disk(process, file):
    """No file of the process can grow past this one's size."""
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (file.stat().st_size, resource.RLIM_INFINITY))


async def test_when_redis_loses_its_tail_viewers_start_afresh_from_what_is_left(club, own_redis, tmp_path):
    north, east, south, _ = await club.game()
    await north.do("bid", bid="7H")
    own_redis.kill()
    shutil.copytree(own_redis.directory, tmp_path / "earlier")
    own_redis.start()
    await east.do("bid", bid="8S")
    await south.sees(to_act=2)
    own_redis.kill()
    shutil.rmtree(own_redis.directory)
    shutil.copytree(tmp_path / "earlier", own_redis.directory)
    own_redis.start()
    await south.sees(to_act=1, bids=[{"seat": 0, "bid": "7H"}])
    assert sum("history" in update for update in south.updates) == 2
    await east.do("bid", bid="PASS")


async def test_when_redis_comes_back_empty_its_tables_are_gone_and_its_guests_are_not(club, own_redis):
    north, *_ = await club.game()
    own_redis.kill()
    shutil.rmtree(own_redis.directory)
    own_redis.start()
    await north.until(lambda: north.messages("dismissed"))
    assert north.messages("dismissed")[0]["code"] == await north.refused("table.watch") == "not_found"
    await (await club.window(north, watch=False)).do("table.create")


async def test_when_redis_has_a_full_disk_a_move_is_refused_unseen_and_goes_through_later(club, own_redis):
    north, east, *_ = await club.game()
    turn = north.view["turn"]
    fill_the_disk(own_redis.process, next(own_redis.directory.glob("appendonlydir/*.incr.aof")))
    assert await north.refused("bid", turn=turn, bid="7H") == "unavailable"
    await east.hear_all()
    assert east.events("bid") == []
    own_redis.kill()
    own_redis.start()
    await north.do("bid", turn=turn, bid="7H")
    await east.sees(bids=[{"seat": 0, "bid": "7H"}])


async def test_when_redis_has_no_memory_left_nothing_is_half_written(club, own_redis, caplog):
    north, *_ = await club.game()
    with redis.Redis.from_url(own_redis.url) as client:
        client.config_set("maxmemory", 1)
        assert await north.refused("bid", bid="7H") == "unavailable"
        await north.do("table.mine")
        assert await north.refused("bid", bid="7H") == "unavailable"
        assert [r.cause for r in caplog.records if r.message == "store unavailable"] == ["OutOfMemoryError"]
        client.config_set("maxmemory", 0)
    await north.do("bid", bid="8S")
    assert north.view["bids"] == [{"seat": 0, "bid": "8S"}]


async def test_when_the_embedded_disk_is_full_play_waits_and_then_goes_on(embedded, visitors):
    with ServerProcess(embedded.flags) as server:
        visitors.url = server.url
        north, east, *_ = await visitors.game()
        turn = north.view["turn"]
        fill_the_disk(server.process, embedded.data_dir / "live.db")
        assert await north.refused("bid", turn=turn, bid="7H") == "unavailable"
        await east.hear_all()
        assert east.events("bid") == []
        assert (await http("GET", f"{server.url}/readyz"))[0] == 503
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, NO_LIMIT)
        await north.do("bid", turn=turn, bid="7H")
        await east.sees(bids=[{"seat": 0, "bid": "7H"}])
        assert "traceback" not in server.log.lower()


async def test_a_move_whose_reply_is_lost_is_made_once(embedded, own_redis):
    relay = Relay(own_redis.port)
    club = Club(replace(embedded, redis_url=await relay.start()))
    await club.open()
    north, east, *_ = await club.game()
    relay.replies_to_lose = 1
    await north.do("bid", bid="7H")
    # With the retry's reply lost too, the player cannot be told; the table finds out by itself.
    relay.replies_to_lose, turn = 2, north.view["turn"]
    assert await east.refused("bid", turn=turn, bid="8S") == "unavailable"
    await north.sees(to_act=2)
    await east.do("bid", turn=turn, bid="8S")
    assert [event["bid"] for event in east.events("bid")] == ["7H", "8S"] and relay.replies_lost == 3
    await club.close()
    await relay.close()


async def test_play_goes_on_while_postgres_is_down_and_the_archive_catches_up(embedded, own_redis):
    with PostgresServer() as postgres:
        club = Club(replace(embedded, redis_url=own_redis.url, database_url=postgres.create_database()))
        await club.open()
        (north,) = await club.game(1, pace="instant", rules="hands=1")
        await asyncio.to_thread(postgres.stop)
        await north.close()
        north = await club.window(north)
        await play_until([north], "over")
        assert (await club.record(north.table))[1]["outcome"] == "won"
        assert (await http("POST", f"{club.url}/api/guests", json={"name": "Late"}))[0] == 503
        await asyncio.to_thread(postgres.start)
        await club.server.runtime.deliver()
        assert [record["id"] for record in await archived(club.config.database_url)] == [north.table]
        await club.close()
