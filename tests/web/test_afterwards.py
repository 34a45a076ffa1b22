import json
import re

from playwright.async_api import expect

from fivehundred_words import m
from tests.server.archive.test_reviews import BLUNDER, coach  # noqa: F401
from tests.server.archive.test_stories import HEADLINE, LOST, lost_to_a_ruff
from tests.server.club import LAYDOWN, NAMES, PASSWORD, concede
from tests.web.browsing import PHONE


async def fill_in(visitor, form, username, password):
    section = visitor.page.get_by_role("region", name=form)
    await section.get_by_label("Username").fill(username)
    await section.get_by_label("password").fill(password)
    await visitor.touch(section.get_by_role("button"))


async def test_registering_then_signing_in_on_a_phone_resumes_the_seat(club, dealt_in, visit):
    laptop, guests = await dealt_in(LAYDOWN, name="Friday")
    held = await laptop.hand()
    await laptop.go("/me")
    await fill_in(laptop, "Register", "Ada", PASSWORD)
    await laptop.sees("Change your password")

    phone = await visit("/me", size=PHONE)
    await fill_in(phone, "Sign in", "ada", "not the password")
    await phone.sees("That username and password do not match.")
    form = phone.page.get_by_role("region", name="Sign in")
    await form.get_by_label(str(m.account.show_typing())).check()
    await expect(form.get_by_label("Password")).to_have_attribute("type", "text")
    await expect(form.get_by_label("Password")).to_have_value("not the password")
    await fill_in(phone, "Sign in", "ada", PASSWORD)
    await phone.follow("Return to your game Friday")
    await expect(phone.page.locator(".hand button")).to_have_count(10)
    assert await phone.hand() == held
    await guests[0].sees_seat(2, username="Ada")

    async with laptop.page.expect_download() as download:
        await laptop.press("Export everything")
    assert json.loads((await (await download.value).path()).read_text())["profile"]["player"]["name"] == "Ada"
    await laptop.press("Delete everything…")
    await laptop.page.get_by_role("dialog").get_by_label("Password").fill(PASSWORD)
    await laptop.press("Delete for good")
    await laptop.sees("Everything is deleted.")
    await phone.sees("You have been signed out.")
    await expect(phone.page.locator(".hand")).to_have_count(0)


async def test_a_profile_leads_to_a_replay_its_review_and_the_hand_again(club, visit):
    players = [await club.member(name) for name in NAMES]
    await club.record(rated := await club.finished(players, rated=True))
    table = await club.begun(players, deals=[LAYDOWN])
    await players[0].do("bid", bid="PASS")
    await concede(players, 0)
    await club.record(table)

    ada = await visit("/leaders", size=PHONE)
    await ada.follow("North")
    await expect(ada.page.get_by_role("img", name="Rating over 1 game, from 1500 to 1539")).to_be_visible()
    await ada.sees("rating +39")
    await ada.check_screen()
    await ada.follow("Lost")
    await expect(ada.page.locator(".holder .chip")).to_have_count(40)
    await ada.press("Next move")
    await ada.sees("North passes.", ".commentary")
    await ada.press("To the deal", "Ask the coach")
    await ada.sees(str(m.exercise.reviewing(done=0, total=1)))
    await ada.page.locator(".costliest button").click(timeout=100_000)
    await ada.sees("Pass by North was a blunder", ".replay")
    await ada.sees("Better: ", ".replay")
    await ada.check_screen()

    await expect(ada.page).to_have_url(re.compile(f"/g/{table}#hand-1-move-1$"))
    await ada.page.reload()
    await ada.sees("Pass by North was a blunder", ".replay")
    await ada.press("Play this hand again")
    await expect(ada.page.locator(".hand button")).to_have_count(10)
    assert sorted(await ada.hand()) == sorted(LAYDOWN["hands"][2])

    await ada.go("/me")
    await fill_in(ada, "Sign in", "North", PASSWORD)
    await expect(ada.page).to_have_url(f"{ada.url}/")
    await ada.go(f"/t/{rated}")
    await ada.sees(m.history.your_new_rating(rating="1539", change=39))


async def test_the_browser_catches_a_record_whose_deal_was_changed(club, visit):
    table = await club.finished([await club.guest(name) for name in NAMES])
    _, record = await club.record(table)
    ada = await visit(f"/g/{table}#shuffle")
    await ada.sees(str(m.shuffle.proof(proof="none")))
    north, east, *_ = record["hands"][0]["hands"]
    north[0], east[0] = east[0], north[0]
    await ada.page.route(f"**/api/games/{table}", lambda route: route.fulfill(json=record))
    await ada.page.reload()
    await ada.sees(str(m.shuffle.failed(fault="cards", deal=1)))


async def test_what_the_coach_finds_later_comes_after_what_is_being_read(dealt_in, coach):  # noqa: F811
    ada, guests = await dealt_in(LAYDOWN | {"dealer": 1}, browser={"size": PHONE})
    await ada.bid("Pass")
    await guests[3].sees(to_act=3)
    await guests[3].do("bid", bid="PASS")
    await guests[3].do("offer", kind="concede")
    await guests[1].do("answer", offer=guests[3].view["offer"]["id"], accept=True)
    coach.early = [own := BLUNDER["decisions"][0] | {"seat": 2}]
    await ada.follow("Your mistakes")
    await ada.sees("In hand 1 you passed")
    await ada.go(f"/g/{guests[3].table}")
    listed = ada.page.locator(".costliest button")
    await expect(listed).to_have_text([re.compile("Ten tricks")])
    coach.will(BLUNDER | {"decisions": [own, own | {"step": 2, "seat": 3, "cost": 900, "reason": "Worse."}]})
    await expect(listed).to_have_text([re.compile("^2.*Ten tricks"), re.compile("^1.*Worse")])


async def test_one_press_after_a_game_opens_a_mistake_with_its_answer_hidden(dealt_in, coach):  # noqa: F811
    ada, guests = await dealt_in(LAYDOWN | {"dealer": 1}, browser={"size": PHONE})
    await ada.bid("Pass")
    await guests[3].sees(to_act=3)
    await guests[3].do("offer", kind="concede")
    await guests[1].do("answer", offer=guests[3].view["offer"]["id"], accept=True)
    coach.will(BLUNDER | {"decisions": [BLUNDER["decisions"][0] | {"seat": 2}]})
    await ada.follow("Your mistakes")
    await ada.sees("In hand 1 you passed")
    await ada.page.reload()
    await ada.sees("In hand 1 you passed")
    assert "Ten tricks" not in await ada.page.content()
    await ada.check_screen()
    await ada.press("Show me")
    await ada.sees("Ten tricks.")
    await ada.press("Finish")
    await ada.sees("The coach found 1 mistake of yours")


async def test_a_failed_contract_has_its_story_and_a_line_to_step_through(club, visit, coach):  # noqa: F811
    table = await lost_to_a_ruff(club, [await club.guest(name) for name in NAMES])
    coach.will(LOST)
    ada = await visit(f"/g/{table}", size=PHONE)
    await ada.press("Ask the coach")
    await ada.touch(ada.page.locator(".stories button"))
    await ada.sees(HEADLINE.format("North").removeprefix("10♥ "), ".story")
    await ada.sees(m.story.blame(kind="card", name="North", grade="sound"), ".replay")
    await ada.check_screen()
    await ada.press(str(m.story.see_line()))
    await ada.sees("the joker", ".commentary")
    await ada.press("To the end")
    await expect(ada.page.locator(".holder .chip")).to_have_count(0)
    await ada.press(str(m.story.back()))
    await ada.sees("the ace of spades", ".commentary")
