from playwright.async_api import expect

from fivehundred_words import m
from tests.web.browsing import PHONE

NAMES = ["Ada", "Ben", "Cy", "Di"]


async def enter(phone, bidder, *keys):
    await phone.touch(phone.page.get_by_role("button", name=bidder, exact=True))
    await phone.press(*keys)


async def test_two_phones_keep_one_game_through_a_cut_and_a_restart(club, visit):
    ada = await visit(size=PHONE)
    await ada.follow("Score pad")
    for seat, name in enumerate(NAMES):
        await ada.page.get_by_placeholder("Name").nth(seat).fill(name)
    await ada.sees("Ada and Cy against Ben and Di")
    await ada.check_screen()
    await ada.press("Start scoring")
    await ada.sees(m.pad.deals(name="Ada"))
    pad = ada.table
    ben = await visit(f"/p/{pad}", size=PHONE)

    async def sheet_is(*hands):
        await expect(ben.page.locator(".pad-line .by-side")).to_have_count(len(hands))
        _, kept = await club.api(f"GET /api/pads/{pad}")
        assert [(line["bid"], *line["tricks"]) for line in kept["sheet"]] == list(hands)

    # Ben is overtaken in the middle of the hand, and then enters it again from the start.
    await enter(ben, "Ada", "7 hearts")
    await ben.check_screen()
    await enter(ada, "Ada", "7 hearts", "8 tricks")
    await ben.press("That’s right")
    await enter(ben, "Ada", "7 hearts", "8 tricks", "The same hand")
    await sheet_is(("7H", 8, 2))

    # With no server they agree on one hand and not on the next, and Ben closes the page.
    await club.close()
    for phone, tricks in ((ada, "6 tricks"), (ben, "8 tricks")):
        await phone.press("Nobody bid")
        await enter(phone, "Di", "8 spades", tricks)
        await expect(phone.page.locator(".waits")).to_have_count(2)
    await ben.page.goto("about:blank")
    await club.open()
    await expect(ada.page.locator(".waits")).to_have_count(0)
    await ben.go(f"/p/{pad}")
    await ben.sees(m.pad.which_is_right(hand=3))
    await ben.check_screen()
    await ben.press("Entered on this phone")
    await ada.sees(m.pad.altered(hand=3, undone=False))
    await sheet_is(("7H", 8, 2), ("PASS", 0, 0), ("8S", 2, 8))

    await enter(ada, "Cy", "Misère", "Lost:")
    await ben.press("4", "Undo this hand")
    await ada.sees(m.pad.altered(hand=4, undone=True))
    await enter(ada, "Cy", "Misère", "Made:")
    await expect(ada.page.locator(".scoreboard b")).to_have_text(["470", "260"])
    await ada.press("1", "Correct this hand")
    await enter(ada, "Ada", "8 hearts", "8 tricks")
    await ben.sees(m.result.won(names=["Ada", "Cy"], count=2))
    await expect(ben.page.locator(".scoreboard b")).to_have_text(["570", "260"])
    await ben.check_screen()
    await ben.press("Next game")
    await ada.sees(m.pad.progress(game=2, hand=1))
    await ada.go("/")
    await ada.follow("Return to your pad")
    await expect(ada.page.locator(".wins")).to_have_text(["1", "0"])
