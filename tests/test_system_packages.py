"""When the scripts install. The only apt-get on these tests' PATH writes down its arguments."""

import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = {
    "apt-get": 'echo "$@" >> "$HOME/asked"\n'
    'case "$*" in *pgbouncer*) exit 100;; *install*) ln -s apt-get "$HOME/bin/nginx";; esac',
    "sudo": 'shift; [ "$1" = true ] || exec "$@"',
}
WANT_NGINX = f"""#!{sys.executable}
import sys
sys.path.insert(0, {str(ROOT / "scripts")!r})
import system_packages
sys.exit(not system_packages.install_missing(["nginx"]))
"""
INSTALLED = ["-qq update", "-qq install --no-install-recommends nginx"]


@pytest.fixture
def run(tmp_path):
    """Runs a script of a checkout whose scripts/test wants nginx. Gives its result, and apt-get's calls."""
    files = {f"bin/{name}": f"#!/bin/sh\n{text}\n" for name, text in PROGRAMS.items()}
    files |= {"scripts/test": WANT_NGINX, ".ci/run": (ROOT / ".ci/run").read_text()}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    for name in ("env", "ln", "bash", "dirname"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))

    def run(script, streams=None, **variables):
        streams = streams or {"input": "yes\n", "capture_output": True}
        variables |= {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)}
        (tmp_path / "asked").touch()
        done = subprocess.run([tmp_path / script], env=variables, text=True, **streams)
        return done, (tmp_path / "asked").read_text().splitlines()

    return run


@pytest.mark.parametrize(("typed", "agreed"), [("y", True), (" Yes ", True), ("n", False), ("", False)])
def test_at_a_terminal_it_asks(run, typed, agreed):
    ours, theirs = pty.openpty()
    with open(ours, "r+b", buffering=0) as terminal, open(theirs, "rb"):  # noqa: PTH123
        terminal.write(f"{typed}\n".encode())
        done, calls = run("scripts/test", {"stdin": theirs, "stderr": theirs})
        os.write(theirs, b"The end\n")
        shown = "".join(iter(lambda: terminal.readline().decode(), "The end\r\n"))
    assert "Install nginx with apt-get? [y/N]" in shown
    assert (done.returncode, calls) == ((0, INSTALLED) if agreed else (1, []))
    assert ("sudo apt install nginx" in shown) != agreed


def test_where_it_cannot_install_it_says_what_to(run, tmp_path):
    (tmp_path / "bin/apt-get").unlink()
    done, _ = run("scripts/test")
    assert done.returncode == 1 and "sudo apt install nginx" in done.stderr


def test_a_package_that_apt_lacks_does_not_keep_the_others_out(run, tmp_path):
    (tmp_path / "scripts/test").write_text(WANT_NGINX.replace('["nginx"]', '["pgbouncer", "nginx"]'))
    done, _ = run("scripts/test")
    assert (tmp_path / "bin/nginx").exists() and "sudo apt install pgbouncer\n" in done.stderr


@pytest.mark.parametrize(("script", "variables"), [("scripts/test", {}), (".ci/run", {})])
def test_with_nobody_to_ask_it_installs_what_is_missing(run, script, variables):
    for _ in range(2):
        done, calls = run(script, **variables)
        assert (done.returncode, calls) == (0, INSTALLED)
