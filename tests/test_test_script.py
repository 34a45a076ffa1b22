"""scripts/test, in a checkout where each tool only notes that it ran, and fails if it is told to."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
TOOL = """#!/bin/sh
line="${0##*/} $*"
echo "$line" >> "$HOME/ran"
echo v20.0.0
case "$line" in $FAILING) echo "A fault"; exit 1;; esac
"""
TOOLS = (
    "python fivehundred ruff lint-imports mypy pytest node npm redis-server initdb pgbouncer nginx chromium "
    "pebble-challtestsrv systemd-analyze"
)
MARK_INSTALLED = "import environment as e; e.RECEIPT.write_text('\\n'.join(e._receipt(dev=True)))"


@pytest.fixture
def run(tmp_path):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    for name in ("pyproject.toml", "constraints.txt", "clients/web/package-lock.json"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    for name in TOOLS.split():
        (programs / name).write_text(TOOL)
        (programs / name).chmod(0o755)
    subprocess.run([sys.executable, "-c", MARK_INSTALLED], cwd=tmp_path / "scripts", check=True)

    def run(*arguments, failing="nothing", **variables):
        command = [sys.executable, tmp_path / "scripts/test", *arguments]
        variables |= {"PATH": str(programs), "HOME": str(tmp_path), "FAILING": failing}
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        return done, (tmp_path / "ran").read_text()

    return run


def test_it_runs_every_check_and_compiles_the_solver_before_the_tests(run):
    done, ran = run()
    assert done.returncode == 0, done.stderr
    for tool in (
        "ruff check",
        "ruff format --check",
        "lint-imports",
        "mypy",
        "clients/web check",
        "run build",
    ):
        assert tool in ran
    assert ran.index("warm_up") < ran.index("pytest --numprocesses")


@pytest.mark.parametrize(
    "failing",
    ["ruff check", "ruff format*", "lint*", "mypy*", "npm*check", "npm*build", "python*", "pytest*"],
)
def test_any_one_failure_fails_the_run_and_is_shown(run, failing):
    done, _ = run(failing=failing)
    assert done.returncode == 1 and "A fault" in done.stdout + done.stderr


@pytest.mark.parametrize(("program", "named"), [("redis-server", "redis-server"), ("node", "the page")])
@pytest.mark.parametrize("ci", ["", "true"])
def test_without_a_program_the_rest_runs_and_only_ci_fails(run, tmp_path, program, named, ci):
    (tmp_path / ".venv/bin" / program).unlink()
    done, ran = run(CI=ci)
    assert "pytest --numprocesses" in ran and ("--skip-not-installed" in ran) != bool(ci)
    assert done.returncode == bool(ci) and re.search(f"Not everything was run.*{named}", done.stderr)


def test_quick_needs_no_page_solver_or_mypy(run):
    done, ran = run("--quick")
    assert done.returncode == 0 and "pytest --quick" in ran
    assert {line.split()[0] for line in ran.splitlines()} == {"ruff", "lint-imports", "pytest"}
