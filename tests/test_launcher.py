"""scripts/run, with real venv and pip, on a tiny project that installs without the network."""

import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.installed import installed

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import shutil

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    shutil.copy("tiny-1-py3-none-any.whl", wheel_directory)
    return "tiny-1-py3-none-any.whl"
"""
PROGRAM = """
import signal, sys

def main():
    signal.signal(signal.SIGINT, lambda *_: sys.exit(41))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(42))
    print(sys.argv[1:], flush=True)
    return int(sys.stdin.read() or 0)
"""
BUILT = "../../server/fivehundred_server/page"
PAGE = {
    "name": "tiny",
    "scripts": {"build": f"mkdir -p {BUILT} && cp *.json {BUILT} && touch {BUILT}/index.html"},
}
PAGE_LOCK = {"name": "tiny", "lockfileVersion": 3, "packages": {"": {"name": "tiny"}}}
WHEEL = {
    "tiny.py": PROGRAM,
    "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n",
    "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tiny-1.dist-info/entry_points.txt": "[console_scripts]\nfivehundred = tiny:main\n",
    "tiny-1.dist-info/RECORD": "tiny.py,,\n",
}


def make_checkout(root):
    shutil.copytree(SCRIPTS, root / "scripts")
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "clients/web").mkdir(parents=True)
    (root / "clients/web/package.json").write_text(json.dumps(PAGE))
    (root / "clients/web/package-lock.json").write_text(json.dumps(PAGE_LOCK))
    (root / "backend.py").write_text(BACKEND)
    (root / "constraints.txt").write_text("")
    with zipfile.ZipFile(root / "tiny-1-py3-none-any.whl", "w") as wheel:
        for name, text in WHEEL.items():
            wheel.writestr(name, text)
    return root


def start(root, *arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, root / "scripts/run", *arguments]
    return subprocess.Popen(command, cwd=root.parent, text=True, env={"PATH": os.environ["PATH"]}, **pipes)


def finish(process, typed=""):
    stdout, stderr = process.communicate(typed)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    installed("npm")  # Or else the launcher would install it, though the user may have declined to.
    root = make_checkout(tmp_path_factory.mktemp("launcher") / "Zoë's card games")
    first = finish(start(root))
    assert first.returncode == 0, first.stderr
    return root


def test_with_no_arguments_it_serves_and_installs_nothing_twice(checkout):
    done = finish(start(checkout))
    assert (done.stdout, done.stderr) == ("['serve']\n", "")


def test_the_page_is_built_again_when_its_source_changes(checkout):
    (checkout / "clients/web/new.json").touch()
    assert finish(start(checkout, "solo")).stderr == ""
    assert "Building the browser table" in finish(start(checkout)).stderr
    assert (checkout / "server/fivehundred_server/page/new.json").exists()


def test_arguments_input_and_exit_code_pass_through(checkout):
    done = finish(start(checkout, "--name", "Ada L", "demo"), typed="7")
    assert (done.stdout, done.returncode) == ("['--name', 'Ada L', 'demo']\n", 7)


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 41), (signal.SIGTERM, 42)])
def test_signals_reach_the_program(checkout, sent, code):
    with start(checkout) as process:
        process.stdout.readline()
        process.send_signal(sent)
        assert process.wait() == code


def test_a_changed_lock_is_installed_and_a_failed_install_is_tried_again(checkout):
    (checkout / "constraints.txt").write_text("not a pin\n")
    failed = finish(start(checkout))
    (checkout / "constraints.txt").write_text("")
    retried = finish(start(checkout), typed="7")

    assert (failed.stdout, failed.returncode) == ("", 1)
    assert "not a pin" in failed.stderr
    assert "The install failed" in failed.stderr
    assert (retried.stdout, retried.returncode) == ("['serve']\n", 7)
    assert "Installing" in retried.stderr


def test_four_terminals_at_once_mend_a_half_made_environment_once(tmp_path):
    root = make_checkout(tmp_path / "checkout")
    (root / ".venv/bin").mkdir(parents=True)
    (root / ".venv/bin/python").symlink_to(tmp_path / "uninstalled-python")

    terminals = [start(root, "join") for _ in range(4)]
    results = [finish(terminal) for terminal in terminals]

    assert [(done.stdout, done.returncode) for done in results] == [("['join']\n", 0)] * 4
    assert sum("Installing" in done.stderr for done in results) == 1


def test_a_linked_environment_is_never_emptied(tmp_path):
    root = make_checkout(tmp_path / "checkout")
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/precious").touch()
    (root / ".venv").symlink_to(tmp_path / "shared")

    assert "Remove the link" in finish(start(root)).stderr
    assert (tmp_path / "shared/precious").exists()
