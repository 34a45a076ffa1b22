"""A server at https://HOST/cards/, behind the manual's nginx, which passes on nothing outside that path."""

from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.server.test_proxy import Proxy
from tests.web.browsing import PHONE

UNDER_A_PATH = ("location / {", "location /cards/ {")
STRIPPING = ("proxy_pass http://fivehundred;", "proxy_pass http://fivehundred/;")
NO_WEBSOCKETS = ("proxy_set_header Upgrade $http_upgrade;", "")


@pytest.mark.parametrize(
    "changes",
    [(UNDER_A_PATH,), (UNDER_A_PATH, STRIPPING, NO_WEBSOCKETS)],
    ids=["passed on, by WebSocket", "stripped, by polling"],
)
async def test_the_page_and_the_terminal_play_under_a_path(
    club, visit, fivehundred, tmp_path, pytestconfig, changes
):
    async with AsyncExitStack() as stack:
        proxy = Proxy(tmp_path, stack)
        proxy.configure((pytestconfig.rootpath / "docs/host/hosting.md").read_text(), club.url, changes)
        await proxy.start()
        url = f"{proxy.url}/cards"
        await club.restart(public_url=url)
        ada = await visit("", url=url, size=PHONE, ignore_https_errors=True)
        page = ada.page
        await ada.follow("More")
        await ada.follow("Puzzles")  # Its script and its styles come late.
        await ada.sees("Puzzle of the day")
        assert page.url == f"{url}/puzzles"
        await ada.follow("Lobby")
        await ada.press("Play with friends")
        await page.get_by_label("Your name").fill("Ada")
        await ada.press("Go on")
        await expect(page.get_by_label("Invite link")).to_have_value(f"{url}/t/{await table_of(ada)}")

        ben = await fivehundred(
            "--name", "Ben", "join", page.url, SSL_CERT_FILE=str(tmp_path / "fullchain.pem")
        )
        await ada.sees("Ben")
        await ben.expect(page.url)

        # As Safari does after a week.
        await page.evaluate("localStorage.clear()")
        await page.reload()
        await expect(ada.button("Start with bots")).to_be_visible()
        cookies = {(each["path"], each["secure"], each["httpOnly"]) for each in await page.context.cookies()}
        assert cookies == {("/cards/token-cookie", True, True), ("/cards/", True, True)}

        async with proxy.session().get(f"{url}/api/openapi.json") as reply:
            assert (await reply.json())["servers"] == [{"url": "/cards"}]
        manifest = await (await page.context.new_cdp_session(page)).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], f"{url}/")


async def table_of(visitor):
    await visitor.page.wait_for_url("**/t/*")
    return visitor.table


async def test_past_the_proxy_the_page_moves_under_the_path_where_its_worker_is(club, visit):
    await club.restart(public_url="https://club.example/cards")
    ada = await visit("/me", url=club.url)
    await ada.sees("Register")
    assert ada.page.url == f"{club.url}/cards/me"
    await ada.page.evaluate("navigator.serviceWorker.register('worker.js')")
    assert (
        await ada.page.evaluate("navigator.serviceWorker.ready.then(it => it.scope)") == f"{club.url}/cards/"
    )
