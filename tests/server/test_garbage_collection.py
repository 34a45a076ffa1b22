import subprocess
import sys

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
    collecting._STEP_SECONDS, collecting._STEPS_BETWEEN_COUNTS = 0, 2
    task = asyncio.create_task(collecting.collect_garbage())
    await asyncio.sleep(0)
    print(await is_gone(weakref.ref(Cycle())))
    kept = Cycle()
    old = weakref.ref(kept)
    await is_gone(old)
    del kept
    print(await is_gone(old))
    growth = [object() for _ in range(sys.getallocatedblocks() // 2)]
    print(await is_gone(old))

asyncio.run(main())
"""


def test_young_garbage_goes_at_once_and_old_garbage_when_memory_has_grown():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["True", "False", "True"]
