"""Nothing that an onlooker does may wait for the players' lock, or look like an outage."""

import asyncio

from fivehundred_server.tables.runtime import rooms, turnstile
from fivehundred_server.tables.runtime.turnstile import Turnstile


async def test_onlookers_come_talk_are_refused_and_go_while_the_table_is_locked(either_club):
    club = either_club
    north, *_ = await club.game()
    async with club.server.rooms.hold(north.table):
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
    monkeypatch.setattr(rooms, "_LONGEST_WAIT_SECONDS", 0.01)
    (busy, *_), (north, *_) = await club.game(), await club.game()
    deadline = north.view["deadline"]
    await club.wait(seconds=2)
    async with club.server.rooms.hold(busy.table):
        assert await busy.refused("bid", bid="PASS") == "unavailable"
    await club.wait(seconds=2)
    assert north.view["deadline"] == deadline


async def test_tables_take_turns_at_the_turnstile(monkeypatch):
    monkeypatch.setattr(turnstile, "_TURN_SECONDS", 0)
    gate, passed = Turnstile(), []

    async def wait(table):
        await gate.wait(table)
        passed.append(table)

    await asyncio.gather(*map(wait, ["crowded"] * 100 + ["quiet"]))
    assert len(passed) == 101 and passed.index("quiet") < 8
