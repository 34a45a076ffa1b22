"""python -m bench.memory: a club night with experts and reviews, against a cap on all the server's processes.

The first night starts with nothing compiled, and the second with what the first has left. It needs Linux.
"""

import argparse
import asyncio
import re
import shutil
import sys
import tempfile
import threading
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import uvloop

from fivehundred_client import Client, Refused, create_guest
from fivehundred_client.web import request, sign_in
from fivehundred_server.db.database import Database
from tests.processes import ServerProcess

from .moves import any_move
from .waits.site import PASSWORD, USERNAME, fill
from .waits.sizes import USUAL

_SAMPLE_SECONDS = 0.05
_PATIENCE = 1200
_HANDS, _BESIDE_THE_NIGHT = 2, 2
_MEGABYTE = 1_000_000
_TROUBLE = ('"level": "error"', "replacing a thinker", "the coach stopped")


class Reading(NamedTuple):
    """In megabytes. RSS counts a shared library once for each process, and PSS once in all."""

    rss: int
    pss: int
    each: list[int]  # The RSS of the server, and then of its children.


class Sampler(threading.Thread):
    def __init__(self, server: int) -> None:
        super().__init__(daemon=True)
        self.peak, self.peak_pss = Reading(0, 0, []), 0
        self.done, self._server = threading.Event(), server

    def run(self) -> None:
        while not self.done.wait(_SAMPLE_SECONDS):
            sizes = [_sizes(pid) for pid in _family(self._server)]
            rss, pss = (sum(each[name] for each in sizes) // _MEGABYTE for name in ("Rss", "Pss"))
            self.peak = max(self.peak, Reading(rss, pss, [each["Rss"] // _MEGABYTE for each in sizes]))
            self.peak_pss = max(self.peak_pss, pss)


def _family(pid: int) -> list[int]:
    children: list[str] = []
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                children += (task / "children").read_text().split()
    return [pid, *(each for child in children for each in _family(int(child)))]


def _sizes(pid: int) -> Counter[str]:
    with suppress(OSError):
        # Until a child runs its own program it borrows the server's memory, which would count twice.
        is_new = int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[6]) & 0x40
        found = re.findall(r"^(\w+): +(\d+) kB", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
        return Counter({} if is_new else {name: int(size) * 1024 for name, size in found})
    return Counter()


class Night:
    def __init__(self, server: Any, seed: int) -> None:
        self._server, self._random = server, Random(seed)
        self.counts: Counter[str] = Counter()
        self.answers: list[float] = []  # Seconds from a move to its acknowledgement.
        self._to_review: asyncio.Queue[str] = asyncio.Queue()
        self._ended: set[str] = set()

    async def run(self, people: int, rounds: int) -> None:
        """It goes on until the thinker has searched, the coach has reviewed and the backup is made."""
        async with AsyncExitStack() as stack, asyncio.timeout(_PATIENCE), asyncio.TaskGroup() as group:
            guests = [await create_guest(self._server.url, f"Player {n}") for n in range(people + 1)]
            director, *everyone = clients = [Client(self._server.url, each["token"]) for each in guests]
            for client in clients:
                await stack.enter_async_context(client)
            alone, entrants = everyone[:_BESIDE_THE_NIGHT], everyone[_BESIDE_THE_NIGHT:]
            work = [
                *(self._play(client, alone=client in alone) for client in clients),
                self._sign_in(),
                self._review(director),
            ]
            tasks = [group.create_task(each) for each in work]
            await self._direct(director, entrants, rounds)
            while not self._has_seen_all():  # noqa: ASYNC110
                await asyncio.sleep(1)
            for task in tasks:
                task.cancel()

    def _has_seen_all(self) -> bool:
        has_worked = min(self.counts["hints searched"], self.counts["hands reviewed"]) >= 10
        return has_worked and "backup made" in self._server.log

    async def _direct(self, director: Client, entrants: list[Client], rounds: int) -> None:
        settings = {"format": "progressive", "level": "expert", "byes": False, "pace": "instant"}
        night = (await director.send("tournament.create", rounds=rounds, hands=_HANDS, **settings))[
            "tournament"
        ]
        for entrant in entrants:
            await entrant.send("tournament.enter", tournament=night)
        for number in range(1, rounds + 1):
            await director.send("tournament.start_round", tournament=night, round=number)
            while (await director.get(f"/api/tournaments/{night}"))["status"] == "playing":  # noqa: ASYNC110
                await asyncio.sleep(1)

    async def _play(self, client: Client, *, alone: bool) -> None:
        """Someone `alone` plays game after game with three experts, and asks for a hint at each turn."""
        table, answered = await self._sit_with_experts(client) if alone else None, None
        async for kind, data in client:
            if kind == "tournament" and data.get("you") and data["you"]["table"] != table:
                table = data["you"]["table"]
                await client.send("table.watch", table=table)
                await client.send("table.ready", table=table)
            if kind != "update" or data["table"] != table:
                continue
            if data["view"]["phase"] == "over":
                if table not in self._ended:
                    self._ended.add(data["table"])
                    self.counts["games"] += 1
                    self._to_review.put_nowait(data["table"])
                if alone:
                    table = await self._sit_with_experts(client)
            elif data["you"]["legal"] and (table, data["view"]["turn"]) != answered:
                answered = table, data["view"]["turn"]
                await asyncio.sleep(self._random.uniform(0.1, 0.3))
                if alone:
                    await client.send("hint", table=table, turn=data["view"]["turn"])
                    self.counts["hints searched"] += "thinker ready" in self._server.log
                command, fields = any_move(data, self._random)
                began = monotonic()
                await client.send(command, **fields)
                self.answers.append(monotonic() - began)

    async def _sit_with_experts(self, client: Client) -> str:
        table: str = (await client.send("table.create", pace="instant", hints=True))["table"]
        await client.send("table.join", table=table)
        await client.send("table.fill", table=table, level="expert")
        await client.send("table.ready", table=table)
        return table

    async def _sign_in(self) -> None:
        """Checking a password takes 64 MB for a moment, so some are sure to meet the peak."""
        while True:
            await sign_in(self._server.url, USERNAME, PASSWORD)
            self.counts["sign-ins"] += 1
            await asyncio.sleep(2)

    async def _review(self, client: Client) -> None:
        while True:
            path = f"/api/games/{await self._to_review.get()}/review"
            before, review = self.counts["hands reviewed"], None
            while review is None or review["done"] < review["total"]:
                with suppress(Refused):  # It is not filed yet.
                    review = await client.post(path, {})
                    self.counts["hands reviewed"] = before + review["done"]
                await asyncio.sleep(1)


async def _prepare(flags: list[object], directory: Path) -> None:
    with ServerProcess(flags) as server:
        token = (await create_guest(server.url, USERNAME))["token"]
        account = {"username": USERNAME, "password": PASSWORD}
        player = await request(server.url, "/api/me/account", account, token=token)
    database = Database(None, directory)
    await fill(database, USUAL, player["user"]["id"])
    await database.close()


def _measure(name: str, directory: Path, choices: argparse.Namespace) -> bool:
    shutil.rmtree(data := directory / "data", ignore_errors=True)
    flags: list[object] = ["--data-dir", data, "--no-rate-limits"]
    uvloop.run(_prepare(flags, data))
    with ServerProcess(
        flags, env={"NUMBA_CACHE_DIR": str(directory / "numba"), "FIVEHUNDRED_NO_COMPILE_AHEAD": "0"}
    ) as server:
        sampler, night, began = Sampler(server.process.pid), Night(server, seed=1), monotonic()
        sampler.start()
        try:
            uvloop.run(night.run(choices.people, choices.rounds))
        finally:
            sampler.done.set()
            peak = sampler.peak
            print(f"{name}: {peak.rss} MB RSS ({' + '.join(map(str, peak.each))}), {sampler.peak_pss} MB PSS")
        trouble = [line for line in server.log.splitlines() if any(each in line for each in _TROUBLE)]
    counts = ", ".join(f"{count} {what}" for what, count in night.counts.items())
    print(f"  {monotonic() - began:.0f} s, {counts}", *trouble, sep="\n")
    print(
        f"  {len(night.answers)} moves by people, the slowest in {max(night.answers) * 1000:.0f} ms",
        flush=True,
    )
    return sampler.peak_pss <= choices.cap and not trouble


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=int, default=600, help="in megabytes, on the sum of PSS")
    parser.add_argument("--people", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=4)
    choices = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        within = [_measure(name, Path(directory), choices) for name in ("A first start", "A later start")]
    sys.exit(0 if all(within) else f"That is over {choices.cap} MB, or the server was in trouble.")


if __name__ == "__main__":
    main()
