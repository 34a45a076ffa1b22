import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

import fivehundred
from fivehundred.bots.numba_cache import jit

PROGRAM = """
from fivehundred.bots import numba_cache
from fivehundred.bots.search import batches
from fivehundred.sample import double

print(numba_cache.jit(double)(21), batches.__file__)
"""


def test_it_compiles_where_no_cache_can_be_written(tmp_path):
    copy = tmp_path / "fivehundred"
    shutil.copytree(Path(fivehundred.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "sample.py").write_text("def double(x): return 2 * x")
    # Files in the way of the directories, as permissions do not stop root.
    for package in copy.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), os.devnull)
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, env=os.environ | nowhere, text=True
    )
    assert printed.startswith(f"42 {copy}")


def double(x):
    return 2 * x


def start(signature=None):
    """As a new process would: the answer, and whether it came from the cache."""
    compiled = jit(double, signature)
    return compiled(21), bool(compiled.stats.cache_hits)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("signature", [None, "int64(int64)"])
@pytest.mark.parametrize("kept", [0, 0.5])
@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_compiled_again_and_then_serves(cache, files, kept, signature):
    start(signature)
    (file,) = cache.rglob(files)
    os.truncate(file, int(kept * file.stat().st_size))
    assert [start(signature), start(signature)] == [(42, False), (42, True)]


def test_it_compiles_when_a_full_disk_keeps_the_cache_damaged(cache, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    start()
    os.truncate(next(cache.rglob("*.nbi")), 0)
    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert start() == (42, False)
