"""Experts at real tables, on real thinker processes."""

import asyncio
import os
import signal
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from fivehundred_server.process import metrics
from fivehundred_server.workers import priority
from fivehundred_server.workers.messages import MoveRequest
from fivehundred_server.workers.priority import make_idle
from fivehundred_server.workers.worker import spawned
from tests.processes import ServerProcess
from tests.server.club import Club
from tests.server.test_supervisor import logged

# With a cold cache, the first thinker has to compile.
COMPILE_SECONDS = 600
pytestmark = pytest.mark.timeout(COMPILE_SECONDS + 120)


async def eventually(condition, seconds=COMPILE_SECONDS):
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


def fallbacks(kind):
    families = text_string_to_metric_families(metrics.exposition().decode())
    samples = (sample for family in families for sample in family.samples if sample.labels == {"kind": kind})
    return sum(sample.value for sample in samples if sample.name == "fivehundred_expert_fallbacks_total")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


async def with_experts(visitors, **settings):
    """North is to bid, and then East, who like South and West is an expert."""
    (north,) = await visitors.seated(1, **settings)
    await north.do("table.fill", level="expert")
    await north.do("table.ready")
    await north.sees(to_act=0)
    return north


async def thought_is_in(club, table):
    room = club.server.rooms[table]
    return (await eventually(lambda: room.search and room.search.answer.done() and room.search)).move


@pytest.fixture
async def club(embedded):
    opened = Club(embedded)
    await opened.open(think=0.05)
    yield opened
    await opened.close()


async def test_an_expert_thinks_in_its_pause_and_gives_hints(club):
    await club.game(4)
    assert not club.server.workers.started
    north = await with_experts(club, pace="relaxed")
    (thinker,) = await eventually(lambda: club.server.workers.ready)

    async with asyncio.timeout(60):  # A busy machine may starve the thinker, which costs the search.
        while not club.server.rooms[north.table].hint:
            hint = await north.do("hint", turn=north.view["turn"])
    assert hint["hint"]["command"] == "bid" and hint["hint"]["bid"] in north.you["legal"]["bids"]
    assert await north.do("hint", turn=north.view["turn"]) == hint

    async with asyncio.timeout(60):
        while (advice := (await club.api("POST /api/advice", hand=north.you["hand"]))[1])["estimate"]:
            pass
    assert advice["bid"] in north.you["legal"]["bids"]

    before = fallbacks("move")
    await north.do("bid", bid="6S")
    move = await thought_is_in(club, north.table)
    await club.wait(1799)
    assert north.view["to_act"] == 1
    await club.wait(1)
    assert north.view["bids"][1] == {"seat": 1, "bid": move}
    assert fallbacks("move") == before
    await club.close()
    assert not is_running(thinker)


async def test_a_thinker_that_has_loaded_runs_only_on_an_idle_core(monkeypatch):
    monkeypatch.setattr(priority, "make_idle", make_idle)
    async with spawned() as thinker:
        await thinker.warm()
        assert os.sched_getscheduler(thinker.pid) == os.SCHED_IDLE
        assert len(os.sched_getaffinity(thinker.pid)) == max(1, len(os.sched_getaffinity(0)) - 1)


class Leaky:
    """Stands for knowledge, but the first look at it raises `KeyError("JH")`."""

    def __reduce__(self):
        return eval, ("type('Leaky', (), {'__getattr__': lambda *_: {}['JH']})()",)


async def test_a_failure_says_where_it_was_and_quotes_no_card():
    async with spawned() as thinker:
        await thinker.warm()
        failure = await thinker.think(MoveRequest(Leaky(), 0, False))
    assert failure.fields["error"] == "KeyError" and failure.fields["traceback"]
    assert "JH" not in str(failure)


async def test_frozen_dead_and_overworked_thinkers_hold_up_no_game(club):
    north, forced = await with_experts(club), await with_experts(club, pace="instant")
    thinkers = club.server.workers
    (frozen,) = await eventually(lambda: thinkers.ready)
    os.kill(frozen, signal.SIGSTOP)
    before = fallbacks("move")

    await forced.do("bid", bid="10NT")  # Three passes are all that is left.
    await forced.sees(phase="exchange")
    assert fallbacks("move") == before

    await north.do("bid", bid="6S")
    await club.wait(1050)
    assert len(north.view["bids"]) == 2
    assert fallbacks("move") == before + 1

    other_window = await club.window(forced)
    asking = asyncio.create_task(forced.do("hint", turn=forced.view["turn"]))
    await other_window.do("chat", text="The table is not held meanwhile.")
    assert len((await asking)["hint"]["cards"]) == 3

    await eventually(lambda: not is_running(frozen) and thinkers.ready - {frozen})
    killed = set(thinkers.ready)
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    await eventually(lambda: thinkers.ready - killed)

    known = (await club.state(forced.table)).game.knowledge(0)
    crowd = [thinkers.ask(known, seconds=30, within=1) for _ in range(150)]
    assert sum(answer.done() for answer in crowd) >= 50
    await asyncio.wait_for(asyncio.gather(*crowd), 20)


async def test_one_process_thinks_and_another_moves_if_it_dies(networked):
    first, second = Club(networked), Club(networked)
    await first.open(think=20)
    await second.open(think=20)
    north = await with_experts(first, pace="relaxed")
    watcher = await second.spectator(north.table)
    await north.do("bid", bid="6S")
    await watcher.sees(to_act=1)
    assert first.server.rooms[north.table].search
    assert not second.server.rooms[north.table].search
    await second.window(north)
    await first.close()
    second.now += 21_000
    await second.server.rooms[north.table].wake()
    await watcher.until(lambda: len(watcher.view["bids"]) >= 2)
    await second.close()


@pytest.mark.parametrize(("workers", "ending"), [(1, signal.SIGKILL), (2, signal.SIGTERM)])
async def test_play_goes_on_while_a_thinker_compiles_and_it_ends_with_its_server(
    networked, visitors, tmp_path, workers, ending
):
    flags = [*networked.flags, "--think", 0.05, "--workers", workers]
    with ServerProcess(flags, env={"NUMBA_CACHE_DIR": str(tmp_path / "cold")}) as server:
        visitors.url = server.url
        north = await with_experts(visitors, pace="instant")
        await north.do("bid", bid="6S")
        await north.until(lambda: len(north.view["bids"]) >= 2)
        (started,) = logged(server, "thinker started")
        assert not logged(server, "thinker ready")
        assert os.getpriority(os.PRIO_PROCESS, started["thinker"]) > os.getpriority(os.PRIO_PROCESS, 0)
        assert "llvmlite" not in Path(f"/proc/{started['pid']}/maps").read_text()  # noqa: ASYNC240
        server.process.send_signal(ending)
        assert server.process.wait(20) == (0 if ending == signal.SIGTERM else -signal.SIGKILL)
        await eventually(lambda: not is_running(started["thinker"]), seconds=20)
        assert "traceback" not in server.log.lower()
