"""Every screen of the page in `en-XA`, at 320 px. `test_pseudo_language.py` runs it."""

import asyncio
import re
import subprocess

import pytest
from playwright.async_api import expect

from fivehundred_server.clock import system_clock
from fivehundred_server.practice.puzzle_book import book
from fivehundred_server.tables.model.deadlines import PAUSES
from fivehundred_words import m
from scripts.catalogue import ROOT
from tests.installed import installed
from tests.pseudo.english import BLUNDER, DEAL, NAMES, PSEUDO, english_in, with_bots
from tests.server.archive.test_reviews import coach  # noqa: F401
from tests.server.club import Club, concede
from tests.server.guests import Guest
from tests.server.test_daily import known_cards, one_hand  # noqa: F401
from tests.server.tournaments.evening import Evening
from tests.web.conftest import visit  # noqa: F401

# ruff: noqa: F811

MISFITS = (ROOT / "tests/web/misfits.js").read_text()
READ = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const found = [document.title];
  for (const element of document.querySelectorAll("body *:not(script, noscript, style)")) {
    for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) found.push(node.data);
    for (const name of ["title", "aria-label", "placeholder", "alt"]) found.push(element.getAttribute(name));
  }
  return found.filter(Boolean);
}"""
TOO_WIDE = """() => [...document.querySelectorAll("html, [role=dialog], [role=dialog] > *")]
  .some((box) => box.scrollWidth > box.clientWidth + 1)"""


@pytest.fixture
async def club(embedded, tmp_path):
    page = tmp_path / "page"
    build = [installed("node"), "node_modules/vite/bin/vite.js", "build", "--minify=false", "--outDir", page]
    await asyncio.to_thread(subprocess.run, build, cwd=ROOT / "clients/web", check=True, capture_output=True)
    opened = Club(embedded)
    await opened.open(clock=system_clock, page_dir=page)
    yield opened
    await opened.close()


class Tour:
    def __init__(self, visitor):
        self.visitor, self.page, self.faults, self.allowed = visitor, visitor.page, {}, set()
        self._requests = set()
        self.page.on("request", lambda sent: "socket.io" in sent.url or self._requests.add(sent))
        for ending in ("requestfinished", "requestfailed"):
            self.page.on(ending, lambda sent: self._requests.discard(sent))

    async def read(self):
        """Once the screen has all that it asked for."""
        texts, before = [], None
        async with asyncio.timeout(30):
            while self._requests or texts != before or len(texts) < 2:
                await self.page.evaluate("new Promise(requestAnimationFrame)")
                before, texts = texts, await self.page.evaluate(READ)
        found = [f"English in {text!r}" for text in texts if english_in(text, self.allowed)]
        if await self.page.evaluate(TOO_WIDE):
            found.append(f"{await self.page.get_by_role('heading').all_inner_texts()} runs off the side")
        if await self.page.locator(".game").count():
            found += await self.page.evaluate(MISFITS)
        self.faults = dict.fromkeys(found, self.page.url) | self.faults

    async def go(self, *paths):
        """As the browser's own arrows do, which costs less than loading the page again."""
        for path in paths:
            await self.page.evaluate(
                "path => { history.pushState(null, '', path); dispatchEvent(new PopStateEvent('popstate')) }",
                path,
            )
            await self.read()

    def button(self, message):
        return self.page.get_by_role("button", name=re.compile("^" + re.escape(message.text(PSEUDO)))).last

    async def press(self, *messages):
        for message in messages:
            await self.button(message).click()
            await self.read()

    async def open(self, *messages):
        """A dialog, which is then closed."""
        await self.press(*messages)
        await self.page.get_by_role("dialog").last.press("Escape")

    async def see(self, message):
        await expect(self.page.get_by_text(message.text(PSEUDO)).first).to_be_attached()
        await self.read()

    async def give_name(self, name):
        field = self.page.get_by_label(m.account.your_name().text(PSEUDO))
        await field.fill(name)
        await field.press("Enter")


def turn(phase):
    return m.prompt.yours(phase=phase, leads=True, source="", discard=3, must_bid=False, last_raise=False)


