"""Nothing that an onlooker does may wait for the players' queue, or look like an outage."""

import asyncio
from contextlib import asynccontextmanager

from fivehundred_server.logs import log
from fivehundred_server.tables.entries import AudienceChanged
from fivehundred_server.tables.runtime import throttle
from fivehundred_server.tables.runtime.throttle import Throttle


@asynccontextmanager
async def held_up(club, table):
    """The table's queue waits behind a write that the store is slow to answer."""
    store, answered = club.server.store, asyncio.Event()

    async def slowly(commit):
        del store.append
        await answered.wait()
        return await store.append(commit)

    store.append = slowly
    writing = asyncio.create_task(club.server.rooms[table].run(lambda _: AudienceChanged(False)))
    yield
    answered.set()
    await writing


async def test_onlookers_come_talk_are_refused_and_go_while_the_table_is_held_up(either_club):
    club = either_club
    north, *_ = await club.game()
    async with held_up(club, north.table):
        watcher, other = await club.spectator(north.table), await club.spectator(north.table)
        await watcher.do("chat", text="Good luck")
        await other.until(lambda: other.messages("chat"))
        assert await watcher.refused("table.join") == "seat_taken"
        for command in ("table.ready", "table.pause", "table.spectators"):
            assert await watcher.refused(command) == "forbidden"
        assert await watcher.refused("hint", turn=1) == "forbidden"
        await watcher.do("table.unwatch")
        async with asyncio.timeout(5):
            while watcher.id in await club.server.store.crowd(north.table, 10):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
    assert other.id in await club.server.store.crowd(north.table, 10)


async def test_a_long_wait_for_one_table_restarts_no_clock(club, monkeypatch):
    monkeypatch.setattr(log, "_LONGEST_WAIT_SECONDS", 0.01)
    (busy, *_), (north, *_) = await club.game(), await club.game()
    deadline = north.view["deadline"]
    await club.wait(seconds=2)
    async with held_up(club, busy.table):
        assert await busy.refused("bid", bid="PASS") == "unavailable"
    await club.wait(seconds=2)
    assert north.view["deadline"] == deadline


async def test_tables_take_turns_at_the_throttle(monkeypatch):
    monkeypatch.setattr(throttle, "_TURN_SECONDS", 0)
    gate, passed = Throttle(), []

    async def wait(table):
        await gate.wait(table)
        passed.append(table)

    await asyncio.gather(*map(wait, ["crowded"] * 100 + ["quiet"]))
    assert len(passed) == 101 and passed.index("quiet") < 8
