"""A progressive that is played through the faults, and its audit."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

import aiohttp

from ..moves import Json
from .evidence import Evidence, Witnessed
from .players import TURN_SECONDS, Player

_MOST_ROUNDS = 30


class Night:
    """The first of `players` also directs. Each asks any server, as behind a balancer."""

    def __init__(self, players: list[Player], urls: list[str], random: Random, evidence: Evidence) -> None:
        self._players, self._urls, self._random, self._evidence = players, urls, random, evidence
        self.id = ""
        self.final: Json = {"tables": [], "standings": [], "round": 0}

    async def play(self, enough: asyncio.Event) -> None:
        director, settings = self._players[0].client, {"pace": "instant", "turn_seconds": TURN_SECONDS}
        made = await director.send(
            "tournament.create", format="progressive", rounds=_MOST_ROUNDS, hands=1, key="once", **settings
        )
        self.id = made["tournament"]
        for player in self._players:
            await player.client.send("tournament.enter", tournament=self.id)
        for number in range(1, _MOST_ROUNDS + 1):
            await director.send("tournament.start_round", tournament=self.id, round=number)
            whole = await self._once("playing")
            await asyncio.gather(*(self._play_round(player, whole) for player in self._players))
            await self._once("between", "over")
            if enough.is_set():
                break
        await director.send("tournament.finish", tournament=self.id)
        self.final = await self._once("over")

    def audit(self, records: list[Json]) -> Iterator[str]:
        """Each result must count once: the standings are the sums of the archive's records."""
        theirs = [record for record in records if record.get("tournament") == self.id]
        if {record["id"] for record in theirs} != {table["table"] for table in self.final["tables"]}:
            yield "tournament: its tables are not those in the archive"
        totals = Counter[str]()
        for record in theirs:
            totals.update({p["id"]: record["scores"][seat % 2] for seat, p in enumerate(record["players"])})
        if not totals or dict(totals) != {row["players"][0]: row["score"] for row in self.final["standings"]}:
            yield "tournament: the standings are not the sums of the records"

    async def _play_round(self, player: Player, whole: Json) -> None:
        tables = (table for table in whole["tables"] if table["round"] == whole["round"])
        seats = [(t["table"], n) for t in tables for n, user in enumerate(t["seats"]) if user == player.user]
        held = [row["table"] for row in (await player.client.send("table.mine"))["tables"]]
        if len(seats) != 1 or held != [seats[0][0]]:
            self._evidence.surprises.append(f"tournament: a player is given {seats}, and is seated at {held}")
        self._evidence.tables.setdefault(seats[0][0], Witnessed())
        await player.play(*seats[0])

    async def _once(self, *statuses: str) -> Json:
        while True:
            url = f"{self._random.choice(self._urls)}/api/tournaments/{self.id}"
            with suppress(aiohttp.ClientError, TimeoutError):
                async with asyncio.timeout(2), aiohttp.request("GET", url) as answer:
                    whole: Json = await answer.json()
                    if whole.get("status") in statuses:
                        return whole
            await asyncio.sleep(0.1)
