"""Timing a wait, and what it makes others wait."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from statistics import median
from time import perf_counter

Wait = Callable[[], Awaitable[object]]

_MOST_RUNS, _ENOUGH_MS, _PROBE_SECONDS = 9, 700, 0.005


async def once(wait: Wait) -> float:
    started = perf_counter()
    await wait()
    return 1000 * (perf_counter() - started)


async def typical(run: Callable[[], Awaitable[float]]) -> float:
    """The median of as many runs as there is time for."""
    times = [await run()]
    while len(times) < _MOST_RUNS and sum(times) < _ENOUGH_MS:
        times.append(await run())
    return median(times)


async def timed(wait: Wait) -> float:
    return await typical(lambda: once(wait))


@asynccontextmanager
async def probing(wait: Wait) -> AsyncIterator[list[float]]:
    """The times of a small request that is made again and again while the block runs."""
    times, done = list[float](), asyncio.Event()

    async def probe() -> None:
        while not (done.is_set() and times):
            times.append(await once(wait))
            await asyncio.sleep(_PROBE_SECONDS)

    probed = asyncio.create_task(probe())
    try:
        yield times
    finally:
        done.set()
        await probed
