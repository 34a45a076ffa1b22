"""The files that `record.py` writes. Each numbered folder is one release's: never edit one."""

import json
import lzma
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/data_embedded.json.xz"))
# Today's manual for programmers, and the examples of each release's.
each_manual = pytest.mark.parametrize(
    "manual", [HERE.parents[1] / "docs/api", *sorted(HERE.glob("*/docs"))], ids=["today", *RELEASES[1:]]
)


def load(release, name):
    path = HERE / release / name
    return json.loads(lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes())


def save(release, name, content):
    path = HERE / release / name
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".xz":
        path.write_bytes(lzma.compress(json.dumps(content).encode()))
    else:
        path.write_text(json.dumps(content, indent=1) + "\n")
