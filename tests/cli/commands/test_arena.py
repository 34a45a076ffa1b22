import json
import subprocess
import sys

import pytest

BOTS = """
import os
from fivehundred import Bid
from fivehundred.bots import Steady

class Chatty(Steady):
    def choose(self, knowledge):
        print("thinking")
        return super().choose(knowledge)

class Raises:
    def choose(self, knowledge):
        raise RuntimeError("no\\nidea\\x1b[2J")

class Cheats:
    def choose(self, knowledge):
        return Bid.SIX_SPADES

class Dies:
    def choose(self, knowledge):
        os._exit(3)
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("class Bot(")

    def run(arguments):
        command = [sys.executable, "-m", "fivehundred_cli", "arena", *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=100)

    return run


def test_the_figures_are_the_same_on_any_number_of_cores(arena):
    one, two = (json.loads(arena(f"steady novice --games 11 --json --jobs {jobs}").stdout) for jobs in (1, 2))
    assert one == two
    assert one["games"] == 12
    assert one["win_rate_interval"][0] < one["win_rate"] <= one["win_rate_interval"][1]
    assert one["win_rate"] > 0.5
    assert [side["name"] for side in one["sides"]] == ["steady", "novice"]


def test_the_report_is_on_stdout_and_the_bar_on_stderr(arena):
    ran = arena("Steady+NOVICE novice --games 2 --seed 7 --think 0.1 --rules american --jobs 1")
    for words in ("2 games", "seed 7", "Games won", "Points a hand", "No-trumps", "Raise without support"):
        assert words in ran.stdout
    assert "2/2" in ran.stderr


def test_anyones_class_plays_and_what_it_prints_stays_out_of_the_json(arena):
    ran = arena("mine.py:Chatty+steady mine:Chatty --games 4 --jobs 2 --json")
    assert json.loads(ran.stdout)["win_rate"] == 0.5
    assert "thinking" in ran.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("wizard", "Choose novice, steady, seasoned, expert"),
        ("steady+steady+steady", "two players"),
        ("absent.py:Bot", "There is no file absent.py"),
        ("broken.py:Bot", "SyntaxError"),
        ("mine.py:Absent", "has no class Absent"),
        ("mine.py:Bid", "needs a method choose"),
        ("steady --rules martian", "martian"),
        ("mine.py:Raises --jobs 2", "raised RuntimeError: no idea"),
        ("mine.py:Cheats --jobs 1", "made an illegal move"),
        ("mine.py:Dies --jobs 2", "A process died"),
    ],
)
def test_a_failure_is_one_line(arena, arguments, cause):
    ran = arena(f"steady {arguments}")
    assert (ran.returncode, ran.stdout, len(ran.stderr.strip().splitlines())) == (1, "", 1), ran.stderr
    assert cause in ran.stderr


@pytest.mark.parametrize(
    "options", ["--think -1", "--think nan", "--games 0", "--timeout 0", "--think 1 --samples 5"]
)
def test_a_senseless_option_is_refused(arena, options):
    ran = arena(f"steady novice {options}")
    assert ran.returncode == 2
    assert options.split()[0] in ran.stderr
