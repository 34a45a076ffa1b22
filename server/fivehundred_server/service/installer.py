"""Installing the service, changing it and removing it. All of it needs root."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from ..config import StartupError
from ..process.private_files import new_private_file
from . import program, system
from .layout import NAME, Layout, is_within_reach, with_variables

AUTHORITIES = "SSL_CERT_FILE"


def install(layout: Layout, given: Mapping[str, str], say: Callable[[str], None], *, start: bool) -> None:
    """Add these variables to the earlier settings. If the server does not start, those are put back."""
    os.umask(0o022)
    was_installed, earlier = layout.unit.exists(), layout.read_settings()
    settings = with_variables(earlier, _with_authorities(layout, given))
    data_dir = layout.data_dir(settings)
    unit = layout.unit_text(data_dir)
    _check_data_dir(layout, data_dir)
    if was_installed and (before := layout.data_dir(earlier)) != data_dir:
        say(f"The data in {before} stays there. `admin backup` and `admin restore` move it.")
    staged = _stage_program(layout, say)
    _make_user(layout)
    if was_installed and system.has_systemd():
        _systemctl("stop")
    _make_data_dir(data_dir)
    if staged:
        shutil.rmtree(layout.program, ignore_errors=True)
        staged.rename(layout.program)
    if not os.path.lexists(layout.command):
        layout.command.symlink_to(layout.program / "bin" / NAME)
    _configure(layout, settings, unit)
    _systemctl("enable")
    if not start:
        return
    say("Starting the service.")
    try:
        say(_start())
    except StartupError as error:
        _systemctl("stop")
        _configure(layout, earlier, layout.unit_text(layout.data_dir(earlier)))
        if was_installed:
            system.run("systemctl", "start", "--no-block", NAME)
        else:
            remove(layout)
        outcome = "keeps its earlier settings" if was_installed else "is not installed"
        raise StartupError(f"The server did not start, so the service {outcome}. {error}") from None


def remove(layout: Layout) -> None:
    """The data, the settings and the user stay, for a later install."""
    if layout.unit.exists():
        if system.has_systemd():
            _systemctl("stop")
        _systemctl("disable")
        layout.unit.unlink()
        _reload()
    if layout.command.is_symlink() and layout.command.readlink().is_relative_to(layout.program):
        layout.command.unlink()
    for directory in (layout.program, _staged(layout), layout.cache):
        shutil.rmtree(directory, ignore_errors=True)


def _with_authorities(layout: Layout, given: Mapping[str, str]) -> Mapping[str, str]:
    """A file of certificates that the service could not read is copied to beside its settings."""
    if not given.get(AUTHORITIES):
        return given
    source = Path(given[AUTHORITIES]).absolute()
    if not (is_within_reach(source) and source.stat().st_mode & 0o004):
        layout.settings.parent.mkdir(exist_ok=True)
        source = Path(shutil.copyfile(source, layout.settings.with_name("authorities.pem")))
    return {**given, AUTHORITIES: str(source)}


def _check_data_dir(layout: Layout, data_dir: Path) -> None:
    if data_dir == layout.default_data_dir:
        return
    if not is_within_reach(data_dir):
        raise StartupError(
            f"The service cannot reach {data_dir}. Leave out --data-dir, or give one that is not in a home, "
            "private or temporary directory. `admin backup` and `admin restore` move data into it."
        )
    ids = system.user_ids()
    if data_dir.exists() and any(data_dir.iterdir()) and not (ids and data_dir.stat().st_uid == ids[0]):
        raise StartupError(
            f"{data_dir} has files that are not the service's. Give a new or empty --data-dir. "
            "`admin backup` and `admin restore` move data into it."
        )


def _staged(layout: Layout) -> Path:
    return layout.program.with_suffix(".partial")


def _stage_program(layout: Layout, say: Callable[[str], None]) -> Path | None:
    """None if the service's copy is the one that is running this."""
    if Path(sys.prefix) == layout.program:
        return None
    if layout.program.exists() and not (layout.program / "pyvenv.cfg").exists():
        raise StartupError(
            f"The service's copy of Five Hundred goes in {layout.program}. Move what is there."
        )
    python, staged = program.find_python(), _staged(layout)
    say(f"Copying Five Hundred to {layout.program}. This can take a minute.")
    shutil.rmtree(staged, ignore_errors=True)
    try:
        program.copy_program(python, staged, layout.program)
    except BaseException:
        shutil.rmtree(staged, ignore_errors=True)
        raise
    return staged


def _make_user(layout: Layout) -> None:
    if not system.user_ids():
        home = ("--home-dir", layout.default_data_dir, "--no-create-home")
        system.run("useradd", "--system", "--user-group", *home, "--shell", "/usr/sbin/nologin", NAME)


def _make_data_dir(data_dir: Path) -> None:
    data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    # Root may have copied files in. Links in it are not followed.
    system.run("chown", "-R", "-P", f"{NAME}:{NAME}", data_dir.resolve())


def _configure(layout: Layout, settings: str, unit: str) -> None:
    """Anyone can read a unit, so the settings, which may have passwords, are in a file that only root can."""
    layout.settings.parent.mkdir(exist_ok=True)
    with new_private_file(layout.settings) as output:
        output.write(settings.encode())
    layout.unit.write_text(unit)
    _reload()


def _start() -> str:
    """Wait until the server is ready, and give what it printed. If it fails, the error is its last line."""
    since = f"--since=@{time.time():.3f}"
    try:
        _systemctl("start")
    except StartupError:
        said = _printed(since) or [f"`journalctl -u {NAME}` says why."]
        raise StartupError(said[-1]) from None
    return "\n".join(_printed(since))


def _printed(since: str) -> list[str]:
    """The server's lines in the journal, without its log, which is JSON."""
    system.run("journalctl", "--sync", check=False)
    lines = system.run("journalctl", "--quiet", "--output=cat", f"--identifier={NAME}", since, check=False)
    return [line for line in lines.splitlines() if line and not line.startswith("{")]


def _systemctl(verb: str) -> None:
    system.run("systemctl", verb, NAME)


def _reload() -> None:
    if system.has_systemd():
        system.run("systemctl", "daemon-reload")
