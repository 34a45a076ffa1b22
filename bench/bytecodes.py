"""python -m bench.bytecodes: the bytecodes that a server runs for one card, by file and by function.

Four people who take deltas play on a real Redis. The server is `fivehundred serve` in a process of its own,
traced from a card's sending until all four have heard of it. aiohttp's reading of the socket is left out,
as is the loop's monitor, which runs ten times a second whatever is played.
"""

import argparse
import asyncio
import os
import runpy
import sys
import tempfile
import threading
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from random import Random
from types import FrameType
from typing import Any

from fivehundred_client import Client, Json, create_guest
from tests.processes import ServerProcess
from tests.services import RedisServer

from .moves import any_move

_HANDS = 3
_PATIENCE_SECONDS = 30
_SETTLE_SECONDS = 0.03  # For what the server does just after it has answered.
_LEFT_OUT = (f"aiohttp{os.sep}", f"fivehundred_server{os.sep}process{os.sep}monitor.py")
_OURS = ("fivehundred", "<string>")  # The second is where a dataclass's methods are.
_TRACED_SERVER = "from bench.bytecodes import serve_traced; serve_traced({})"

Function = tuple[str, str]  # Its file and its name.


@dataclass
class Count:
    bytecodes: Counter[Function] = field(default_factory=Counter)
    calls: Counter[Function] = field(default_factory=Counter)

    def without_libraries(self) -> "Count":
        def ours(counter: Counter[Function]) -> Counter[Function]:
            return Counter({function: n for function, n in counter.items() if function[0].startswith(_OURS)})

        return Count(ours(self.bytecodes), ours(self.calls))


def serve_traced(descriptor: int) -> None:
    """Run `fivehundred`. True on the pipe starts a count and False stops it, and each is sent the last."""
    count: Count | None = None

    def obey(pipe: Connection) -> None:
        nonlocal count
        while True:
            fresh = Count() if pipe.recv() else None
            count, last = fresh, count
            pipe.send(last)

    def on_call(frame: FrameType, _: str, __: object) -> Any:
        if count is None:
            return None
        function = (_short(frame.f_code.co_filename), frame.f_code.co_qualname)
        if function[0].startswith(_LEFT_OUT):
            return None
        count.calls[function] += 1  # A coroutine's resuming is a call too.

        def on_step(_: FrameType, event: str, __: object) -> Any:
            if count and event == "opcode":
                count.bytecodes[function] += 1
            return on_step

        frame.f_trace_lines, frame.f_trace_opcodes = False, True
        return on_step

    threading.Thread(target=obey, args=[Connection(descriptor)], daemon=True).start()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 reports opcodes only if this comes first.
    sys.settrace(on_call)
    runpy.run_module("fivehundred_cli", run_name="__main__")


def _short(file: str) -> str:
    roots = [root for root in sys.path if file.startswith(root + os.sep)]
    return file.removeprefix(max(roots, key=len, default="") + os.sep)


def count_cards(hands: int) -> dict[int, list[Count]]:
    """The count of each card, by the number of cards that were in the trick before it."""
    ours, theirs = Pipe()
    command = (sys.executable, "-c", _TRACED_SERVER.format(theirs.fileno()))
    with ours, theirs, tempfile.TemporaryDirectory() as directory, RedisServer(directory) as redis:
        flags = ["--no-rate-limits", "--data-dir", directory, "--redis-url", redis.url]
        with ServerProcess(flags, command=command, pass_fds=[theirs.fileno()]) as server:
            return asyncio.run(_play(server.url, ours, hands))


async def _play(url: str, pipe: "Connection[bool, Count]", hands: int) -> dict[int, list[Count]]:
    counts: dict[int, list[Count]] = {place: [] for place in range(4)}
    random = Random(0)
    async with AsyncExitStack() as stack:
        guests = [await create_guest(url, f"Player {seat}") for seat in range(4)]
        players = [await stack.enter_async_context(Client(url, guest["token"])) for guest in guests]
        table = await _seat(players)
        cards = 0
        while cards < 40 * hands:
            player = await _to_move(players, table)
            command, fields = _move(dict(player.tables[table]), random)
            pipe.send(True)
            pipe.recv()
            await player.send(command, **fields)
            await _hear(players, table, after=fields["turn"])
            await asyncio.sleep(_SETTLE_SECONDS)
            pipe.send(False)
            count = pipe.recv()
            if command == "play":
                counts[cards % 4].append(count)
                cards += 1
    return counts


async def _seat(players: list[Client]) -> str:
    """The table is as the speed benchmark's, with a clock. Without trick points the game lasts."""
    settings = {"pace": "instant", "hints": False, "turn_seconds": 600, "rules": {"trick_points": False}}
    table: str = (await players[0].send("table.create", **settings))["table"]
    for seat, player in enumerate(players):
        await player.send("table.join", table=table, seat=seat)
    for player in players:
        await player.send("table.ready", table=table)
    return table


def _move(update: Json, random: Random) -> tuple[str, Json]:
    command, fields = any_move(update, random)
    return command, fields | ({"bid": "6S"} if fields.get("bid", "PASS") != "PASS" else {})


async def _to_move(players: list[Client], table: str) -> Client:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while True:
            for player in players:
                if (you := player.tables[table]["you"]) and you.get("legal"):
                    return player
            await asyncio.sleep(_SETTLE_SECONDS)


async def _hear(players: list[Client], table: str, after: int) -> None:
    for player in players:
        while player.tables[table]["view"]["turn"] <= after:
            await asyncio.wait_for(player.next(), _PATIENCE_SECONDS)


def median(counts: list[Count]) -> Count:
    """Not the mean, since the server's upkeep falls into some of the counts."""
    return sorted(counts, key=lambda count: count.bytecodes.total())[len(counts) // 2]


def _summary(count: Count) -> str:
    files = {file for file, _ in count.bytecodes}
    return f"{count.bytecodes.total():,} bytecodes in {count.calls.total()} calls over {len(files)} files"


def _print_breakdown(count: Count) -> None:
    files: Counter[str] = Counter()
    for (file, _), bytecodes in count.bytecodes.items():
        files[file] += bytecodes
    print("Bytecodes  Calls")
    for file, total in files.most_common():
        print(f"{total:9}         {file}")
        for function, bytecodes in count.bytecodes.most_common():
            if function[0] == file:
                print(f"{bytecodes:9} {count.calls[function]:6}      {function[1]}")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    counts = count_cards(_HANDS)
    ordinary = median(counts[0] + counts[1] + counts[2])
    _print_breakdown(ordinary)
    print()
    for place, name in enumerate(("first", "second", "third", "last")):
        print(f"A trick's {name} card: {_summary(median(counts[place]))}")
    print(f"A card that does not end a trick: {_summary(ordinary)}")
    print(f"Of that, in the project's own code: {_summary(ordinary.without_libraries())}")


if __name__ == "__main__":
    main()
