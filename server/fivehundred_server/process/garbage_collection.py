"""Garbage collection in steps too short for a player to notice.

Python collects when the number of objects has grown. A move replaces objects without adding many, so the
unexamined pile up, and with thousands of tables one collection then stops them all for a tenth of a second.
"""

import asyncio
import gc
import sys
from itertools import count
from typing import NoReturn

_STEP_SECONDS = 0.05
_STEPS_BETWEEN_COUNTS = 100
# A whole collection is the slow kind, so it waits until memory has grown by this much.
_GROWTH = 1.25


async def collect_garbage() -> NoReturn:
    """Take over from automatic collection, and collect in small steps until cancelled."""
    gc.freeze()  # What exists at start-up lives for good.
    gc.disable()
    least = sys.getallocatedblocks()
    steps = count(1)
    while True:
        await asyncio.sleep(_STEP_SECONDS)
        gc.collect(1)
        if next(steps) % _STEPS_BETWEEN_COUNTS == 0:
            least = min(least, blocks := sys.getallocatedblocks())
            if blocks > least * _GROWTH:
                gc.collect()
                least = sys.getallocatedblocks()
