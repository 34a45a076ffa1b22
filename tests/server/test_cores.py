import os

import pytest

from fivehundred_server.process.cores import usable_cores
from fivehundred_server.workers import pool

V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "250000 100000\n"}, 2),
        ("0::/", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/", {"cpu.max": "max 100000\n"}, 64),
        ("0::/a/b", {"a/b/cpu.max": "max 100000\n", "a/cpu.max": "400000 100000\n"}, 4),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/1f", V1 | {"cpu/cpu.cfs_quota_us": "300000\n"}, 3),
        ("1:cpu:/", V1 | {"cpu/cpu.cfs_quota_us": "-1\n"}, 64),
        ("", {}, 64),
    ],
)
def test_a_quota_counts_and_not_the_hosts_cores(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    tree = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == cores


@pytest.mark.parametrize(
    ("megabytes", "processes", "thinkers"),
    [(512, 1, 1), (600, 1, 1), (1000, 1, 3), (2000, 2, 3), (64_000, 1, 8)],
)
def test_no_more_thinkers_start_than_memory_holds(monkeypatch, megabytes, processes, thinkers):
    monkeypatch.setattr(pool, "usable_cores", lambda: 64)
    monkeypatch.setattr(pool.memory, "limit", lambda: megabytes * 1_000_000)
    assert pool.share_of_cores(processes) == thinkers
