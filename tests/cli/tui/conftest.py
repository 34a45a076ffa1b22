"""People at a real server, one of whom has the full screen."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import pytest
from textual._context import visible_screen_stack

from fivehundred_cli.session.profile import Profile
from fivehundred_cli.session.session import PROTOCOL, Session
from fivehundred_cli.tui.app import FiveHundredApp
from fivehundred_cli.tui.canvas import Picture
from fivehundred_client import Client, create_guest
from fivehundred_words import m
from tests.deals import as_json


def yours(phase, *, leads=True, source=""):
    return str(
        m.prompt.yours(phase=phase, must_bid=False, last_raise="", discard=3, leads=leads, source=source)
    )


def to_bid(name):
    return str(m.prompt.theirs(phase="auction", seat=0, sitting_out=False, source="").naming([name]))


YOUR_BID, YOUR_DISCARD, YOUR_LEAD = map(yours, ("auction", "exchange", "play"))


class Person(Session):
    table = None

    @property
    def update(self):
        return self.client.tables[self.table]

    async def send(self, command, **fields):
        return await self.client.send(command, table=self.table, **fields)

    async def join(self, table, command="table.join", **fields):
        self.table = table
        await self.send(command, **fields)

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition(self.update):
                await self.client.next()

    async def move(self, command, **fields):
        await self.until(lambda update: update["you"]["legal"])
        await self.send(command, turn=self.update["view"]["turn"], **fields)

    @asynccontextmanager
    async def screen(self, size=(80, 24), linger=0, **options):
        app = FiveHundredApp(self, self.table, linger=linger, **options)
        async with app.run_test(size=size, notifications=True) as pilot:
            yield Screen(app, pilot)


class Screen:
    """Reads and clicks only what a person could see."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.press = app, pilot, pilot.press

    @property
    def lines(self):
        # As the app does before a frame. Otherwise what is behind a dialog would be drawn blank, and stay so.
        visible_screen_stack.set(self.app._background_screens)
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def until(self, condition):
        try:
            async with asyncio.timeout(20):
                while not condition():
                    await self.pilot.pause()
        except TimeoutError:
            raise AssertionError(f"The screen stayed as:\n{self.text}") from None

    async def see(self, words):
        await self.until(lambda: words in self.text)

    async def click(self, words):
        await self.see(words)
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if words in line)
        await self.pilot.click(offset=(line.index(words), y))

    async def click_spot(self, picture, name):
        widget = self.app.screen.query_one(f"#{picture}", Picture)
        region = next(spot.region for spot in widget.canvas.spots if spot.name == name)
        await self.pilot.click(widget, offset=(region.x, region.bottom - 1))


@pytest.fixture
async def person_at(tmp_path):
    async with AsyncExitStack() as stack:

        async def arrive(url, name):
            guest = await create_guest(url, name)
            client = await stack.enter_async_context(
                Client(url, guest["token"], protocol=PROTOCOL, prompts=True)
            )
            profile = Profile(tmp_path / f"{guest['user']['id']}.json")
            return Person(client, guest["user"], profile, url, lambda table: f"{url}/t/{table}")

        yield arrive


@pytest.fixture
def person(server, person_at):
    return partial(person_at, server.url)


@pytest.fixture
def four(person):
    """Four people in a game that has begun. Ada is the host, sits North and speaks first."""

    async def start(deal, names=("Ada", "Ben", "Cy", "Di"), **settings):
        people = [await person(name) for name in names]
        settings = {"private": True, "pace": "instant", "deals": [as_json(deal)], **settings}
        table = (await people[0].client.send("table.create", **settings))["table"]
        for seat, each in enumerate(people):
            await each.join(table, seat=seat)
            await each.send("table.ready")
        return people

    return start
