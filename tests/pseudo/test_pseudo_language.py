"""A language is added by files alone, and then no screen has English on it.

A process learns its languages as it starts, so each tour has a pytest of its own.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.catalogue import ROOT, write_pseudo
from tests.installed import installed
from tests.web.browsing import BROWSERS


@pytest.mark.slow
@pytest.mark.timeout(400)
@pytest.mark.parametrize("tour", ["page", "terminals"])
def test_longer_words_leave_no_english_and_break_no_layout(tour, tmp_path):
    if tour == "page":
        installed("node")
        installed(*BROWSERS)
    write_pseudo(tmp_path / "locales")
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", "--basetemp", tmp_path / "tour"]
    ended = subprocess.run(
        [sys.executable, "-m", "pytest", *options, Path(__file__).with_name(f"{tour}_tour.py")],
        cwd=ROOT,
        env=os.environ | {"FIVEHUNDRED_LOCALES": str(tmp_path / "locales")},
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
