"""How soon a big tournament's round is ready, and what a game's end costs: `python -m bench.tournament`.

The peer is the same tables, made and filled by their own players. It needs Linux and Redis.
"""

import argparse
import asyncio
import resource
from collections.abc import Callable
from statistics import fmean, median
from time import monotonic

import uvloop
from msgspec.json import encode

from fivehundred_client import Json, Message

from .light_socket import LightConnection
from .speed.rig import Served, ours

_PATIENCE = 60
# Longer than the second within which a tournament sends its news.
_SETTLE_SECONDS = 1.5


class Entrant:
    def __init__(self, url: str) -> None:
        self.connection = LightConnection(url, self._hear, lambda: None)
        self.tournament: Json = {}
        self.heard = 0
        self._news = asyncio.Event()

    async def send(self, command: str, **fields: object) -> Json:
        return await self.connection.call(command, fields, _PATIENCE)

    async def until(self, condition: Callable[[Json], object]) -> None:
        async with asyncio.timeout(_PATIENCE):
            while not condition(self.tournament):
                self._news.clear()
                await self._news.wait()

    def _hear(self, message: Message) -> None:
        kind, data = message
        if kind == "tournament":
            self.tournament |= data
            self.heard += len(encode(data))
            self._news.set()


async def measure(served: Served, count: int, rounds: int, format: str) -> dict[str, list[float]]:
    director, *entrants = everyone = [Entrant(served.urls[0]) for _ in range(count + 1)]
    for entrant, token in zip(everyone, served.new_tokens(count + 1), strict=True):
        await entrant.connection.open(token, _PATIENCE)
    named = {
        "tournament": (await director.send("tournament.create", format=format, rounds=rounds + 1, hands=4))[
            "tournament"
        ]
    }
    await director.send("tournament.watch", **named)
    for entrant in entrants:
        await entrant.send("tournament.enter", changes=True, **named)
    readings: dict[str, list[float]] = {}
    for number in range(1, rounds + 1):
        await asyncio.sleep(_SETTLE_SECONDS)
        started = monotonic()
        await director.send("tournament.start_round", round=number, **named)
        await asyncio.gather(*(entrant.until(lambda known: known["you"]) for entrant in entrants))
        found = {"seconds until every entrant has a table": monotonic() - started}
        await director.until(lambda known: known["status"] == "playing")
        first, *others = {entrant.tournament["you"]["table"] for entrant in entrants}
        await asyncio.sleep(_SETTLE_SECONDS)
        before = fmean(entrant.heard for entrant in entrants)
        await director.send("tournament.end_table", table=first, **named)
        await asyncio.sleep(_SETTLE_SECONDS)
        found["bytes to each watcher when a game ends"] = (
            fmean(entrant.heard for entrant in entrants) - before
        )
        found["bytes in the whole tournament"] = len(encode(director.tournament))
        for table in others:
            await director.send("tournament.end_table", table=table, **named)
        await asyncio.gather(*(each.until(lambda known: known["status"] == "between") for each in everyone))
        await asyncio.sleep(_SETTLE_SECONDS)
        started = monotonic()
        await asyncio.gather(*(_by_hand(entrants[seat : seat + 4]) for seat in range(0, count, 4)))
        found["seconds to make and fill the same tables by hand"] = monotonic() - started
        for name, value in found.items():
            readings.setdefault(name, []).append(value)
    for entrant in everyone:
        await entrant.connection.close()
    return readings


async def _by_hand(players: list[Entrant]) -> None:
    table = (await players[0].send("table.create", private=True))["table"]
    await asyncio.gather(*(player.send("table.join", table=table) for player in players))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=512)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--format", default="progressive")
    choices = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with ours() as served:
        readings = uvloop.run(measure(served, choices.entrants, choices.rounds, choices.format))
    for name, values in readings.items():
        print(f"{name}: {median(values):,.2f} ({min(values):,.2f}–{max(values):,.2f})")


if __name__ == "__main__":
    main()