async def test_the_page(club, visit, coach, one_hand, monkeypatch):
    monkeypatch.setitem(PAUSES, "normal", PAUSES["instant"])
    tour = Tour(await visit(size=(320, 640), locale=PSEUDO))
    await tour.see(m.lobby.play_now())
    puzzle = next(iter(book()))
    await tour.go(
        "/rules", "/me", "/leaders", "/daily", "/learn", "/puzzles", "/about", "/nowhere", "/t/2222222222"
    )
    await tour.go("/ask", "/ask?hand=JK+JH+JD+AH+7H+AS+8S+6C+5D+4D&bids=6S&kitty=KH+9C+5S")
    for exercise in ("/learn/bidding-3", f"/puzzles/{puzzle}"):
        await tour.go(exercise)
        await tour.press(m.learn.show_me())
    table = await play_a_game(club, tour)
    await go_over_it(club, tour, table, coach)
    await run_a_night(club, tour)
    await run_a_hall(tour)
    await play_the_daily_deal(club, tour)
    await keep_a_pad(club, tour)
    await keep_a_group(club, tour)
    await tour.go("/me")
    await tour.open(m.account.delete())
    await tour.go("/more")
    await tour.open(m.lobby.make_a_table_more())
    await tour.open(m.lobby.preferences())
    await tour.go("/")
    await tour.open(m.lobby.change())
    await tour.press(m.lobby.with_friends())
    await tour.see(m.waiting.start_with_bots())
    await tour.page.get_by_label(m.slow.when_choice(slow=True).text(PSEUDO)).click()
    await tour.see(m.action.auto_play_note())
    await tour.open(m.call.set(has=False))
    assert not tour.faults, "\n".join(f"{url}: {fault}" for fault, url in tour.faults.items())


async def play_a_game(club, tour):
    east, south, west = others = [await club.guest(name) for name in NAMES[1:]]
    table = (await east.do("table.create", deals=[DEAL], pace="relaxed", take_backs=True))["table"]
    tour.allowed.add(table)
    for seat, guest in enumerate(others, 1):
        await guest.do("table.join", table=table, seat=seat)
        await guest.do("table.ready")
    await tour.go("/", f"/t/{table}")
    await tour.give_name(NAMES[0])
    await tour.open(m.common.rules())
    await tour.press(m.action.ready())

    await tour.see(turn("auction"))
    for panel in (m.table.rules_and_glossary(), m.common.score_sheet(), m.table.invite(), m.table.people()):
        await tour.open(m.table.menu(), panel)
    await tour.open(m.table.menu(), m.action.leave(playing=True))
    await tour.open(m.table.chat())
    await tour.press(
        m.table.menu(), m.table.people(), m.report.name(name=NAMES[1]), m.common.close(), m.common.close()
    )
    user = east.view["seats"][0]["id"]
    north = await second_window(club, tour)
    await north.do("bid", bid="6H")
    for guest in others:
        await guest.do("bid", bid="PASS")
    await tour.see(turn("exchange"))
    await north.do("discard", cards=DEAL["kitty"])
    await tour.see(turn("play"))
    await north.do("play", card="JK")
    await east.move()
    await east.do("offer", kind="take_back")
    await tour.press(m.action.refuse())
    for guest in (south, west):
        await guest.move()
    await north.do("offer", kind="claim")
    for guest in (east, west):
        await guest.do("answer", offer=north.view["offer"]["id"], accept=True)
    await tour.see(m.action.go_on())
    for guest in (north, *others):
        await guest.do("table.go_on")
    await east.sees(phase="auction")
    await concede([north, *others], 1)
    await tour.see(m.table.replay())
    await club.record(table)
    await tour.go(f"/u/{user}")
    for players in (2, 3, 5, 6):
        await tour.go(f"/t/{await with_bots(north.do, players)}")
        await tour.see(turn("auction"))
        await north.do("bid", bid="10NT")
        await tour.see(turn("exchange"))
        await tour.go("/")
        await north.do("table.leave")
    return table


async def second_window(club, tour):
    """The browser's player on a connection of the test's, so that no move depends on the layout."""
    (token,) = (each["value"] for each in await tour.page.context.cookies() if each["path"] != "/")
    guest = Guest(token, {"id": None})
    guest.table = tour.visitor.table
    return await club.window(guest)


async def go_over_it(club, tour, table, coach):
    coach.will(BLUNDER, BLUNDER | {"hand": 2, "decisions": []})
    await tour.go(f"/g/{table}")
    await tour.press(m.replay.forward(), m.replay.last(), m.review.ask())
    await tour.see(m.review.costliest())
    await tour.go(f"/g/{table}/mistakes")
    await tour.press(m.learn.show_me(), m.review.onward(last=True))


async def play_the_daily_deal(club, tour):
    await tour.go("/daily")
    await tour.press(m.daily.play())
    await tour.see(turn("auction"))
    await (await second_window(club, tour)).play_until("over")
    await tour.see(m.table.compare())
    await tour.go("/daily")
    await tour.see(m.daily.by_hand())


