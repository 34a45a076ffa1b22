"""A night with real cards, run from the page."""

import asyncio
import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from playwright.async_api import expect

from fivehundred_words import m
from tests.processes import ServerProcess
from tests.server.club import Visitors
from tests.web.browsing import HOME_HOST, TABLET

GIVEN = ("Anne", "Émile", "Beryl", "Marie-Thérèse", "Walt", "Zoë", "Bo")
OTHERS = [f"{given} {surname}" for given, surname in product(GIVEN, ("Roy", "Côté", "O’Neil", "Van Dam"))]
LATE = OTHERS[-1]
PASTED = "\n".join(
    [
        "No.\tFirst name\tSurname\tPhone",
        *(f"{n}\t{name.replace(' ', chr(9), 1)}\t555-01{n:02}" for n, name in enumerate(OTHERS)),
        "\t\t\t",
        *["\tMargaret\t\t"] * 2,
    ]
)
SLIPS = """all => all.map(slip => [...slip.querySelectorAll("thead th")].slice(1)
  .map(side => [...side.querySelectorAll("bdi")].map(name => name.textContent)))"""
STANDINGS = """all => Object.fromEntries(all.map(row =>
  [row.querySelector("bdi").textContent, row.lastChild.textContent]))"""


@pytest.fixture
def server(tmp_path):
    with ServerProcess(["--data-dir", tmp_path / "killed"]) as running:
        yield running


async def make_night(director, *choices):
    await director.page.get_by_label("Your name").fill("Dot")
    for choice in ("Real cards", *choices):
        await director.page.get_by_role("radio", name=choice).check()


def tick(director, name):
    return director.page.get_by_role("checkbox", name=re.compile(f"^{re.escape(name)}"))


def box(director, table, side=0):
    return director.page.locator(".typed-results").first.locator("input").nth(2 * (table - 1) + side)


async def start(director, number):
    """Gives each table's sides, and the first one's pad, as the slips have them."""
    await director.press(f"Start round {number}")
    await director.follow("Print score slips")
    link = await director.page.locator(".slip .join-code b").first.inner_text()
    tables = await director.page.locator(".slip").evaluate_all(SLIPS)
    await director.follow("Back")
    return tables, link.rpartition("/")[2]


async def type_results(director, results):
    for scores in results:
        await director.page.keyboard.type("".join(f"{score}\n" for score in scores))


async def standings(page):
    shown = await page.locator(".rankings tbody tr").evaluate_all(STANDINGS)
    return {name: float(text.replace("−", "-").replace(",", "")) for name, text in shown.items()}


def totals_of(rounds, byes):
    """A bye scores one's own average, and a missed round that round's lowest."""
    totals = {}
    for name in set().union(*rounds):
        own = [scores[name] for scores in rounds if name in scores]
        rest = [
            Fraction(sum(own), len(own)) if name in resting else min(scores.values())
            for scores, resting in zip(rounds, byes, strict=True)
            if name not in scores
        ]
        totals[name] = float(sum(own) + sum(rest))
    return totals


