import re

from playwright.async_api import expect

from fivehundred_words import m
from tests.web.browsing import PHONE


async def test_a_hand_from_the_score_pad_is_asked_about_and_its_link_has_the_answer(club, visit):
    host = await club.guest()
    pad = (await host.do("pad.create", names=["Ada", "Ben", "Cy", "Di"], rules="australian"))["pad"]
    await host.do("pad.score", pad=pad, hand=1, bid="7H", seat=0, tricks=[7, 3])
    ben = await visit(f"/p/{pad}", size=PHONE)
    await ben.press("Menu", "What should I have bid?")
    await ben.touch(ben.page.get_by_role("dialog").get_by_role("button", name="Ben"))
    await expect(ben.page.get_by_label("Your side")).to_have_value("30")

    await ben.page.get_by_label("Or type them").fill("joker, ♥ A K J 7, JD, AS 8S 6C")
    await ben.sees(m.ask.picked(count=9, wanted=10))
    await ben.press("Tell me what to bid")
    await ben.sees(m.ask.hand_size(count=9, wanted=10, with_kitty=False))
    await ben.press("5 of diamonds", "Add a bid or a pass", "6 spades")
    await ben.sees("The opponent on your right")
    await ben.check_screen()
    await ben.press("Tell me what to bid")
    await ben.sees(m.ask.chances())
    await expect(ben.page).to_have_url(re.compile(r"&bids=6S&scores=30,200&rules=australian$"))

    await ben.press(
        "Add the kitty", "Queen of hearts", "9 of clubs", "5 of spades", "Tell me what to discard"
    )
    await ben.sees("The discard in")
    await ben.sees(m.ask.to_pad())
    await ben.page.goto(ben.page.url + ".")
    await ben.sees("The discard in")
    await ben.check_screen()
