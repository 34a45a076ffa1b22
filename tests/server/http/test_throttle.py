import asyncio

import pytest

from fivehundred_server.http import throttle
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.tournaments import archive
from tests.server.tournaments.evening import Evening


async def test_a_crowd_at_one_route_shares_its_work_and_holds_up_no_other(club, monkeypatch):
    night = await Evening(club).open(4, rounds=1)
    await night.enter_round()
    begun, go, original = [], asyncio.Event(), archive.ladder_of

    async def slowly(*arguments):
        begun.append(arguments)
        await go.wait()
        return await original(*arguments)

    monkeypatch.setattr(archive, "ladder_of", slowly)
    await night.whole()
    arrived = asyncio.Semaphore(0)
    run = throttle.Throttle.run
    monkeypatch.setattr(throttle.Throttle, "run", lambda *given: arrived.release() or run(*given))
    crowd = asyncio.gather(*(club.api(f"GET /api/tournaments/{night.id}/ladder") for _ in range(30)))
    for _ in range(30):
        await arrived.acquire()
    assert (await club.api("GET /api/leaderboard"))[0] == 200
    go.set()
    assert {status for status, _ in await crowd} == {200} and len(begun) == 2


async def test_past_its_bounds_a_request_is_refused(monkeypatch):
    monkeypatch.setattr(throttle, "MOST_WAITING", 1)
    monkeypatch.setattr(throttle, "LONGEST_WAIT_SECONDS", 0.01)
    gate, go = throttle.Throttle(), asyncio.Event()
    *running, waiting = [asyncio.create_task(gate.run(key, go.wait)) for key in range(throttle.AT_ONCE + 1)]
    await asyncio.sleep(0)
    for refused in (gate.run("one more", go.wait), waiting):
        with pytest.raises(Unavailable):
            await refused
    go.set()
    assert all(await asyncio.gather(*running))
