"""A night with real cards, on a `Club`."""

from tests.server.tournaments.evening import Evening

NAMES = ["Ann", "Bob", "Cy", "Dot", "Ed", "Flo", "Gus", "Hal"]


class Hall(Evening):
    async def open(self, names=NAMES, format="progressive", director=None, **settings):
        self.director = director or await self.club.guest("Director")
        chosen = {"format": format, "rounds": 2, "hands": 2, "cards": "real"} | settings
        self.id = (await self.director.do("tournament.create", **chosen))["tournament"]
        self.ids = await self.add(*names) if names else []
        return self

    async def next_week(self, names, **settings):
        return await Hall(self.club).open(names, director=self.director, after=self.id, **settings)

    async def add(self, *names, **fields):
        return (await self.direct("add_names", names=names, **fields))["entrants"]

    async def why_refused(self, command, sender=None, **fields):
        return await (sender or self.director).why_refused(
            f"tournament.{command}", tournament=self.id, **fields
        )

    async def whole(self):
        return (await self.club.api(f"GET /api/tournaments/{self.id}", self.director))[1]

    async def names(self):
        return {each["id"]: each["name"] for each in (await self.whole())["entrants"]}

    async def members(self):
        return {each["name"]: each for each in (await self.direct("members"))["members"]}

    async def ladder(self):
        _, answer = await self.club.api(f"GET /api/tournaments/{self.id}/ladder")
        return {rung["player"]["name"]: rung for rung in answer.get("ladder", ())}

    async def type_round(self, scores=(300, 100)):
        tables = await self.start()
        for table in tables:
            await self.direct("result", table=table["table"], scores=scores)
        return tables


async def score(phone, table, hand, tricks=7, **fields):
    """The first side bids seven hearts."""
    played = {"bid": "7H", "seat": 0, "tricks": [tricks, 10 - tricks]}
    await phone.do("pad.score", pad=table["pad"], hand=hand, **played, **fields)
