import os
import shutil
import subprocess
import sys
from pathlib import Path

import fivehundred

PROGRAM = """
import numpy as np
from fivehundred.bots.judge import batches

batches._KERNELS["best"](np.array([1.0, 3.0, 2.0]), np.array([0]), found := np.array([0]))
print(found[0], batches.__file__)
"""


def test_it_compiles_where_no_cache_can_be_written(tmp_path):
    copy = tmp_path / "fivehundred"
    shutil.copytree(Path(fivehundred.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    # Files in the way of the directories, as permissions do not stop root.
    for package in copy.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), os.devnull)
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, env=os.environ | nowhere, text=True
    )
    assert printed.startswith(f"1 {copy}")
