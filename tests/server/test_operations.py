"""What an operator's tools see."""

import json
import os
import signal
from dataclasses import replace

import psycopg
import pytest

from fivehundred_server.app import running
from tests.processes import ServerProcess
from tests.server.guests import http
from tests.services import PostgresServer, RedisServer


async def readiness(url):
    status, body = await http("GET", f"{url}/readyz")
    assert (await http("GET", f"{url}/healthz"))[0] == 200
    return status, body["live"], body["archive"]


async def test_readyz_follows_redis(embedded, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        async with running(embedded.config(redis_url=redis.url)) as server:
            assert await readiness(server.url) == (200, True, True)
            redis.kill()
            assert await readiness(server.url) == (503, False, True)
            redis.start()
            assert await readiness(server.url) == (200, True, True)


async def test_readyz_follows_a_database_and_a_server_that_knows_it_starts_without_it(embedded, visitors):
    with PostgresServer() as postgres:
        config = embedded.config(database_url=postgres.create_database())
        async with running(config) as server:
            guest = await visitors.guest(url=server.url)
            assert await readiness(server.url) == (200, True, True)
            postgres.stop()
            assert await readiness(server.url) == (503, True, False)
        async with running(replace(config, time_zone="Asia/Tokyo")) as server:
            assert await readiness(server.url) == (503, True, False)
            assert (await http("GET", f"{server.url}/api/puzzles/daily"))[0] == 503  # It guesses at no day.
            await (await visitors.window(guest, server.url, watch=False)).do("table.create")
            postgres.start()
            assert await readiness(server.url) == (200, True, True)
            assert (await http("GET", f"{server.url}/api/daily"))[1]["time_zone"] == "Asia/Tokyo"


async def test_readyz_notices_a_read_only_database_and_its_end(networked):
    name = networked.database_url.rpartition("/")[2]
    with psycopg.connect(networked.database_url, autocommit=True) as operator:
        async with running(networked.config()):
            operator.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        async with running(networked.config()) as server:
            assert await readiness(server.url) == (503, True, False)
            await http("GET", f"{server.url}/api/leaderboard")
            operator.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
            # The first to meet a read-only connection makes the pool let go of them all.
            assert [await readiness(server.url) for _ in range(4)].count((200, True, True)) >= 3


async def test_metrics_are_off_by_default(server):
    assert (await http("GET", f"{server.url}/metrics", headers={"Authorization": "Bearer None"}))[0] == 404


@pytest.mark.parametrize(
    ("offered", "expected"), [("", 403), ("Bearer", 403), ("Bearer sésame", 403), ("Bearer sesame", 200)]
)
async def test_metrics_need_the_token(embedded, offered, expected):
    async with running(embedded.config(metrics_token="sesame")) as server:
        status, body = await http("GET", f"{server.url}/metrics", headers={"Authorization": offered})
    assert status == expected
    assert ("fivehundred_connections" in body) == (status == 200)


async def test_metrics_count_every_command_request_and_entry_under_names_of_our_own(embedded, visitors):
    async def counts():
        _, body = await http("GET", f"{server.url}/metrics", headers={"Authorization": "Bearer sesame"})
        values = dict(line.rsplit(" ", 1) for line in body.splitlines() if line.startswith("fivehundred_"))
        names = (
            'command_seconds_count{command="table.create"}',
            'command_seconds_count{command="unread"}',
            'request_seconds_count{route="GET /api/games/{table}"}',
            "entries_total",
        )
        assert float(values['fivehundred_store_seconds_count{kind="sqlite",store="archive"}']) > 0
        assert values["fivehundred_coach_queue_hands"] == "0.0" and "made-up" not in body
        return [float(values.get(f"fivehundred_{name}", 0)) for name in names]

    async with running(embedded.config(metrics_token="sesame")) as server:
        host = await visitors.guest(url=server.url)
        before = await counts()
        await host.do("table.create")
        await host.socket.call("made-up", {})
        await http("GET", f"{server.url}/api/games/made-up")
        assert await counts() == [each + 1 for each in before]


async def test_sigterm_with_redis_frozen_and_the_log_is_json_lines(embedded, tmp_path, visitors):
    with (
        RedisServer(tmp_path / "redis") as redis,
        ServerProcess([*embedded.flags, "--redis-url", redis.url]) as server,
    ):
        visitors.url = server.url
        players = await visitors.game()
        os.kill(redis.process.pid, signal.SIGSTOP)
        try:
            assert await readiness(server.url) == (503, False, True)
            assert server.terminate() == 0
        finally:
            redis.kill()
        greeting, lines = server.log.split("serve --share\n")
    assert server.url in greeting
    records = [json.loads(line) for line in lines.splitlines()]
    records = [r for r in records if r["event"] not in ("slow command", "event loop stalled")]
    assert [(r["level"], r["event"], r["store"]) for r in records] == [
        ("warning", "store unavailable", "redis")
    ]
    assert records[0]["pid"] == server.process.pid and records[0]["time"].endswith("+00:00")
    assert not any(player.token in lines for player in players)
