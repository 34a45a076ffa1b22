"""Check that the lock resolves to wheels on every system that the docs name. It needs uv and an index."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:-1],  # Numba left Intel Macs before it came to 3.14.
    "x86_64-pc-windows-msvc": PYTHONS,
}
OLDEST_MACOS = "13.0"


def fault_of(system: str, python: str) -> str:
    """Why an install there would need a compiler, or nothing."""
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml"),
        *("--constraint", "constraints.txt", "--only-binary", ":all:"),
        *("--python-platform", system, "--python-version", python),
    ]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    return done.stderr.strip() if done.returncode else ""


def main() -> int:
    failed = False
    for system, pythons in SYSTEMS.items():
        for python in pythons:
            fault = fault_of(system, python)
            print(f"{system}, Python {python}: {fault or 'wheels for all'}", flush=True)
            failed |= bool(fault)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
