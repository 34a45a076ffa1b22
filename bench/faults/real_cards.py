"""A hall and a kitchen table whose scores are kept through the faults, and their audits."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import cast

from fivehundred_client import Client, Refused, Unreachable

from ..moves import Json
from .players import Player

_MOST_ROUNDS, _HANDS, _GAMES_ON_A_PAD = 30, 2, 3
# Every hand is seven hearts, made by the first side.
_FOR_THE_BID, _FOR_A_TRICK, _HANDS_TO_WIN = 200, 10, 3


def scores_of(tricks: list[int]) -> list[int]:
    return [_FOR_THE_BID * len(tricks), sum(_FOR_A_TRICK * (10 - each) for each in tricks)]


class RealCards:
    """The first of two players directs. Both enter every hand, as two phones at one table do."""

    def __init__(
        self, players: list[Player], random: Random, think: Callable[[], float], people: int
    ) -> None:
        self._clients, self._random, self._think = [player.client for player in players], random, think
        self._names = [f"Member {number // 2}" for number in range(people)]  # Each has a namesake.
        self.night, self.pads = "", list[str]()
        self.results: dict[str, list[int]] = {}
        self._findings: list[str] = []
        self._unfinished = {"the hall", "the kitchen table"}

    @property
    def findings(self) -> list[str]:
        return [*self._findings, *(f"stuck: {each} never finished" for each in self._unfinished)]

    @property
    def logs(self) -> set[str]:
        """Those that outlast the run."""
        return {self.night, *self.pads}

    async def run_a_hall(self, enough: asyncio.Event) -> None:
        director, settings = self._clients[0], {"format": "progressive", "cards": "real", "hands": _HANDS}
        self.night = (await director.send("tournament.create", rounds=_MOST_ROUNDS, **settings))["tournament"]
        await self._direct("watch")
        entrants = (await self._direct("add_names", names=self._names))["entrants"]
        for number in range(1, _MOST_ROUNDS + 1):
            await self._direct("start_round", round=number)
            whole = await self._night(lambda night, n=number: night["round"] == n)  # type: ignore[misc]
            tables = [table for table in whole["tables"] if table["round"] == number]
            self.pads += [table["pad"] for table in tables]
            entrants += (await self._direct("add_names", names=["Latecomer"]))["entrants"]
            await asyncio.gather(*map(self._play, tables))
            await self._night(lambda night: night["status"] != "playing")
            if enough.is_set():
                break
        await self._direct("finish")
        # A pad's last correction may still be on its way.
        with suppress(TimeoutError):
            async with asyncio.timeout(10):
                await self._night(lambda night: night["status"] == "over" and not self._wrong_tables(night))
        self._audit_hall(
            await self._night(bool), entrants, await _get(director, f"tournaments/{self.night}/ladder")
        )
        self._unfinished.remove("the hall")

    async def keep_score(self, enough: asyncio.Event) -> None:
        while not enough.is_set():
            pad = (await self._clients[1].send("pad.create", names=list("ABCD")))["pad"]
            self.pads.append(pad)
            games = []
            for game in range(1, _GAMES_ON_A_PAD + 1):
                games.append(await self._enter_game(pad, game, _HANDS_TO_WIN))
                await asyncio.gather(*(each.send("pad.next", pad=pad, game=game) for each in self._clients))
            kept = [each["scores"] for each in (await _get(self._clients[1], f"pads/{pad}"))["earlier"]]
            if kept != games:
                self._findings.append(f"pad: {pad} has {kept}, and {games} were entered")
        self._unfinished.remove("the kitchen table")

    async def _play(self, table: Json) -> None:
        """Half of the tables use their pads. Every result is first given wrongly."""
        if table["number"] % 2:
            scores = await self._enter_game(table["pad"], 1, _HANDS)
        else:
            for _ in range(2):
                await asyncio.sleep(self._think())
                scores = [self._random.randint(-500, 500) for _ in range(2)]
                await self._direct("result", table=table["table"], scores=scores)
        self.results[table["table"]] = scores

    async def _enter_game(self, pad: str, game: int, hands: int) -> list[int]:
        tricks = [self._random.randint(7, 8) for _ in range(hands)]
        entries = [*enumerate(tricks, 1), (1, 9)]
        for count, (hand, taken) in enumerate(entries):
            await asyncio.sleep(self._think())
            entered = {"hand": hand, "bid": "7H", "seat": 0, "tricks": [taken, 10 - taken]}
            sent = (
                each.send("pad.score", pad=pad, game=game, correct=count == hands, **entered)
                for each in self._clients
            )
            await asyncio.gather(*sent)
        return scores_of([9, *tricks[1:]])

    def _audit_hall(self, night: Json, entrants: list[str], ladder: Json) -> None:
        self._findings += [f"hall: table {table} has another result" for table in self._wrong_tables(night)]
        if [each["id"] for each in night["entrants"]] != entrants:
            self._findings.append("hall: its entrants are not those who were added")
        due = {
            (user, table["round"]): self.results[table["table"]][seat % 2]
            for table in night["tables"]
            for seat, user in enumerate(table["seats"])
        }
        shown = {
            (row["players"][0], number): score
            for row in night["standings"]
            for number, (how, score) in enumerate(zip(row["how"], row["rounds"], strict=True), 1)
            if how == "played"
        }
        if shown != due:
            self._findings.append("hall: the standings are not the results")
        if not {user for user, _ in due} <= {rung["player"]["id"] for rung in ladder["ladder"]}:
            self._findings.append("hall: someone who played is not on the ladder")

    def _wrong_tables(self, night: Json) -> list[str]:
        return [
            each["table"] for each in night["tables"] if each.get("scores") != self.results[each["table"]]
        ]

    async def _direct(self, command: str, **fields: object) -> Json:
        return await self._clients[0].send(f"tournament.{command}", tournament=self.night, **fields)

    async def _night(self, is_ready: Callable[[Json], bool]) -> Json:
        while not is_ready(night := cast(Json, self._clients[0].tournaments[self.night])):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        return night


async def _get(client: Client, path: str) -> Json:
    """Its server may be dead, or the archive behind."""
    async with asyncio.timeout(120):
        while True:
            with suppress(Refused, Unreachable):
                return await client.get(f"/api/{path}")
            await asyncio.sleep(0.2)
