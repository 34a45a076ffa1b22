"""What crowds do to the players, and how the server takes a rush."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing

import aiohttp

from .cases import CROWD, ENDLESS, SECONDS
from .rig import Load, Reading, Served, load, ours

RESTLESS, TALKERS = 150, 100
# The quotas allow a user 50 commands a second, and a line of chat.
COMMAND_MS, CHAT_MS = 20, 1000
SOLO_TABLES, FINISHED, GUESTS, GUESTS_AT_ONCE = 2000, 3000, 600, 20


def spectators(rounds: range) -> Iterator[Reading]:
    with ours() as served, load() as players, load() as crowd:
        table = players.seat("table", served, 1, opening="6S", rules=ENDLESS)
        crowd.order("gather", url=served.urls[0], tokens=served.new_tokens(CROWD))

        def play() -> dict[str, float]:
            return players.measure(served, "pace", group="table", seconds=SECONDS, rate=25)

        def play_while(commands: list[object], count: int, ms: int) -> dict[str, float]:
            crowd.order("repeat", commands=commands, count=count, ms=ms)
            reading = play()
            return reading | {"their_commands_a_second": crowd.order("rest")["count"] / SECONDS}

        for _ in rounds:
            crowd.order("all", command="table.unwatch", fields=table)
            yield "table unwatched", play()
            coming_and_going: list[object] = [["table.watch", table], ["table.unwatch", table]]
            yield "spectators restless", play_while(coming_and_going, RESTLESS, COMMAND_MS)
            crowd.order("all", command="table.watch", fields=table)
            yield "table watched", play()
            yield "spectators chatting", play_while([["chat", table | {"text": "Oh!"}]], TALKERS, CHAT_MS)


def rush(rounds: range) -> Iterator[Reading]:
    """A thousand come to one table at once, with Redis 3 ms away."""
    with ours(redis_ms=3) as served, load() as players, load() as crowd:
        table = players.seat("table", served, 1, opening="6S", rules=ENDLESS)
        crowd.order("gather", url=served.urls[0], tokens=served.new_tokens(CROWD))
        for _ in rounds:
            yield "rush", crowd.order("rush", command="table.watch", fields=table)
            crowd.order("all", command="table.unwatch", fields=table)


def bots(rounds: range) -> Iterator[Reading]:
    """Tables of one person and three bots, half of them and then all."""
    with ours() as served, load() as people:
        tokens = served.new_tokens(SOLO_TABLES)
        people.order("sit_with_bots", url=served.urls[0], tokens=tokens, level="steady")
        for playing in (SOLO_TABLES // 2, SOLO_TABLES):
            people.order("start_with_bots", count=SOLO_TABLES // 2)
            time.sleep(2 * SECONDS)
            for _ in rounds:
                yield f"{playing} tables with bots", _while_bots_play(served, people)


def _while_bots_play(served: Served, people: Load) -> dict[str, float]:
    before = served.cpu_seconds
    people.order("repeat", commands=[], count=0, ms=0)
    time.sleep(SECONDS)
    found = people.order("rest")
    cost = {"cpu_us": 1e6 * (served.cpu_seconds - before) / found["moves"]}
    waits = {name: found[name] for name in ("median_ms", "p99_ms")}
    return waits | cost | {"moves_a_second": found["moves"] / SECONDS}


def filing(_: range) -> Iterator[Reading]:
    """Once, on SQLite: games end together, and guests arrive while they are being filed."""
    with ours(embedded=True) as served, load() as players:
        _start_games(served, players)
        started = time.perf_counter()
        players.order("finish", group="burst")
        ended = time.perf_counter()
        refused = asyncio.run(_sign_up(served.urls[0]))
        while _filed(served) < FINISHED:
            time.sleep(0.1)
        times = {"seconds_to_end": ended - started, "seconds_more_to_file": time.perf_counter() - ended}
        yield "burst of games", times | {"guests_refused": refused}


def _start_games(served: Served, players: Load) -> None:
    players.seat("burst", served, FINISHED, rematches=False, rules={"hands": 1})
    players.order("moves", group="burst", count=44)


def _filed(served: Served) -> int:
    assert served.archive
    with closing(sqlite3.connect(served.archive)) as archive:
        return int(archive.execute("SELECT count(*) FROM games").fetchone()[0])


async def _sign_up(url: str) -> int:
    async def status(session: aiohttp.ClientSession) -> int:
        async with session.post(f"{url}/api/guests", json={"name": "Guest"}) as reply:
            return reply.status

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=GUESTS_AT_ONCE)) as session:
        return sum(found != 201 for found in await asyncio.gather(*(status(session) for _ in range(GUESTS))))
