import re

from playwright.async_api import expect

from fivehundred_server.clock import DAY
from fivehundred_server.db.days import Calendar
from fivehundred_server.practice.puzzle_book import book
from fivehundred_server.practice.puzzles import puzzle_of
from fivehundred_words import m
from tests.server.practice.overbidder import everyone_overbids
from tests.web.browsing import PHONE
from tests.web.test_course import make


async def on_screen(ada):
    await expect(ada.page).to_have_url(re.compile("/puzzles/[0-9a-f]{6}$"))
    return book()[ada.table]


async def test_puzzles_of_a_theme_are_missed_solved_and_counted_on_a_phone(club, visit, monkeypatch):
    everyone_overbids(monkeypatch)
    while puzzle_of(Calendar().day_at(club.now)).theme == "discard":  # Or it may be one of the two below.
        club.now += DAY
    await club.restart(clock=lambda: club.now)
    ada = await visit("/puzzles", size=PHONE)
    await ada.sees("Your puzzle rating is 1000")
    await ada.follow("The discard")
    first = await on_screen(ada)
    await make(ada, first.ranked[1][0][0])
    await ada.sees("Try again.", ".hint")
    await ada.press("Show me")
    await ada.sees(str(first.reasons(first.ranked[0][0][0])[0]), ".hint")
    await ada.press("Next puzzle")
    await ada.sees("Which discard", ".hint")
    await make(ada, (await on_screen(ada)).ranked[0][0][0])
    await ada.sees(re.compile(r"Right\..*Your rating is now \d+ \(\+"), ".hint")

    await ada.follow("Leave")
    await ada.sees("1 of 2 solved")
    await ada.check_screen()
    await ada.follow("Puzzle of the day")
    await ada.press("Show me")
    await ada.sees("The answer", ".hint")
    await ada.follow("Leave")
    await ada.sees("Puzzle of the day: missed")

    await ada.sees(str(m.habit.evidence(habit="overbidding", count=6, chances=12)))
    await ada.touch(ada.page.locator("summary", has_text="The hands"))
    await expect(ada.page.locator("details a").first).to_have_attribute("href", "/g/game2#hand-3-move-2")
    await ada.check_screen()
    await ada.follow("Puzzles: How high to bid")
    await ada.sees(str(m.puzzle.which_call()), ".hint")
    await ada.bid("Pass")
    await ada.sees("wins the game about", ".hint")
