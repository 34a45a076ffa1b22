"""Make the README's pictures from one real game: `.venv/bin/python -m scripts.pictures`."""

import asyncio
import re
import tempfile
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from fivehundred_cli.session.profile import Profile
from fivehundred_cli.session.session import Session
from fivehundred_cli.tui.app import FiveHundredApp
from fivehundred_client import Client, create_guest
from fivehundred_server.app import running
from fivehundred_server.config import Config
from tests.deals import as_json, deal
from tests.web.browsing import Visitor, launch

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
NAMES = {0: "Nan", 1: "Mia", 3: "Tom"}
DEAL = deal(
    dealer=1,
    south="JK JD AH TH 8H AS KS 7S 9C 6D",
    west="9H 6H QS 9S AC KC 8C TD 8D 5D",
    north="JH KH 5H 5S 8S QC TC 6C AD KD",
    kitty="QH 5C QD",
)
# By seat. South, in the browser, then has the last card of the second trick to play.
PLAYS = [(3, "AC"), (0, "6C"), (1, "7C"), (3, "KC"), (0, "TC"), (1, "JC")]


async def play_and_picture(url: str, browser: Browser, directory: Path) -> None:
    guests = {seat: await create_guest(url, name) for seat, name in NAMES.items()}
    async with (
        Client(url, guests[0]["token"]) as north,
        Client(url, guests[1]["token"]) as east,
        Client(url, guests[3]["token"]) as west,
    ):
        clients = {0: north, 1: east, 3: west}
        made = await north.send("table.create", name="Friday night", private=True, deals=[as_json(DEAL)])
        table = made["table"]

        async def move(seat: int, command: str, **fields: str) -> None:
            client = clients[seat]
            while not ((you := client.tables[table]["you"]) and you["legal"]):
                await client.next()
            await client.send(command, table=table, turn=client.tables[table]["view"]["turn"], **fields)

        for seat, client in clients.items():
            await client.send("table.join", table=table, seat=seat)
            await client.send("table.ready", table=table)
        ada = await Visitor.arrive(browser, url, f"/t/{table}", device_scale_factor=2)
        await ada.sit("Ada")
        await ada.press("I’m ready")
        await ada.bid("8 hearts")
        for seat in (3, 0, 1):
            await move(seat, "bid", bid="PASS")
        await north.send("chat", table=table, text="Eight? You had better have that joker.")
        await ada.play("5 of clubs", "6 of diamonds", "Queen of diamonds")
        await ada.play("9 of clubs")
        for seat, card in PLAYS:
            await move(seat, "play", card=card)
        await ada.sees("Your turn to play.")
        await ada.touch(ada.card("8 of hearts"))
        await asyncio.sleep(1)
        await ada.page.screenshot(path=IMAGES / "browser.png", scale="css")
        await ada.page.set_viewport_size({"width": 375, "height": 667})
        await ada.press("Chat", "Close")
        await ada.page.screenshot(path=IMAGES / "phone.png")

        await north.send("table.watch", table=table)
        session = Session(north, guests[0]["user"], Profile(directory / "profile.json"), url, lambda _: url)
        await picture_terminal(session, table, browser)


async def picture_terminal(session: Session, table: str, browser: Browser) -> None:
    app = FiveHundredApp(session, table, linger=0)
    async with app.run_test(size=(104, 32)) as pilot:
        await pilot.pause(1)
        svg = app.export_screenshot(title="fivehundred")
    page = await browser.new_page()
    # Textual's picture names a font on the web. One that is here will do.
    local = re.sub(r"@font-face {.*?}", "", svg, flags=re.DOTALL).replace("Fira Code", "DejaVu Sans Mono")
    await page.set_content(f"<body style='margin: 0'>{local}")
    await page.locator("svg").screenshot(path=IMAGES / "terminal.png", omit_background=True)


async def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        async with (
            running(Config(data_dir=Path(directory), port=0, think=0)) as server,
            async_playwright() as tools,
        ):
            browser = await launch(tools)
            await play_and_picture(server.url, browser, Path(directory))
            await browser.close()


if __name__ == "__main__":
    asyncio.run(main())
