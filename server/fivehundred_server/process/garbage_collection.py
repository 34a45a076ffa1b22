"""Garbage collection in steps too short for a player to notice.

Python collects when the number of objects has grown. A move replaces objects without adding many, so the
unexamined pile up, and with thousands of tables one collection then stops them all for a tenth of a second.

Only young objects are examined. Connections and tables have no cycles, so their reference counts free them.
"""

import asyncio
import gc
import sys
from collections.abc import Callable
from itertools import count
from typing import NoReturn

# Long enough for most of what a busy table makes to be gone again.
_STEP_SECONDS = 0.25
_STEPS_BETWEEN_COUNTS = 20
# A whole collection stops everything. It is for a leak: growth that the load cannot explain.
_GROWTH, _BLOCKS_FOR_EACH = 1.25, 1000


async def collect_garbage(load: Callable[[], int]) -> NoReturn:
    """Take over from automatic collection until cancelled. `load` counts the connections and tables."""
    gc.freeze()  # What exists at start-up lives for good.
    gc.disable()
    idle = least = sys.getallocatedblocks()
    steps = count(1)
    while True:
        await asyncio.sleep(_STEP_SECONDS)
        gc.collect(0)  # On Python 3.14 a larger number walks the old objects too.
        if next(steps) % _STEPS_BETWEEN_COUNTS == 0:
            least = min(least, blocks := sys.getallocatedblocks())
            if blocks > max(least, idle + load() * _BLOCKS_FOR_EACH) * _GROWTH:
                gc.collect()
                least = sys.getallocatedblocks()