async def keep_a_pad(club, tour):
    await tour.go("/p")
    await tour.press(m.pad.start())
    await tour.see(m.result.nobody_bid())
    pad, other = tour.visitor.table, await club.guest(NAMES[1])
    tour.allowed.add(pad)
    for panel in (m.pad.bids(), m.invite.share()):
        await tour.open(panel)
    await tour.page.locator(".player-keys button").first.click()
    await other.do("pad.score", pad=pad, hand=1, seat=1, bid="7H", tricks=[3, 7])
    await tour.press(m.pad.disagree(), m.table.bid_name(bid="10NT"), m.form.tricks(value=10))
    await tour.press(m.pad.entered_here())
    await tour.see(m.pad.next_game())
    await tour.page.locator(".pad-line").click()
    await tour.read()
    await tour.press(m.pad.correct(), m.common.cancel(), m.pad.next_game())
    for panel in (m.pad.games(), m.pad.forget()):
        await tour.open(m.table.menu(), panel)
    await tour.go("/p")
    await tour.see(m.pad.yours())


async def keep_a_group(club, tour):
    await tour.go("/f/2222222222", "/d", "/f")
    await tour.page.get_by_label(m.group.name().text(PSEUDO)).fill(NAMES[2])
    await tour.press(m.group.make_it())
    await tour.see(m.group.only_member())
    group, other = tour.visitor.table, await club.guest(NAMES[1])
    tour.allowed.add(group)
    await other.do("group.sit", group=group)
    players = [{"user": other.user["id"]}, *({"name": name + "ς"} for name in NAMES[1:])]
    pad = (await other.do("group.pad", group=group, players=players))["pad"]
    await other.do("pad.score", pad=pad, hand=1, seat=0, bid="10NT", tricks=[10, 0])
    await tour.see(m.group.won())
    for dialog in (m.group.new_pad(), m.common.settings(), m.group.replace_link(), m.group.leave()):
        await tour.open(dialog)
    await tour.press(m.group.members(count=2), m.table.remove(), m.common.cancel(), m.common.close())
    await tour.press(m.device.add())
    link = await tour.page.get_by_label(m.device.link().text(PSEUDO)).input_value()
    await tour.go(link)
    await tour.see(m.device.open_elsewhere())
    theirs = (await club.api("POST /api/groups", other, name=NAMES[3]))[1]["group"]
    await tour.go(f"/f/{theirs}")
    await tour.see(m.group.welcome())


async def run_a_night(club, tour):
    await tour.go("/n")
    await tour.press(m.director.make())
    await tour.see(m.director.start_round(round=1))
    evening = Evening(club)
    evening.id = tour.visitor.table
    tour.allowed.add(evening.id)
    for name in NAMES:
        await evening.arrive(name + "ς")
    await tour.press(m.director.start_round(round=1))
    await tour.open(m.director.announce())
    await tour.press(
        m.director.for_table_named(command="end_table", table=1), m.director.verb(command="end_table")
    )
    await tour.see(m.night.round_results(round=1, format="progressive"))
    await tour.press(m.director.for_table_named(command="correct", table=1))
    dialog = tour.page.get_by_role("dialog")
    for field in await dialog.locator("input").all():
        await field.fill("100")
    await tour.press(
        m.director.verb(command="correct"), m.director.finish(), m.director.verb(command="finish")
    )
    await tour.see(m.night.standings(status="over", round=1))
    await tour.go(*(f"/n/{evening.id}/{screen}" for screen in ("board", "sheet", "ladder")))


async def run_a_hall(tour):
    await tour.go("/n")
    for choice in (m.hall.choice(value="real"), m.night.format(format="round_robin")):
        await tour.page.get_by_role("radio", name=choice.text(PSEUDO)).check()
    await tour.read()
    await tour.press(m.director.make())
    night = tour.visitor.table
    tour.allowed.add(night)
    await tour.page.locator("textarea").fill("\n".join(f"{name} Ρω\tΣάββας Ρω" for name in NAMES[:3]))
    await tour.read()
    await tour.press(m.members.add(here=6, away=0))
    await tour.see(m.hall.numbers(people=6, tables=1, out=2))
    for label in (m.hall.rename(), m.members.choose_partner(), m.hall.offer_link()):
        await tour.open(m.director.change_named(name=NAMES[0]), label)
    await tour.press(m.director.start_round(round=1))
    await tour.see(m.draw.missing(count=1, tables=[1]))
    await tour.open(m.hall.void_round(round=1))
    await tour.go(*(f"/n/{night}{screen}" for screen in ("/board", "/draw", "/slips", "")))
    await tour.page.locator(".typed-results input").first.press_sequentially("40\n\n")
    await tour.see(m.draw.not_a_score(typed=""))
    await tour.page.keyboard.type("-120\n")
    await tour.see(m.draw.missing(count=0, tables=[]))
    await tour.go(f"/n/{night}/board", f"/n/{night}/sheet")
