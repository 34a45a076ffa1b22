"""Keep the checkout's .venv up to date and start programs from it, with the standard library alone."""

import hashlib
import importlib.util
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NoReturn

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
# Written last, so that an install which was cut short leaves none.
RECEIPT = VENV / "fivehundred-receipt.txt"
INSTALL_LOCK = VENV / "fivehundred-install.lock"
INSTALL_WAIT_SECONDS = 900


def prepare(*, dev: bool) -> None:
    """Install the project, with its development tools if `dev`, unless .venv already has just that."""
    if _is_current(dev):
        return
    try:
        VENV.mkdir(exist_ok=True)
        with _sole_installer():
            if not _is_current(dev):
                _install(dev)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Could not set up {VENV}: {error}")


def become(name: str, arguments: list[str]) -> NoReturn:
    """Hand the terminal, the signals and the exit code over to one of .venv's programs."""
    command = [str(_program(name)), *arguments]
    try:
        if not WINDOWS:
            os.execv(command[0], command)
        # Windows has no true exec. Its console sends Ctrl-C to both processes, so this one just waits.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(call(command))
    except OSError as error:
        sys.exit(f"Could not start {name} ({error.strerror}). Delete {VENV} and try again.")


def call(command: list[str], **streams: Any) -> int:
    """Run a command until it ends, or until this script is told to."""
    with subprocess.Popen(command, **streams) as process:
        try:
            return process.wait()
        finally:
            process.terminate()


def run_quietly(command: list[str]) -> bool:
    """True if it worked; if not, its output goes to stderr. Stdin and stdout are left for the game."""
    with tempfile.TemporaryFile() as output:
        failed = call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        if failed:
            output.seek(0)
            say(output.read().decode(errors="replace").rstrip())
    return not failed


def exit_on_signals() -> None:
    """Make Ctrl-C and SIGTERM unwind without a traceback, ending whichever command is running."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: sys.exit(128 + received))


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _program(name: str) -> Path:
    return PROGRAMS / (f"{name}.exe" if WINDOWS else name)


def _receipt(dev: bool) -> list[str]:
    """Where the checkout is, what it asks for, and whether the development tools came too."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return [ascii(str(ROOT)), hashlib.sha256(requirements).hexdigest(), "dev" if dev else "play"]


def _last_receipt() -> list[str]:
    try:
        return RECEIPT.read_text(errors="replace").splitlines()
    except OSError:
        return []


def _is_current(dev: bool) -> bool:
    intact = _program("python").exists() and _program("fivehundred").exists()
    return intact and _last_receipt() in (_receipt(dev), _receipt(dev=True))


def _install(dev: bool) -> None:
    say(f"Installing Five Hundred into {VENV}. This can take a minute.")
    receipt, last = _receipt(dev), _last_receipt()
    # An environment holds absolute paths, so it does not survive being moved or copied.
    moved = bool(last) and last[0] != receipt[0]
    if moved or not _has_working_pip():
        _create()
    RECEIPT.unlink(missing_ok=True)
    pip = [str(_program("python")), "-m", "pip", "install", "--disable-pip-version-check"]
    if not os.getenv("PYTHONDONTWRITEBYTECODE"):
        pip.append("--no-compile")  # Python compiles what is imported, which is a small part of it all.
    project = f"{ROOT}[dev]" if dev else str(ROOT)
    if not run_quietly([*pip, "--constraint", str(ROOT / "constraints.txt"), "--editable", project]):
        sys.exit("The install failed, for the reason that pip gives above. Run this again to retry.")
    RECEIPT.write_text("\n".join(receipt))


def _has_working_pip() -> bool:
    probe = "import pip.__main__, sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    try:
        return subprocess.run([_program("python"), "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        sys.exit("This Python lacks its venv module. On Debian or Ubuntu: sudo apt install python3-venv")
    if VENV.is_symlink():
        sys.exit(f"{VENV} links to an environment that does not suit this checkout. Remove the link.")
    # Inside an activated .venv, sys.executable is among the files about to go.
    python = getattr(sys, "_base_executable", sys.executable)
    for leftover in VENV.iterdir():
        if leftover.is_dir() and not leftover.is_symlink():
            shutil.rmtree(leftover)
        elif leftover != INSTALL_LOCK:
            leftover.unlink()
    if not run_quietly([python, "-m", "venv", str(VENV)]):
        sys.exit(f"Could not make {VENV}, for the reason given above.")


@contextmanager
def _sole_installer() -> Iterator[None]:
    """Four players may start four terminals at once, and only one of them should install."""
    deadline = time.monotonic() + INSTALL_WAIT_SECONDS
    # SQLite is the standard library's one portable file lock, and the lock dies with its holder.
    with closing(sqlite3.connect(INSTALL_LOCK, timeout=0.2)) as lock:
        if not _acquire(lock):
            say("Waiting for another terminal to finish installing.")
            while not _acquire(lock):
                if time.monotonic() > deadline:
                    sys.exit("The other install has not finished. Stop it and try again.")
        yield


def _acquire(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
