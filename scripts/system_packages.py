"""The servers that the tests start for themselves, which pip cannot install."""

import os
import shutil
import subprocess
from pathlib import Path

from environment import run_installer, say

HOMEBREW_NAMES = {"redis-server": "redis", "postgresql": "postgresql@15", "nginx": "nginx"}
# The places where tests/services.py looks, when initdb is not on the PATH.
POSTGRES_PLACES = (
    "usr/lib/postgresql/*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "usr/local/opt/postgresql*/bin/initdb",
)


def install_missing() -> bool:
    """Install Debian's packages if that takes no password, or else say what to install. True if all is in."""
    if (packages := _missing()) and (apt := _apt_get()):
        say(f"Installing {', '.join(packages)} with apt-get.")
        run_installer([*apt, "update"])
        run_installer([*apt, "install", "--no-install-recommends", *packages])
    if packages := _missing():
        say("The tests need servers that are not installed.")
        say(f"  Debian, Ubuntu:  sudo apt install {' '.join(packages)}")
        say(f"  macOS:           brew install {' '.join(HOMEBREW_NAMES[name] for name in packages)}")
    return not packages


def _missing() -> list[str]:
    found = {
        "redis-server": shutil.which("redis-server"),
        "postgresql": shutil.which("initdb") or any(any(Path("/").glob(place)) for place in POSTGRES_PLACES),
        "nginx": shutil.which("nginx"),
    }
    return [package for package, present in found.items() if not present]


def _apt_get() -> list[str] | None:
    if not shutil.which("apt-get"):
        return None
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() == 0:
        return command
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n", *command]
    return None
