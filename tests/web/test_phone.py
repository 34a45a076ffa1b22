"""The page on a phone: installing it, recent partners, a forced card, and what plain HTTP withholds."""

import struct
from urllib.parse import urljoin

from playwright.async_api import expect

from fivehundred_words import m
from tests.deals import as_json, deal
from tests.server.club import concede
from tests.web.browsing import PHONE, your_turn

# South has one spade and two clubs.
DEAL = as_json(
    deal(
        north="AS KS AC KC QC JK JH JD AH KH",
        south="5S 5C 6C 4H 5H 6H 7H 4D 5D 6D",
        west="6S 7C",
        kitty="7D 8D 9D",
    )
)


async def test_the_manifest_has_its_icons_and_the_worker_serves_nothing(club, visit):
    ada = await visit("/rules", url=club.url, size=PHONE)
    await expect(ada.page.locator("link[rel=manifest]")).to_be_attached()
    found = await (await ada.page.context.new_cdp_session(ada.page)).send("Page.getAppManifest")
    assert (found["errors"], found["parsed"]["scope"]) == ([], f"{club.url}/")
    icons = (await (await ada.page.request.get(found["url"])).json())["icons"]
    for icon in [*icons, {"src": "apple-touch-icon.png", "sizes": "180x180"}]:
        assert not icon["src"].startswith("/")
        picture = await (await ada.page.request.get(urljoin(found["url"], icon["src"]))).body()
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]
    await ada.page.evaluate(
        "navigator.serviceWorker.register('worker.js').then(() => navigator.serviceWorker.ready)"
    )
    reloaded = await ada.page.reload()
    assert await ada.page.evaluate("Boolean(navigator.serviceWorker.controller)")
    assert not reloaded.from_service_worker


async def test_a_forced_card_an_invite_that_waits_for_the_game_and_inviting_again(club, dealt_in):
    ada, guests = await dealt_in(DEAL, browser={"size": PHONE}, pace="instant")
    nora, eli, wes = guests.values()
    await ada.press("Menu")
    await expect(ada.page.get_by_label("Notifications on this device")).to_be_disabled()
    await expect(ada.page.get_by_text("only at an https:// address")).to_have_count(2)
    await ada.touch(ada.page.get_by_label("Play a forced card for me"))
    await ada.check_screen()
    await ada.page.reload()

    await nora.do("bid", bid="7H")
    await eli.do("bid", bid="PASS")
    await ada.bid("Pass")
    await wes.move()
    await nora.do("discard", cards=["7D", "8D", "9D"])
    await nora.do("play", card="AS")
    await eli.move()
    await wes.move()
    assert {"seat": 2, "card": "5S"}.items() <= wes.events("card")[2].items()
    await nora.do("play", card="AC")
    await eli.move()
    await ada.sees(your_turn())
    await concede([nora, eli, nora, wes], 1)
    await club.record(first := nora.table)

    # Eli stays on, and Wes goes home.
    eli = await club.window(eli, watch=False, protocol=2)
    await wes.close()
    await ada.go("/")
    await ada.press("Play with friends", "Invite Eli")
    await ada.sees(m.waiting.told())
    await ada.sees("Not on now · played")
    await ada.press("Invite Wes")
    await ada.sees(m.waiting.not_told())
    await ada.check_screen()
    await eli.until(lambda: eli.messages("invite"))
    assert eli.messages("invite")[0]["table"] == ada.table != first

    await ada.press("Start with bots")
    await ada.sees("The auction")
    other = (await eli.do("table.create", name="<b>Again</b>", seat=0))["table"]
    await eli.do("table.invite", table=other, user=nora.view["seats"][2]["id"])
    await ada.sees("You will be reminded after this game")
    await expect(ada.page.get_by_role("link", name="Go to the table")).to_have_count(0)
    await ada.press("Menu")
    await ada.follow("Lobby")
    await ada.sees("Eli invites you to “<b>Again</b>”")
    await ada.follow("Go to the table")
    await ada.press("Take a seat")
    await eli.until(lambda: eli.updates and eli.view["seats"].count(None) == 2)
