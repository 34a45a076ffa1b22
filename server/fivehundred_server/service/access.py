"""How `fivehundred admin` reaches the service's data."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from ..config import StartupError
from . import system
from .layout import NAME, Layout


def adopt_service(layout: Layout, data_dir: Path | None) -> Path | None:
    """The service's data directory, with its variables now set here too. None if `data_dir` is another's.

    A newer version would migrate the data under the server, so this process may become the service's copy.
    """
    if not layout.unit.exists():
        return None
    if os.geteuid():
        if data_dir in (None, layout.default_data_dir):
            raise StartupError(
                "Only root can reach the service's data: use `sudo fivehundred admin`. "
                "For another server, give its --data-dir."
            )
        return None
    settings = layout.read_settings()
    ours = layout.data_dir(settings)
    if data_dir and data_dir.resolve() != ours.resolve():
        return None
    if Path(sys.prefix) != layout.program:
        os.execv(layout.program / "bin" / NAME, [NAME, *sys.argv[1:]])
    # libpq looks for certificates in the home directory, and fails on one that it may not read.
    os.environ |= layout.variables(settings) | {"HOME": str(layout.default_data_dir)}
    return ours


def as_service(data_dir: Path) -> AbstractContextManager[None]:
    """In the service's directory, root would leave files that the server cannot open."""
    ids = system.user_ids() if _is_root() else None
    is_its = ids and data_dir.exists() and data_dir.stat().st_uid == ids[0]
    return system.acting_as(*ids) if ids and is_its else nullcontext()


def as_operator() -> AbstractContextManager[None]:
    """Inside `as_service`, for a file that the operator has named."""
    return system.acting_as(0, 0) if _is_root() and os.geteuid() else nullcontext()


def _is_root() -> bool:
    """And running the service's copy, which its user too can read."""
    return Path(sys.prefix) == Layout.program and os.getuid() == 0
