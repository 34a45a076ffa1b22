"""Why a command was slow, and why the loop stalled."""

import asyncio
import threading
from collections import deque

import pytest
from prometheus_client import CollectorRegistry, Histogram, generate_latest

from fivehundred_server import stores
from fivehundred_server.admin.console import console_of
from fivehundred_server.process import memory, metrics, monitor, timings
from fivehundred_server.process.monitor import Monitor
from fivehundred_server.process.timings import MEANT, Span
from fivehundred_words import m

REDIS, DATABASE, OURS, ANOTHER = "live:redis", "archive:postgresql", 1, 2


@pytest.fixture(autouse=True)
def afresh(monkeypatch):
    monkeypatch.setattr(timings, "slow", {})
    monkeypatch.setattr(timings, "waits", deque())
    monkeypatch.setattr(monitor, "recent", monitor.Recent())


@pytest.mark.parametrize(
    ("waits", "held", "cause"),
    [
        ([(REDIS, 0, 0.9, OURS), (DATABASE, 0, 1, ANOTHER)], [], REDIS),
        ([(DATABASE, n / 10, n / 10 + 0.09, OURS) for n in range(10)], [], DATABASE),
        ([(REDIS, 0, 1, OURS)], [(0.1, 0.9)], "loop"),
        ([(REDIS, -1, 0.8, ANOTHER), (REDIS, 0.8, 1, OURS)], [], REDIS),
        ([(REDIS, 0, 0.2, ANOTHER)] * 9 + [(MEANT, 0, 1, ANOTHER)], [], "other"),
        ([(MEANT, 0.1, 1, OURS)], [], None),
    ],
)
def test_a_slow_command_is_put_down_to_what_it_waited_for(caplog, waits, held, cause):
    watching = Monitor()
    watching._ticks.extend(held)
    timings.waits.extend(Span(*wait) for wait in waits)
    timings.slow["play"] = [Span("play", 0, 1, OURS)]
    watching._explain_slow_commands()
    assert [(line.command, line.cause) for line in caplog.records] == ([("play", cause)] if cause else [])


def test_a_cause_is_logged_once_a_minute_and_every_time_is_counted(caplog, monkeypatch):
    watching = Monitor()
    for now in (0, 20, 40, 60):
        monkeypatch.setattr(monitor, "monotonic", lambda now=now: now)
        timings.slow["play"] = [Span("play", now - 1, now, OURS)] * 2
        watching._explain_slow_commands()
    assert [line.times for line in caplog.records] == [2, 6]
    assert monitor.recent.slow == {"other": 8}


async def test_a_stalled_loop_is_logged_with_where_it_was(caplog, monkeypatch):
    seen, stack_of, watching = threading.Event(), monitor._stack_of, Monitor()

    def noting(thread):
        stack = stack_of(thread)
        seen.set()
        return stack

    for name, value in (("_stack_of", noting), ("_TICK_SECONDS", 0.01), ("_FRAMES", 1)):
        monkeypatch.setattr(monitor, name, value)
    with watching:
        assert seen.wait(20)
        threading.Event().wait(timings.SLOW)
        while not caplog.records:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    line = caplog.records[0]
    assert (line.message, line.cause) == ("event loop stalled", "blocked")
    assert line.where[0].startswith("threading.") and monitor.recent.lag > timings.SLOW


def test_a_batch_of_timings_is_counted_as_the_library_would(monkeypatch):
    ours, theirs, seconds = CollectorRegistry(), CollectorRegistry(), [0, 0.25, 0.25, 0.375, 64]
    monkeypatch.setattr(metrics, "_REGISTRY", ours)
    batched = metrics._Timings("time", "", "of")
    batched["play"].extend(reversed(seconds))
    batched.record()
    batched.record()
    plain = Histogram("time", "", ["of"], buckets=metrics._BUCKETS, registry=theirs)
    for each in seconds:
        plain.labels("play").observe(each)
    got, wanted = (generate_latest(each).partition(b"# HELP time_created")[0] for each in (ours, theirs))
    assert got == wanted


def test_the_memory_limit_is_the_least_of_the_groups_above(tmp_path):
    files = {
        "proc/self/cgroup": "0::/a/b\n",
        "sys/fs/cgroup/a/memory.max": "600000\n",
        "sys/fs/cgroup/a/b/memory.max": "max\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert memory.limit(tmp_path) == 600_000


async def test_the_operator_is_told_of_slowness_short_memory_and_a_missing_volume(club, monkeypatch):
    minute = monitor.recent.minute(0)
    minute.lag = 3
    minute.slow.update(live=2, archive=9)
    monkeypatch.setattr(memory, "resident", lambda: {"server": 200_000_000, "coach": 390_000_000})
    monkeypatch.setattr(memory, "limit", lambda: 600_000_000)
    monkeypatch.setattr(stores, "is_on_a_volume", lambda path: False)
    await club.restart(in_container=True, heartbeat=50)
    async with console_of(club.config) as console:
        health = await console.health()
    assert health.coach_queue == 0
    assert health.problems == [
        m.health.slow(count=11, cause="archive"),
        m.health.stalled(seconds=3),
        m.health.little_memory(host=health.processes[0].host, used=590, most=600),
        m.health.no_volume(directory=str(club.config.data_dir)),
    ]
