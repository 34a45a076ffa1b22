"""A tournament with its director and players, on a `Club`."""

import asyncio
from functools import reduce

from tests.server.guests import http


def latest(guest):
    """The tournament as a plain client has it, from every message so far."""
    return reduce(dict.__or__, guest.messages("tournament"), {})


class Evening:
    def __init__(self, club):
        self.club, self.players = club, []

    async def open(self, people, format="progressive", **settings):
        self.director = await self.club.guest("Director", protocol=2)
        chosen = {"format": format, "rounds": 2, "hands": 1, "pace": "instant", "turn_seconds": 0} | settings
        self.id = (await self.director.do("tournament.create", **chosen))["tournament"]
        for _ in range(people):
            await self.arrive()
        return self

    async def arrive(self, name=None, url=None, **fields):
        guest = await self.club.guest(name or f"P{len(self.players)}", url, protocol=2)
        await guest.do("tournament.enter", tournament=self.id, **fields)
        self.players.append(guest)
        return guest

    async def direct(self, command, **fields):
        return await self.director.do(f"tournament.{command}", tournament=self.id, **fields)

    async def direct_again(self, command, **fields):
        """After a restart."""
        self.director = await self.club.window(self.director, watch=False, protocol=2)
        return await self.direct(command, **fields)

    async def refused(self, command, sender=None, **fields):
        return await (sender or self.director).refused(f"tournament.{command}", tournament=self.id, **fields)

    async def whole(self):
        status, whole = await self.club.api(f"GET /api/tournaments/{self.id}")
        assert status == 200, whole
        return whole

    async def until(self, condition):
        url = f"{self.club.url}/api/tournaments/{self.id}"
        async with asyncio.timeout(30):
            while not condition(whole := (await http("GET", url))[1]):  # noqa: ASYNC110
                await asyncio.sleep(0.03)
        return whole

    async def start(self):
        """The new round's tables."""
        number = (await self.whole())["round"] + 1
        await self.direct("start_round", round=number)
        return [table for table in (await self.whole())["tables"] if table["round"] == number]

    def at(self, table):
        return [guest for user in table["seats"] for guest in self.players if guest.id == user]

    async def sit(self, table):
        for guest in self.at(table):
            await guest.do("table.watch", table=table["table"])
            await guest.do("table.ready", entropy="abc")
        return self.at(table)

    async def play(self, table):
        await asyncio.gather(*(guest.play_until("over") for guest in await self.sit(table)))

    async def play_round(self):
        tables = await self.start()
        await asyncio.gather(*map(self.play, tables))
        return await self.until(lambda whole: whole["status"] != "playing")

    async def skip_round(self):
        """Every table is ended with nothing scored."""
        for table in await self.start():
            await self.direct("end_table", table=table["table"])
        return await self.until(lambda whole: whole["status"] != "playing")

    async def enter_round(self, scores=(0, 0)):
        """A round that was played on paper, with the same result at every table."""
        whole = await self.skip_round()
        for table in (each for each in whole["tables"] if each["round"] == whole["round"]):
            await self.direct("correct", table=table["table"], scores=list(scores), note="On paper")
        return await self.whole()

    async def records(self, whole):
        """Once they are open, which in a duplicate is just after the round ends."""
        found = []
        async with asyncio.timeout(30):
            for table in whole["tables"]:
                while (answer := await self.club.record(table["table"]))[0] != 200:  # noqa: ASYNC110
                    await asyncio.sleep(0.03)
                found.append(answer[1])
        return found
