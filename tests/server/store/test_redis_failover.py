"""A primary that is replaced, with and without Sentinel, and one that takes no writes."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import pytest

from bench.faults.relay import Relay
from fivehundred_server.app import running
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.store.redis import replication
from fivehundred_server.store.redis.store import RedisStore
from tests.replicated_redis import ReplicatedRedis, command, lagging
from tests.server.club import Club
from tests.server.guests import PATIENCE, http
from tests.server.store.test_stores import commit, entry
from tests.server.test_startup import refusal
from tests.services import HOST, RedisServer, free_port

# A Sentinel that chose its own moment could fail over in a stall, or before a move's one retry.
UNTIL_TOLD = 600_000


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


@pytest.fixture
async def store_on():
    async def opened(url):
        store = RedisStore(url)
        stack.push_async_callback(store.close)
        await store.open(None)
        await store.ping()
        return store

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
    relay.redis_port = pair.replicas[0].port
    command(pair.primary, "FAILOVER")
    await until(lambda: command(pair.primary, "INFO")["master_failover_state"] == "no-failover")
    await until_ready(club)
    await east.do("bid", bid="8S")
    await south.sees(bids=[{"seat": 0, "bid": "7H"}, {"seat": 1, "bid": "8S"}])
    await until(lambda: [subscribers(each, north.table) for each in (pair.primary, *pair.replicas)] == [0, 1])
    await relay.close()


async def test_nobody_learns_of_a_write_until_a_replica_has_it(pair, store_on, monkeypatch):
    writer, reader = await store_on(pair.primary.url), await store_on(pair.primary.url)
    with lagging(*pair.replicas), monkeypatch.context() as patch:
        patch.setattr(replication, "MOST_SECONDS", 0.3)
        with pytest.raises(Unavailable):
            await writer.append(commit(1, "a", row=b"row"))
        assert command(pair.primary, "LLEN", "fh:log:table") == 1
        repeat, rival = writer.append(commit(1, "a")), reader.append(commit(1, "b"))
        reads = reader.read("table", 0), reader.heads(["table"]), reader.listed(None), reader.ping()
        answers = await asyncio.gather(repeat, rival, *reads, return_exceptions=True)
        assert [type(answer) for answer in answers] == [Unavailable] * 6
    assert await reader.read("table", 0) == [entry("a")]
    assert command(pair.replicas[0], "LLEN", "fh:log:table") == 1


async def test_a_replica_that_lags_beside_one_in_step_holds_nothing_up(tmp_path, store_on):
    with ReplicatedRedis(tmp_path, replicas=2) as redis, lagging(redis.replicas[0]):
        store = await store_on(redis.primary.url)
        assert await store.append(commit(1, "a"))
        assert [command(each, "LLEN", "fh:log:table") for each in redis.replicas] == [0, 1]


async def test_play_goes_on_once_a_dead_replica_cannot_have_been_promoted(pair, store_on, monkeypatch):
    monkeypatch.setattr(replication, "_PROMOTION_SECONDS", 0.2)
    store = await store_on(pair.primary.url)
    pair.replicas[0].kill()
    assert await store.append(commit(1, "a"))


async def test_a_move_that_a_lagging_replica_lacked_is_seen_only_from_the_new_primary(pair, club_on):
    pair.start_sentinel(UNTIL_TOLD)
    club = await club_on(pair.url.replace("//", f"//{HOST}:{free_port()},"))  # The first Sentinel is down.
    north, east, south, _ = await club.game()
    await north.do("bid", bid="7H")
    log, turn = f"fh:log:{north.table}", north.view["turn"]
    with lagging(*pair.replicas):
        move = asyncio.create_task(east.send("bid", turn=turn, bid="8S"))
        await until(lambda: b'"8S"' in command(pair.primary, "LINDEX", log, -1))
        await asyncio.to_thread(pair.kill_primary)
    assert (await move)["error"]["code"] == "unavailable"
    pair.stop_waiting_for_primary()
    await asyncio.to_thread(pair.until_replaced)
    await until_ready(club)
    await east.do("bid", turn=turn, bid="PASS")
    await south.sees(to_act=2)
    assert [event["bid"] for event in south.events("bid")] == ["7H", "PASS"]


async def test_no_write_is_lost_when_a_living_primary_with_two_replicas_is_replaced(tmp_path, store_on):
    with ReplicatedRedis(tmp_path, replicas=2) as redis:
        redis.start_sentinel(UNTIL_TOLD)
        store, acknowledged = await store_on(redis.url), []

        async def write():
            while True:
                with suppress(Unavailable):
                    key = str(len(acknowledged))
                    acknowledged.append(await store.set_key(key, key, 60_000))

        writer = asyncio.create_task(write())
        try:
            await asyncio.to_thread(redis.replace_living_primary)
            await asyncio.to_thread(redis.until_replaced)
            so_far = len(acknowledged)
            await until(lambda: command(redis.primary, "EXISTS", f"fh:memo:{so_far + 1}"))
        finally:
            writer.cancel()
        redis.sentinel.kill()
        assert await store.append(commit(1, "a"))
        assert command(redis.primary, "EXISTS", *(f"fh:memo:{key}" for key in acknowledged)) == len(
            acknowledged
        )


async def test_a_wrong_way_to_a_primary_is_named_at_start_up(embedded, pair):
    pair.start_sentinel(UNTIL_TOLD)
    for url, cause in {
        pair.replicas[0].url: "it is a replica",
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
