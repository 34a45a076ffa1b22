"""The programs that pip cannot install: Node for the page, and what the tests start for themselves."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import run_quietly, say

HOMEBREW_NAMES = {
    "nodejs": "node",
    "npm": "node",
    "redis-server": "redis",
    "postgresql": "postgresql@15",
    "pgbouncer": "pgbouncer",
    "nginx": "nginx",
    "chromium-headless-shell": "chromium",
}
FOR_THE_PAGE = ["nodejs", "npm"]
FOR_TESTS = [*HOMEBREW_NAMES, "pebble", *(["systemd"] if sys.platform == "linux" else [])]
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# The places where tests/services.py looks, when initdb is not on the PATH.
POSTGRES_PLACES = (
    "usr/lib/postgresql/*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "usr/local/opt/postgresql*/bin/initdb",
)


def install_missing(wanted: list[str]) -> bool:
    """Install Debian's packages unless the user declines, or else say what to install. True if all is in."""
    return install(wanted, agreed=agree_to(wanted))


def in_ci() -> bool:
    return os.getenv("CI", "").lower() not in ("", "0", "false")


def agree_to(wanted: list[str]) -> bool:
    """Whether to install what is missing. It asks, where there is somebody to ask."""
    if not ((packages := missing(wanted)) and _apt_get()):
        return False
    if in_ci() or not (os.isatty(0) and os.isatty(2)):
        return True
    print(f"Install {', '.join(packages)} with apt-get? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def install(wanted: list[str], *, agreed: bool) -> bool:
    """As `install_missing`, for a caller that has asked already."""
    if agreed and (packages := missing(wanted)) and (apt := _apt_get()):
        say(f"Installing {', '.join(packages)} with apt-get.")
        run_quietly([*apt, "update"])
        command = [*apt, "install", "--no-install-recommends"]
        # apt-get installs nothing if it lacks any one of them.
        if not run_quietly([*command, *packages]) and len(packages) > 1:
            for package in packages:
                run_quietly([*command, package])
    if packages := missing(wanted):
        say("Some programs that this needs are not installed.")
        say(f"  Debian, Ubuntu:  sudo apt install {' '.join(packages)}")
        if formulas := sorted({HOMEBREW_NAMES[name] for name in packages if name in HOMEBREW_NAMES}):
            say(f"  macOS:           brew install {' '.join(formulas)}")
        if "pebble" in packages:
            say("  Pebble, with Go: go install github.com/letsencrypt/pebble/v2/cmd/...@v2.4.0")
        if os.name == "nt":
            say("  Windows:         winget install OpenJS.NodeJS.LTS")
    return not packages


def missing(wanted: list[str]) -> list[str]:
    found = {
        "redis-server": shutil.which("redis-server"),
        "postgresql": shutil.which("initdb") or any(any(Path("/").glob(place)) for place in POSTGRES_PLACES),
        "pgbouncer": shutil.which("pgbouncer"),
        "nginx": shutil.which("nginx"),
        "pebble": shutil.which("pebble-challtestsrv"),
        "systemd": shutil.which("systemd-analyze"),
        "nodejs": shutil.which("node"),
        "npm": shutil.which("npm"),
        "chromium-headless-shell": any(map(shutil.which, BROWSERS)),
    }
    return [package for package in wanted if not found[package]]


def _apt_get() -> list[str] | None:
    """The command, if it can be run without a password."""
    if not shutil.which("apt-get"):
        return None
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() == 0:
        return command
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n", *command]
    return None
