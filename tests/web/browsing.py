"""The system's Chromium, and a person who uses the page in it."""

import re
from pathlib import Path

from playwright.async_api import expect

from fivehundred_words import Message, m
from tests.installed import installed

PHONE, TABLET, DESKTOP = (360, 640), (768, 1024), (1280, 800)
AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
# A name that is not localhost's makes the page an insecure context, as it is on a home network.
HOME_HOST = "cards.test"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # No other name resolves, so that Chromium cannot call its push service.
    f"--host-resolver-rules=MAP {HOME_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
PATIENCE_MS = 30_000
# Longer than the page takes a thumb's bounce to be.
DELIBERATE_MS = 400

expect.set_options(timeout=PATIENCE_MS)


def your_turn(phase="play", *, leads=False, source="", discard=3, last_raise=""):
    return m.prompt.yours(
        phase=phase, leads=leads, source=source, discard=discard, must_bid=False, last_raise=last_raise
    )


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=installed(*BROWSERS), args=FLAGS)


class Visitor:
    """`faults` has each script error, breach of the security policy, and request to another host."""

    def __init__(self, page, url, touch):
        self.page, self.url, self._touch, self.faults = page, url, touch, []
        host = url.partition("://")[2]
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append(f"A script ran: {dialog.message}"))
        page.on("console", lambda said: "Security Policy" in said.text and self.faults.append(said.text))
        page.on("request", lambda sent: host in sent.url or self.faults.append(sent.url))

    @classmethod
    async def arrive(cls, browser, url, path="/", size=DESKTOP, **options):
        touch = size != DESKTOP
        viewport = dict(zip(("width", "height"), size, strict=True))
        # Drawing motion is most of what a browser without a graphics card costs.
        options = {"reduced_motion": "reduce"} | options
        context = await browser.new_context(viewport=viewport, has_touch=touch, **options)
        context.set_default_timeout(PATIENCE_MS)
        visitor = cls(await context.new_page(), url, touch)
        await visitor.go(path)
        return visitor

    async def go(self, path):
        await self.page.goto(self.url + path)

    @property
    def table(self):
        return self.page.url.rpartition("/")[2]

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}($|[, ])"))

    def card(self, name):
        return self.page.locator(".hand").get_by_role("button", name=name, exact=True)

    async def touch(self, target):
        await (target.tap() if self._touch else target.click())

    async def press(self, *names):
        for name in names:
            await self.touch(self.button(name))

    async def follow(self, name):
        await self.touch(self.page.get_by_role("link", name=name))

    async def sees(self, text, within="body"):
        text = str(text) if isinstance(text, Message) else text
        shown = self.page.locator(f"{within} :not([role=log], [role=log] *)")
        await expect(shown.and_(self.page.get_by_text(text)).first).to_be_visible()

    async def sit(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.press("Take a seat")

    async def confirm(self):
        await self.touch(self.page.locator(".prompt .main"))

    async def bid(self, name):
        await self.touch(self.page.locator(".bids").get_by_role("button", name=re.compile(f"^{name}")))
        await self.confirm()

    async def play(self, *names):
        """One card, or those to discard."""
        await self.sees(re.compile("Your turn to (play|lead)|to discard\\."), ".prompt.yours")
        for name in names:
            await self.touch(self.card(name))
        await self.confirm()

    async def play_to_the_end(self, bid="Pass"):
        turn, over = self.page.locator(".prompt.yours .words"), self.page.locator(".result")
        while True:
            await expect(turn.or_(over)).to_be_visible(timeout=3 * PATIENCE_MS)
            if await over.count():
                return
            await self.move(await turn.inner_text(), bid)

    async def move(self, asked, bid="Pass"):
        if await self.page.locator(".summary").count():
            # Without waiting for the button, as the summary may be leaving by itself.
            await self.button("Next hand").evaluate_all("all => all.forEach(button => button.click())")
        elif "bid" in asked:
            wanted = self.page.locator(".bids").get_by_role("button", name=bid, disabled=False)
            await self.bid(bid if await wanted.count() else "Pass")
        elif "discard" in asked:
            for card in await self.page.locator(".hand .kitty").all():
                await self.touch(card)
            await self.confirm()
        elif "joker" in asked:
            await self.touch(self.page.locator(".prompt button").first)
        else:
            await self.touch(self.page.locator(".hand [aria-disabled=false]").last)
            await self.confirm()

    async def hand(self):
        return await self.page.locator(".hand button").evaluate_all("all => all.map(b => b.dataset.card)")

    async def check_screen(self):
        """axe-core finds nothing serious, and nothing runs off the side."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text() + ";null")
        found = (await self.page.evaluate("axe.run({resultTypes: ['violations']})"))["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, [
            (each["id"], n["html"], n["failureSummary"]) for each in serious for n in each["nodes"]
        ]
        assert await self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
