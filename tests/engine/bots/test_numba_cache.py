import os
import shutil
import subprocess
import sys
from pathlib import Path

import fivehundred

PROGRAM = """
from fivehundred.bots import numba_cache
from fivehundred.bots.judge import batches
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
