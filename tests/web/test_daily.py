import json

from playwright.async_api import expect

from fivehundred_server.tables.model.deadlines import PAUSES
from fivehundred_words import m
from tests.server.test_daily import known_cards, one_hand  # noqa: F401
from tests.web.browsing import PHONE


async def test_a_guest_plays_the_daily_deal_and_alone_may_go_over_it(visit, one_hand, monkeypatch):  # noqa: F811
    monkeypatch.setitem(PAUSES, "normal", PAUSES["instant"])
    ada = await visit("/daily", size=PHONE)
    await ada.press("Play today’s hands")
    await ada.sees("Your turn to bid")
    table = ada.table
    await ada.go("/daily")
    await ada.follow("Go on playing")
    await ada.play_to_the_end()
    await ada.follow("Shuffle checked")
    await ada.sees(str(m.shuffle.proof(proof="seen")))
    await ada.page.go_back()
    await ada.follow("See how you compare")
    await ada.sees("Guests are not ranked")
    await ada.check_screen()
    await expect(ada.page.locator(".daily-hands td small").first).to_have_css("display", "block")
    await ada.press("Copy result")
    await ada.sees(str(m.invite.copied(done=True)))

    await ada.follow("Replay hand 1")
    await expect(ada.button("Ask the coach")).to_be_visible()
    async with ada.page.expect_download() as saving:
        await ada.follow("Save the record")
    assert json.loads((await (await saving.value).path()).read_text())["id"] == table

    await ada.page.evaluate("localStorage.clear()")
    await ada.page.context.clear_cookies()
    await ada.page.reload()
    await ada.sees("It opens when you have finished it")
