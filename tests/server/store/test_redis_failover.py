"""A primary that is replaced, with and without Sentinel, and one that takes no writes."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from bench.faults.relay import Relay
from fivehundred_server.app import running
from tests.replicated_redis import ReplicatedRedis, command
from tests.server.club import Club
from tests.server.guests import PATIENCE, http
from tests.server.test_startup import refusal
from tests.services import HOST, RedisServer, free_port


@pytest.fixture
def pair(tmp_path):
    with ReplicatedRedis(tmp_path) as started:
        yield started


@pytest.fixture
async def club_on(embedded):
    async def opened(url):
        club = Club(replace(embedded, redis_url=url))
        await club.open()
        stack.push_async_callback(club.close)
        return club

    async with AsyncExitStack() as stack:
        yield opened


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def readiness(url):
    return (await http("GET", f"{url}/readyz"))[0]


async def until_ready(club):
    async with asyncio.timeout(PATIENCE):
        while await readiness(club.url) != 200:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def subscribers(server, table):
    return command(server, "PUBSUB", "NUMSUB", f"fh:0:{table}")[1]


async def test_when_the_address_moves_to_a_new_primary_both_connections_follow(pair, club_on):
    relay = Relay(pair.primary.port)
    club = await club_on(await relay.start())
    north, east, south, _ = await club.game()
    await north.do("bid", bid="7H")
    # As a name in DNS does, it leaves open connections where they are.
    relay.redis_port = pair.replica.port
    command(pair.primary, "FAILOVER")
    await until(lambda: command(pair.primary, "INFO")["master_failover_state"] == "no-failover")
    await until_ready(club)
    await east.do("bid", bid="8S")
    await south.sees(bids=[{"seat": 0, "bid": "7H"}, {"seat": 1, "bid": "8S"}])
    await until(lambda: [subscribers(each, north.table) for each in (pair.primary, pair.replica)] == [0, 1])
    await relay.close()


async def test_a_replica_that_was_behind_takes_over_without_what_it_had_not_received(pair, club_on):
    pair.start_sentinel()
    club = await club_on(pair.url.replace("//", f"//{HOST}:{free_port()},"))  # The first Sentinel is down.
    north, east, south, _ = await club.game()
    await north.do("bid", bid="7H")
    pair.replicate()
    hand = south.you["hand"]
    command(pair.replica, "CONFIG", "SET", "masterauth", "wrong", "masteruser", "nobody")
    command(pair.primary, "CLIENT", "KILL", "TYPE", "replica")
    await east.do("bid", bid="8S")
    await south.sees(to_act=2)
    (late,) = await club.seated(1)

    await asyncio.to_thread(pair.fail_over, kill=True)
    await south.sees(to_act=1, bids=[{"seat": 0, "bid": "7H"}])
    await east.sees(to_act=1)
    assert south.you["hand"] == hand
    await east.do("bid", bid="PASS")
    await late.until(lambda: late.messages("dismissed"))
    assert late.messages("dismissed")[0]["code"] == "not_found"


async def test_a_living_primary_is_left_as_soon_as_the_sentinel_names_another(pair, club_on):
    pair.start_sentinel()
    club = await club_on(pair.url)
    north, *_ = await club.game()
    pair.replicate()
    await asyncio.to_thread(pair.fail_over, kill=False)
    await until(lambda: subscribers(pair.primary, north.table))
    assert command(pair.replica, "INFO")["role"] == "master"
    pair.sentinel.kill()
    await north.do("bid", bid="7H")
    assert b"7H" in command(pair.primary, "LINDEX", f"fh:log:{north.table}", -1)


async def test_a_wrong_way_to_a_primary_is_named_at_start_up(embedded, pair):
    pair.start_sentinel()
    for url, cause in {
        pair.replica.url: "it is a replica",
        f"redis://:look%20out@{HOST}:{pair.sentinel_port}": "it is a Sentinel",
        pair.url.replace("cards", "dice"): "no Sentinel answers with a working primary called dice",
        pair.url.replace("look", "sesame"): "Check ?sentinel_password=",
        pair.url.replace("/cards/0", ""): "redis+sentinel://:password@host:26379,host:26379/name/0",
        pair.url.replace("//", "//:sesame/open@"): "percent-encoded",
    }.items():
        line = await refusal(embedded.config(redis_url=url))
        assert cause in line and "sesame" not in line and "look" not in line.replace("look like", "")


async def test_readyz_is_503_whenever_redis_takes_no_writes(embedded, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        async with running(embedded.config(redis_url=redis.url)) as server:
            for fault, cure in {
                "CONFIG SET maxmemory 1": "CONFIG SET maxmemory 0",
                "CONFIG SET min-replicas-to-write 1": "CONFIG SET min-replicas-to-write 0",
                "ACL SETUSER default -rpush": "ACL SETUSER default +rpush",
                f"REPLICAOF {HOST} {redis.port}": "REPLICAOF NO ONE",
            }.items():
                command(redis, *fault.split())
                assert await readiness(server.url) == 503, fault
                command(redis, *cure.split())
                assert await readiness(server.url) == 200, cure

            (redis.directory / "dump.rdb").mkdir()  # So that no snapshot can be written.
            command(redis, "CONFIG", "SET", "save", "3600 1")
            command(redis, "BGSAVE")
            await until(lambda: command(redis, "INFO")["rdb_last_bgsave_status"] == "err")
            assert await readiness(server.url) == 503
            command(redis, "CONFIG", "SET", "save", "")
            assert await readiness(server.url) == 200