async def test_an_evening_of_29_with_a_latecomer_a_wrong_score_and_a_killed_server(server, visit):
    director = await visit("/n", url=server.url.replace("127.0.0.1", HOME_HOST))
    page, chance = director.page, Random(29)
    await make_night(director)
    await director.press("Make the club night")
    await page.get_by_label("Names to add").fill(PASTED)
    await tick(director, LATE).uncheck()
    await director.check_screen()
    await director.press("Add 29 for tonight")
    await director.sees(m.hall.numbers(people=29, tables=7, out=1))
    here, rounds, byes = {*OTHERS, "Margaret", "Margaret (2)"} - {LATE}, [], []

    for number in range(1, 5):
        tables, pad = await start(director, number)
        results = [[chance.randrange(-500, 900, 10) for _ in sides] for sides in tables]
        await expect(box(director, 1)).to_be_focused()
        if number == 1:
            await type_results(director, [(70, "(40)"), *results[1:5]])
            await director.sees(m.draw.missing(count=2, tables=[6, 7]))
            await director.check_screen()
            await type_results(director, results[5:])
            await expect(box(director, 1, 1)).to_have_value("-40")
            on_the_slip = results[0]
        elif number == 2:
            # A pad's result comes in while the director is in the middle of a number.
            await page.keyboard.press("ArrowDown")
            await page.keyboard.type("−1")
            results[:2] = await keep_score(server, pad), (-130, 20)
            await expect(box(director, 1)).to_have_value(str(results[0][0]))
            await type_results(director, [(30, 20), *results[2:]])
        elif number == 3:
            await type_results(director, results[:3])
            server.kill()
            await type_results(director, results[3:])
            await director.sees(m.draw.result_state(state="sending", played=0))
            await asyncio.to_thread(server.start)
        else:
            # A pad's result comes in for the very table that is being typed, and the director's counts.
            await page.keyboard.type("-")
            await keep_score(server, pad)
            await director.sees(m.draw.other_scores(typing=True, first=160, last=160))
            results[0] = (-250, 30)
            await type_results(director, [(250, 30)])
            await director.touch(page.locator("summary", has_text="Round 1’s results"))
            await page.locator(".fold .typed-results input").first.focus()
            await type_results(director, [on_the_slip])
            await box(director, 2).focus()
            await type_results(director, results[1:])
        await director.sees(m.draw.missing(count=0, tables=[]))
        sides = zip(sum(tables, []), sum(map(list, results), []), strict=True)  # noqa: RUF017
        rounds.append({name: score for names, score in sides for name in names})
        byes.append(here - rounds[-1].keys())
        if number == 1:
            average = sum(map(sum, [(70, -40), *results[1:]])) / 14
            assert (await standings(page))[min(byes[0])] == pytest.approx(average, abs=0.051)
            await tick(director, LATE).check()
            await director.sees(m.hall.numbers(people=30, tables=7, out=2))
            here.add(LATE)

    await director.sees("Final standings")
    assert await standings(page) == pytest.approx(totals_of(rounds, byes), abs=0.051)
    assert len(set().union(*byes)) == 7

    # Next week the season goes on, and the members are there to tick.
    await director.go("/n")
    await director.press("Next night of this season", "Tick the 30 who came last time")
    await director.sees(m.hall.numbers(people=30, tables=7, out=2))


async def keep_score(server, pad):
    """In each of four hands the first side makes six spades, for 40, and the other takes four tricks."""
    visitors = Visitors(server.url)
    phone = await visitors.guest()
    for hand in range(1, 5):
        await phone.do("pad.score", pad=pad, hand=hand, bid="6S", seat=0, tricks=[6, 4])
    await visitors.go_home()
    return 160, 160


async def test_pairs_on_a_tablet_with_a_round_started_by_mistake_and_a_linked_account(club, visit):
    director = await visit("/n", size=TABLET)
    page = director.page
    await make_night(director, "Round robin")
    await page.get_by_label("Ranked by").select_option(label="Total points")
    await expect(page.locator("[name=level], [name=pace], [name=movement], [name=byes]")).to_have_count(0)
    await director.press("Make the club night")
    await page.get_by_label("Names to add").fill(
        "Anne\tBo\nCy\tDi\nEd\tFlo\nGus\tMarie-Thérèse Beauchemin-Larivière"
    )
    await page.get_by_label("Each line is").select_option(label="A pair: Anne and Bo")
    await director.press("Add 8 players", "Make it 3 rounds")
    await expect(director.button("Make it 3 rounds")).to_have_count(0)
    tables, _ = await start(director, 1)
    assert {"Anne", "Bo"} in [set(side) for sides in tables for side in sides]
    await director.press("Void round 1…", "Make it count for nobody")
    await start(director, 2)

    await director.touch(box(director, 1))
    await page.keyboard.type("12O\n\n")
    await director.sees(m.draw.not_a_score(typed="12O"))
    await page.keyboard.type("120")
    await director.touch(director.button("Change the sign").first)
    await page.keyboard.type("\n40\n")
    await director.sees(m.draw.missing(count=1, tables=[2]))
    await expect(box(director, 1)).to_have_value("-120")
    await director.press("Pause", "Add time…", "Add to this round")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"2[45]:\d\d"))

    night, anne = page.url.removeprefix(director.url), await club.member("annie")
    await director.press("Change Anne", "Link to an account…")
    await page.get_by_label("Their username").fill("annie")
    await director.check_screen()
    await director.press("Ask them")
    await director.sees(m.members.offered(username="annie"))
    await anne.do("tournament.accept_link", tournament=night.removeprefix("/n/"))
    await expect(page.locator(".members .registered")).to_have_count(1)

    await page.set_viewport_size({"width": 1024, "height": 768})
    for paper in ("Print the draw", "Score slips"):
        await director.follow(paper)
        await director.sees("Marie-Thérèse Beauchemin-Larivière", ".printout")
        await director.check_screen()
    await director.go(f"{night}/board")
    await director.sees("Marie-Thérèse Beauchemin-Larivière")
    await director.check_screen()
    is_whole = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    assert await page.locator(".fitted").evaluate(is_whole)
