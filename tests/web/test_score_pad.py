from playwright.async_api import expect

from fivehundred_words import m
from tests.server.tournaments.hall import Hall, score
from tests.web.browsing import PHONE

NAMES = ["Ada", "Ben", "Cy", "Di"]


async def hurry(phone):
    """New keys ignore a finger for a moment, which there is no need to wait out."""
    devtools = await phone.page.context.new_cdp_session(phone.page)
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 100})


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
    for phone in (ada, ben):
        await hurry(phone)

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


async def test_a_nights_table_hands_in_its_score_early_and_has_no_second_game(club, visit):
    hall = await Hall(club).open(rounds=1)
    table, _ = await hall.start()
    await score(hall.director, table, 1)
    ann = await visit(f"/p/{table['pad']}", size=PHONE)
    await ann.sees("round 1, table 1")
    await ann.press("Menu", "End the game now", "End the game now")
    await ann.sees(m.hall.pad_note(by="pad", over=True))
    await expect(ann.button("Next game")).to_have_count(0)
    await hall.until(lambda whole: whole["tables"][0].get("scores") == [200, 30])
