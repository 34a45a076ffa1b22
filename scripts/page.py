"""Build the browser table into the server's package, with Node and the standard library alone."""

import hashlib
import shutil
import subprocess
from pathlib import Path

from environment import ROOT, run_quietly, say

SOURCE = ROOT / "clients" / "web"
BUILT = ROOT / "server" / "fivehundred_server" / "page"
OLDEST_NODE = 18
# Each is written last, so that work which was cut short leaves none.
INSTALL_RECEIPT = SOURCE / "node_modules" / ".fivehundred-installed"
BUILD_RECEIPT = SOURCE / "node_modules" / ".fivehundred-built"


def is_current() -> bool:
    return (BUILT / "index.html").exists() and _read(BUILD_RECEIPT) == _digest(_sources())


def build(*, dev: bool) -> bool:
    """False if it cannot be built, which it explains. With `dev`, the page's checking tools come too."""
    lock = _digest([SOURCE / "package-lock.json"])
    receipt = f"{lock} {'dev' if dev else 'play'}"
    installed = _read(INSTALL_RECEIPT) in (receipt, f"{lock} dev")
    if installed and is_current():
        return True
    if (npm := npm_command()) is None:
        say(f"The browser table needs Node.js {OLDEST_NODE} or later, and npm. The terminal works without.")
        return False
    say("Building the browser table.")
    tools = "--include=dev" if dev else "--omit=dev"
    if not (installed or run_quietly([*npm, "ci", tools, "--ignore-scripts", "--no-audit", "--no-fund"])):
        say("The browser table's packages did not install, for the reason given above.")
        return False
    if not installed:
        INSTALL_RECEIPT.parent.mkdir(exist_ok=True)
        INSTALL_RECEIPT.write_text(receipt)
    if not run_quietly([*npm, "run", "build"]):
        say("The browser table did not build, for the reason given above.")
        return False
    BUILD_RECEIPT.write_text(_digest(_sources()))
    return True


def npm_command() -> list[str] | None:
    """None without a Node that is new enough."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        return None
    major = subprocess.run([node, "--version"], capture_output=True, text=True).stdout[1:].partition(".")[0]
    return [npm, "--prefix", str(SOURCE)] if major.isdigit() and int(major) >= OLDEST_NODE else None


def _sources() -> list[Path]:
    paths = (*SOURCE.iterdir(), *(SOURCE / "public").glob("*"), *(SOURCE / "src").rglob("*"))
    return sorted(path for path in (*paths, *ROOT.glob("locales/*/*.json")) if path.is_file())


def _digest(paths: list[Path]) -> str:
    return hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in paths)).hexdigest()


def _read(receipt: Path) -> str:
    return receipt.read_text() if receipt.exists() else ""
