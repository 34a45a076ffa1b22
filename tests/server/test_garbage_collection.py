import gc
import subprocess
import sys

import aiohttp

from tests.server.guests import play_until

# In a process of its own, as it takes over the collector.
PROGRAM = """
import asyncio, sys, weakref
from fivehundred_server.process import garbage_collection as collecting

class Cycle:
    def __init__(self):
        self.me = self

async def is_gone(reference):
    for _ in range(10):
        await asyncio.sleep(0)
    return reference() is None

async def main():
    load = 0
    collecting._STEP_SECONDS, collecting._STEPS_BETWEEN_COUNTS = 0, 2
    task = asyncio.create_task(collecting.collect_garbage(lambda: load))
    await asyncio.sleep(0)
    print(await is_gone(weakref.ref(Cycle())))
    kept = Cycle()
    old = weakref.ref(kept)
    await is_gone(old)
    del kept
    print(await is_gone(old))
    load = 10_000
    growth = [object() for _ in range(sys.getallocatedblocks() // 2)]
    print(await is_gone(old))
    load = 0
    print(await is_gone(old))

asyncio.run(main())
"""


def test_young_garbage_goes_at_once_and_old_garbage_when_memory_has_grown_beyond_the_load():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["True", "False", "False", "True"]


async def test_connections_and_tables_are_freed_without_the_collector(club):
    players = await club.game(2, pace="instant", rules="hands=1")
    await club.spectator(players[0].table)
    await players[1].close()
    await players[1].connect(club.url, None)
    await players[1].do("table.watch")
    await play_until(players, "over")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        async with aiohttp.ClientSession() as session:
            turned_out = await session.ws_connect(f"{club.url}/socket.io/?EIO=4&transport=websocket")
            await turned_out.send_str("nonsense")
            assert len([message async for message in turned_out]) == 1
        await club.go_home()
        await club.until_empty()
        gc.collect()
        kinds = {f"{type(each).__module__}.{type(each).__name__}" for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert {kind for kind in kinds if kind.startswith(("fivehundred", "aiohttp.web"))} == set()
