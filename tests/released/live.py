"""Run a release's own client, bot helper and terminal against this checkout's server.

.venv/bin/python -m tests.released.live CHECKOUT_OF_THE_RELEASE
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ServerProcess

ROOT = Path(__file__).resolve().parents[2]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path, help="a checkout of the release, with its .venv")
    python = parser.parse_args().checkout.resolve() / ".venv/bin/python"
    if not python.exists():
        parser.error(f"{python} does not exist. Run scripts/run --version in that checkout first.")
    with tempfile.TemporaryDirectory() as data, ServerProcess(["--data-dir", data, "--think", 0]) as server:
        # Our packages lie below the root, so that Python finds its own there, and only `tests` of ours.
        return subprocess.run([python, "-m", "tests.released.programs", server.url], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
