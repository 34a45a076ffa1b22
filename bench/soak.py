"""python -m bench.soak: whole games on one server, each with new guests, to see whether memory stays flat."""

import argparse
import asyncio
import re
import tempfile
from pathlib import Path
from random import Random

import uvloop

from fivehundred_client import Client, create_guest
from tests.processes import ServerProcess
from tests.services import PostgresServer, RedisServer

from .moves import any_move

_AT_ONCE = 20
_READINGS = 10


async def _play_a_game(url: str, random: Random) -> None:
    """A person and three bots, with the lobby, some chat and a spectator who looks in."""
    player, spectator = [Client(url, (await create_guest(url, name))["token"]) for name in ("Ada", "Bob")]
    async with player, spectator:
        await spectator.send("lobby.watch")
        table = (await player.send("table.create", pace="instant", hints=False))["table"]
        await spectator.send("table.watch", table=table)
        for command in ("table.join", "table.fill", "table.ready"):
            await player.send(command, table=table)
        await player.send("chat", table=table, text="Good luck")
        await spectator.close()
        answered = None
        async for kind, update in player:
            if kind == "update" and update["view"]["phase"] == "over":
                return
            if kind == "update" and update["you"]["legal"] and update["view"]["turn"] != answered:
                answered = update["view"]["turn"]
                command, fields = any_move(update, random)
                await player.send(command, **fields)


async def _soak(server: ServerProcess, games: int) -> None:
    pending, finished = iter(range(games)), 0

    async def keep_playing() -> None:
        nonlocal finished
        for game in pending:
            await _play_a_game(server.url, Random(game))
            finished += 1
            if finished % max(1, games // _READINGS) == 0:
                status = Path(f"/proc/{server.process.pid}/status").read_text()  # noqa: ASYNC240
                kilobytes = int(re.findall(r"VmRSS:\s*(\d+)", status)[0])
                print(f"{finished:5} games  {kilobytes / 1024:6.1f} MB resident", flush=True)

    await asyncio.gather(*(keep_playing() for _ in range(_AT_ONCE)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    with (
        tempfile.TemporaryDirectory() as directory,
        RedisServer(directory) as redis,
        PostgresServer() as postgres,
    ):
        flags = ["--no-rate-limits", "--redis-url", redis.url, "--database-url", postgres.create_database()]
        with ServerProcess(flags) as server:
            uvloop.run(_soak(server, games))


if __name__ == "__main__":
    main()
