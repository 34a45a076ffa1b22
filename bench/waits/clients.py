"""The waits of a user of the Python client, the terminal and the page, and of an operator."""

import asyncio
import json
import os
import pty
import select
import subprocess
from collections.abc import AsyncIterator
from functools import partial
from itertools import count
from time import perf_counter

from playwright.async_api import Browser, async_playwright

from tests.processes import FIVEHUNDRED
from tests.web.browsing import PHONE, launch

from .site import PASSWORD, USERNAME, Site
from .timing import once, timed, typical

Timings = AsyncIterator[tuple[str, float]]

_PATIENCE_SECONDS = 120
_LOOKED_UP = {
    "history": "/api/players/{player}/games",
    "a replay": "/api/games/{table}",
    "a ladder": "/api/tournaments/{tournament}/ladder",
    "an export": "/api/me/export",
}
_COMMANDS = {
    "a lobby": "tables",
    "history": "history",
    "a replay": "replay {table}",
    "a night": "tournament standings {tournament}",
    "a ladder": "tournament ladder {tournament}",
    "an export": "export",
}
# Each address, and what is on the screen once it has loaded.
_SCREENS = {
    "the first screen": ("/", "button:has-text('Play now')"),
    "a lobby": ("/more", "li.public-table"),
    "history": ("/u/{player}", ".games a[href*='/g/']"),
    "a replay": ("/g/{table}", "[aria-label='Next move']"),
    "a night": ("/n/{tournament}", ".rankings td"),
    "a ladder": ("/n/{tournament}/ladder", ".rankings td"),
}


async def in_python(site: Site) -> Timings:
    async def connect() -> None:
        async with site.client() as client:
            await client.send("table.mine")

    yield "starting", await timed(connect)
    async with site.client() as client:
        yield "a lobby", await timed(partial(client.send, "lobby.watch"))
        for name, route in _LOOKED_UP.items():
            yield name, await timed(partial(client.get, site.path(route)))


async def in_the_terminal(site: Site) -> Timings:
    """From the start of the process to its end, or to its first screen."""
    await _run(site, "account", "sign-in", USERNAME, typed=PASSWORD)
    yield "the first screen", await typical(partial(asyncio.to_thread, _until_the_lobby, site))
    for name, line in _COMMANDS.items():
        yield name, await timed(partial(_run, site, *site.path(line).split()))


async def on_the_page(site: Site) -> Timings:
    """In a phone's window, with nothing in the browser's cache."""
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for name, (path, shown) in _SCREENS.items():
            yield name, await typical(partial(_load, browser, site, path, shown))
        yield "an export", await typical(partial(_load, browser, site, "/me", None))
        await browser.close()


async def of_the_operator(site: Site) -> Timings:
    files = (str(site.directory / f"backup-{number}.zip") for number in count())
    yield "a backup", await timed(lambda: _run(site, "admin", "backup", next(files), *site.stores))

    async def start() -> float:
        site.server.terminate()
        return await once(partial(asyncio.to_thread, site.server.start))

    yield "starting", await typical(start)


def _environment(site: Site) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FIVEHUNDRED_")}
    own = {"FIVEHUNDRED_HOME": str(site.directory / "home"), "FIVEHUNDRED_SERVER": site.url}
    return inherited | own | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}


async def _run(site: Site, *arguments: str, typed: str = "") -> None:
    run = partial(subprocess.run, env=_environment(site), timeout=_PATIENCE_SECONDS, check=True)
    await asyncio.to_thread(run, [*FIVEHUNDRED, *arguments], input=typed.encode(), stdout=subprocess.DEVNULL)


def _until_the_lobby(site: Site) -> float:
    screen, end = pty.openpty()
    started, shown = perf_counter(), b""
    with subprocess.Popen(FIVEHUNDRED, env=_environment(site), stdin=end, stdout=end, stderr=end) as process:
        try:
            while b"Host" not in shown:
                assert select.select([screen], [], [], _PATIENCE_SECONDS)[0], shown
                shown += os.read(screen, 65536)
            return 1000 * (perf_counter() - started)
        finally:
            process.kill()
            os.close(screen)
            os.close(end)


async def _load(browser: Browser, site: Site, path: str, shown: str | None) -> float:
    """Until `shown` has been drawn. With none, from pressing Export until the file is saved."""
    kept = json.dumps({"format": 1, "value": site.player})
    async with await browser.new_context(
        viewport={"width": PHONE[0], "height": PHONE[1]},
        storage_state={
            "origins": [
                {"origin": site.url, "localStorage": [{"name": "fivehundred.identity", "value": kept}]}
            ]
        },
    ) as context:
        context.set_default_timeout(1000 * _PATIENCE_SECONDS)
        page = await context.new_page()
        await page.goto(site.url + site.path(path), wait_until="commit")
        if shown:
            await page.locator(shown).first.wait_for()
            return float(await page.evaluate("new Promise(requestAnimationFrame)"))

        async def export() -> None:
            async with page.expect_download() as download:
                await button.dispatch_event("click")
            await (await download.value).path()

        button = page.get_by_role("button", name="Export everything")
        await button.wait_for()
        return await once(export)
