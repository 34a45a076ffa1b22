import pytest
from playwright.async_api import async_playwright

from fivehundred_server.clock import system_clock
from fivehundred_server.config import Config
from fivehundred_server.http.page import is_built
from tests.cli.conftest import fivehundred  # noqa: F401
from tests.installed import installed
from tests.server.club import Club
from tests.server.conftest import nothing_logs_a_traceback, push  # noqa: F401
from tests.web.browsing import HOME_HOST, Visitor, launch


@pytest.fixture
async def club(embedded):
    """On the real clock, with the page, and on a port that it keeps through a restart."""
    installed("npm")
    assert is_built(Config), "The page is not built: run scripts/test"
    opened = Club(embedded)
    await opened.open(clock=system_clock, page_dir=Config.page_dir)
    opened.keep_port()
    yield opened
    await opened.close()


@pytest.fixture
async def visit(club):
    """Opens the page over plain HTTP in a new browser. None may have a fault by the end."""
    visitors = []
    async with async_playwright() as playwright:
        browser = await launch(playwright)

        async def visit(path="/", *, url=None, **options):
            url = url or club.url.replace("127.0.0.1", HOME_HOST)
            visitors.append(await Visitor.arrive(browser, url, path, **options))
            return visitors[-1]

        yield visit
        await browser.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def dealt_in(club, visit):
    """A browser in South's seat and three guests by seat, with this deal on the table."""

    async def dealt_in(deal, *, browser=None, **settings):
        guests = {seat: await club.guest(name) for seat, name in ((0, "Nora"), (1, "Eli"), (3, "Wes"))}
        table = (await guests[0].do("table.create", **{"deals": [deal], "private": True} | settings))["table"]
        for seat, guest in guests.items():
            await guest.do("table.join", table=table, seat=seat)
            await guest.do("table.ready")
        ada = await visit(f"/t/{table}", **browser or {})
        await ada.sit("Ada")
        await ada.press("I’m ready")
        for guest in guests.values():
            await guest.sees(phase="auction")
        await ada.sees("The auction")
        return ada, guests

    return dealt_in
