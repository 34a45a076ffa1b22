"""Whether a container's files will outlast it."""

import re
from pathlib import Path

_IN_MEMORY = ("tmpfs", "ramfs")


def is_on_a_volume(path: Path, mounts: Path = Path("/proc/self/mounts")) -> bool:
    """True if there is no telling."""
    try:
        rows = [line.split() for line in mounts.read_text(errors="replace").splitlines()]
    except OSError:
        return True
    kinds = {Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), row[1])): row[2] for row in rows}
    place = path.resolve()
    below_root = [place, *place.parents][:-1]
    return next((kinds[each] not in _IN_MEMORY for each in below_root if each in kinds), False)
