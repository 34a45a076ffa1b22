"""Finds the programs that tests start. `--skip-not-installed` skips a test that raises `NotInstalled`."""

import os
import shutil


class NotInstalled(RuntimeError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is not installed; scripts/test says how to get it")


def installed(*names: str) -> str:
    """The path of the first of these programs that there is."""
    # Debian keeps nginx and PgBouncer in /usr/sbin, which is only on root's PATH.
    path = os.pathsep.join([os.getenv("PATH", os.defpath), "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise NotInstalled(names[0])
