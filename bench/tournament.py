"""How soon a big tournament's round is ready, and what a game's end costs: `python -m bench.tournament`.

The peer is the same tables, made and filled by their own players. It needs Linux and Redis.
With `--draws` it needs neither, and gives the CPU time for which a draw holds up the event loop.
"""

import argparse
import asyncio
import itertools
import resource
from collections.abc import Callable
from random import Random
from statistics import fmean, median
from time import monotonic, process_time

import uvloop
from msgspec.json import encode

from fivehundred import Rules
from fivehundred_client import Json, Message
from fivehundred_server.protocol.limits import ENTRANTS, ROUNDS
from fivehundred_server.protocol.tournament_commands import Create
from fivehundred_server.protocol.users import Person
from fivehundred_server.tournaments import entries as e
from fivehundred_server.tournaments.model import creation
from fivehundred_server.tournaments.model.apply import apply
from fivehundred_server.tournaments.model.rounds import next_round

from .light_socket import LightConnection
from .speed.rig import Served, ours

_PATIENCE = 60
# Longer than the second within which a tournament sends its news.
_SETTLE_SECONDS = 1.5
_DRAWN = (29, 60, 100, 200, ENTRANTS)
_DRAWS: dict[str, Json] = {
    "Progressive": {"format": "progressive", "cards": "real"},
    "Winners move": {"format": "progressive", "cards": "real", "movement": "winners_move"},
    "Round robin": {"format": "round_robin", "cards": "real"},
    "Swiss": {"format": "swiss", "cards": "real"},
    "Duplicate": {"format": "duplicate"},
}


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


def draw_times(people: int, rounds: int, settings: Json) -> list[float]:
    """Each round's, in seconds. Before every third, two people go home and up to four come."""
    random, numbers = Random(1), itertools.count()
    command = Create(rounds=rounds, hands=1, **settings)
    t = apply("", None, "", creation.create(Person("director", ""), command, Rules(), ""), 0)

    def make(*changes: e.Change) -> None:
        nonlocal t
        for change in changes:
            t = apply("", t, "", change, 0)

    def arrive(count: int) -> None:
        make(*(e.Entered(e.User(str(next(numbers)))) for _ in range(min(count, ENTRANTS - len(t.people)))))

    arrive(people)
    times = []
    for number in range(1, rounds + 1):
        if number % 3 == 0:
            make(*(e.Withdrew(each.person.id) for each in random.sample(t.people, 2)))
            arrive(random.randrange(5))
        began = process_time()
        drawn = next_round(t, random)
        times.append(process_time() - began)
        hands = [e.HandResult((random.randrange(-500, 500, 10), 30), (7, 3)) for _ in drawn.tables]
        results = (e.Progress(each.table, (hands.pop(),), True, True) for each in drawn.tables)
        make(drawn, e.Reported(tuple(results)))
    return times


def print_draws() -> None:
    print(f"Milliseconds of CPU for a draw, as the median and the longest of {ROUNDS} rounds")
    for name, settings in _DRAWS.items():
        found = ((people, draw_times(people, ROUNDS, settings)) for people in _DRAWN)
        print(name, *(f"{n}: {median(t) * 1000:.0f}, {max(t) * 1000:.0f}" for n, t in found), sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=512)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--format", default="progressive")
    parser.add_argument("--draws", action="store_true")
    choices = parser.parse_args()
    if choices.draws:
        print_draws()
        return
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with ours() as served:
        readings = uvloop.run(measure(served, choices.entrants, choices.rounds, choices.format))
    for name, values in readings.items():
        print(f"{name}: {median(values):,.2f} ({min(values):,.2f}–{max(values):,.2f})")


if __name__ == "__main__":
    main()
