"""Every GET route alone, and the heaviest under a crowd."""

import asyncio
import re
import subprocess
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

import aiohttp

from fivehundred_client.web import request

from .games import PAST, game_id
from .site import Site
from .timing import once, probing, timed

CROWD = 30
FAR_BACK = f"/api/players/{{player}}/games?before={PAST + 1000}-{game_id(1000)}"
_CROWDED = (
    "/api/tournaments/{tournament}/ladder",
    "/api/tournaments/{tournament}",
    "/api/tournaments/{tournament}/rounds/{round}",
    "/api/daily/{day}",
    "/api/games/{table}",
    "/api/games/{table}/review",
)


def session(site: Site, token: str | None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(site.url, headers={"Authorization": f"Bearer {token}"} if token else {})


async def fetch(http: aiohttp.ClientSession, path: str) -> None:
    async with http.get(path, raise_for_status=True) as response:
        async for _ in response.content.iter_any():
            pass


async def routes(site: Site) -> AsyncIterator[tuple[str, float, float]]:
    """Each route that the server describes, with its time and a socket's longest wait meanwhile.

    One that takes a parameter unknown here, or does not answer 200, is an error.
    """
    paths = (await request(site.url, "/api/openapi.json"))["paths"]
    step = (await request(site.url, "/api/course"))["lessons"][-1]["steps"][0]
    puzzle = (await request(site.url, "/api/puzzles/daily"))["id"]
    site.server.terminate()
    site.server.start()  # So that what a route does only once is counted too.
    async with session(site, site.player["token"]) as http, site.client() as socket:
        for route in [*(path for path, methods in paths.items() if "get" in methods), FAR_BACK]:
            path = site.path(route.replace("{step}", step).replace("{puzzle}", puzzle))
            async with probing(partial(socket.send, "table.mine")) as others:
                took = await timed(partial(fetch, http, path))
            yield re.sub("=.*", "=…", route), took, max(others)


async def crowds(site: Site) -> AsyncIterator[tuple[str, int, float, float, float, float, float]]:
    """For each route: the answers, their time, memory before and at its peak, and others' longest waits."""
    for route in _CROWDED:
        site.server.terminate()
        site.server.start()  # A process keeps the memory that it once had.
        async with session(site, None) as http, site.client() as socket:
            other = partial(fetch, http, "/api/leaderboard")
            await other()
            idle, answered = _peak_megabytes(site), list[bool]()

            async def ask(path: str = site.path(route), answered: list[bool] = answered) -> None:
                try:
                    await fetch(http, path)
                    answered.append(True)
                except aiohttp.ClientResponseError as error:
                    if error.status != 503:
                        raise

            async with probing(other) as requests, probing(partial(socket.send, "table.mine")) as commands:
                took = await once(lambda: asyncio.gather(*(ask() for _ in range(CROWD))))
        yield route, len(answered), took, idle, _peak_megabytes(site), max(requests), max(commands)


def _peak_megabytes(site: Site) -> float:
    """Only Linux keeps the peak, so elsewhere this is the present size."""
    pid = site.server.process.pid
    if (status := Path(f"/proc/{pid}/status")).exists():
        return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024
