"""Several real processes on one port."""

import asyncio
import json
import os
import signal
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from fivehundred_server.app import running
from fivehundred_server.config import StartupError
from tests.processes import ServerProcess
from tests.server.club import LAYDOWN, NAMES
from tests.server.guests import PATIENCE, http, play_until


def logged(server, event):
    records = (json.loads(line) for line in server.log.splitlines() if line.endswith("}"))
    return [record for record in records if record["event"] == event]


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def workers_of(server, ever=2):
    await eventually(lambda: len(logged(server, "worker ready")) == ever)
    return [record["pid"] for record in logged(server, "worker ready")]


@contextmanager
def frozen(worker):
    """So that the other worker takes the next connection."""
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


async def measured(server):
    _, text = await http("GET", f"{server.url}/metrics", headers={"Authorization": "Bearer sesame"})
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    names = ("fivehundred_connections", "fivehundred_refusals_total")
    return [sum(sample.value for sample in samples if sample.name == name) for name in names]


async def test_a_game_across_workers_outlives_one_of_them(networked, visitors):
    with ServerProcess([*networked.flags, "--workers", 2, "--metrics-token", "sesame"]) as server:
        visitors.url = server.url
        first, second = await workers_of(server)
        players = []
        for name, other in zip(NAMES, (second, first, second, first), strict=True):
            with frozen(other):
                players.append(await visitors.guest(name))
        table = (await players[0].do("table.create", deals=[LAYDOWN], pace="instant"))["table"]
        for seat, player in enumerate(players):
            await player.do("table.join", table=table, seat=seat)
        for player in players:
            await player.refused("no.such.command")
            await player.do("table.ready")
        for other in (first, second):
            with frozen(other):
                assert await measured(server) == [4, 4]

        os.kill(first, signal.SIGKILL)
        await eventually(lambda: [p.socket.connected for p in players] == [False, True, False, True])
        await workers_of(server, ever=3)
        assert [(r["worker"], r["exit_code"]) for r in logged(server, "replacing a worker")] == [(first, -9)]
        # The dead worker's sockets are no longer counted, but what it did still is.
        assert await measured(server) == [2, 4]
        with frozen(second):
            for seat in (0, 2):
                players[seat] = await visitors.window(players[seat])
        assert await measured(server) == [4, 4]

        async def bid(player, call):
            await player.until(lambda: player.updates and player.you["legal"])
            await player.do("bid", bid=call)

        for player, call in zip(players, ("10H", "PASS", "PASS", "PASS"), strict=True):
            await bid(player, call)
        await players[0].until(lambda: players[0].you["legal"])
        await players[0].do("discard", cards=["5S", "5C", "4D"])
        await play_until(players, "over")
        assert (await http("GET", f"{server.url}/api/games/{table}"))[0] == 200

        assert server.terminate() == 0
        assert await workers_are_gone(server)
        assert "Traceback" not in server.log and '"error"' not in server.log


async def workers_are_gone(server):
    """Each of them holds the port for as long as it lives."""
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", server.port)
            except ConnectionError:
                return True
            writer.close()
            await asyncio.sleep(0.02)


async def test_workers_share_the_sqlite_archive_and_end_with_their_supervisor(networked, visitors, tmp_path):
    backend = replace(networked, database_url=None)
    with ServerProcess([*backend.flags, "--workers", 2], env={"TMPDIR": str(tmp_path)}) as server:
        visitors.url = server.url
        guests = []
        for other in await workers_of(server):
            with frozen(other):
                guests.append(await visitors.guest())
        with pytest.raises(StartupError, match="Another server is using"):
            async with running(backend.config()):
                pass

        assert list(tmp_path.glob("fivehundred-*"))
        server.process.kill()
        try:
            assert await workers_are_gone(server)
            await eventually(lambda: not list(tmp_path.glob("fivehundred-*")))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.process.pid, signal.SIGKILL)

    # With no Redis to remember them, the guests can only have come from the archive.
    async with running(backend.config(redis_url=None)) as successor:
        for guest in guests:
            await visitors.window(guest, successor.url, watch=False)
