"""The service's own copy of Five Hundred.

An install may lie in a home directory, which the service cannot read, and may change under a running server.
"""

import os
import re
import shutil
import sys
from importlib import metadata, util
from pathlib import Path

from fivehundred_words.languages import FOLDER as LOCALES

from ..config import StartupError
from .layout import NAME, is_within_reach
from .system import run

PACKAGES = (NAME, *(f"{NAME}_{each}" for each in ("cli", "client", "migrations", "server", "words")))

_PYTHON = "python{}.{}".format(*sys.version_info)
_SCRIPT = "#!{}/bin/python\nfrom fivehundred_cli.main import main\n\nmain()\n"
_REQUIREMENT = re.compile(r"""([\w.-]+)\s*(?:\[(.*?)\])?(?:.*\bextra\s*==\s*["'](.+?)["'])?""")


def find_python() -> Path:
    """This Python, or else the system's of the same version, which as a rule takes the same libraries."""
    for python in (
        Path(sys.executable).resolve(),
        Path("/usr/bin", _PYTHON),
        Path("/usr/local/bin", _PYTHON),
    ):
        if python.exists() and is_within_reach(python):
            return python
    raise _unsuitable(f"the system has no {_PYTHON}")


def copy_program(python: Path, staged: Path, final: Path) -> None:
    """Make an environment in `staged` that works once it is renamed to `final`. Nothing is downloaded."""
    run(python, "-I", "-m", "venv", "--without-pip", staged)
    libraries = staged / "lib" / _PYTHON / "site-packages"
    for distribution in _distributions():
        for file in distribution.files or ():
            source = Path(str(file.locate()))
            # Ours leads to the checkout, if it is an editable install.
            is_link = distribution.name == NAME and file.suffix == ".pth"
            if not (is_link or {"..", "__pycache__"} & set(file.parts)) and source.is_file():
                _copy(source, libraries / file)
    for package in PACKAGES:
        spec = util.find_spec(package)
        assert spec and spec.origin
        _copy_tree(Path(spec.origin).parent, libraries / package)
    _copy_tree(LOCALES, libraries / "fivehundred_words" / "locales")
    script = staged / "bin" / NAME
    script.write_text(_SCRIPT.format(final))
    script.chmod(0o755)
    try:
        run(staged / "bin/python", "-I", "-c", "import fivehundred_cli.main, fivehundred_server.app")
    except StartupError as error:
        is_ours = python == Path(sys.executable).resolve()
        raise error if is_ours else _unsuitable(f"{python} needs other libraries ({error})") from None
    # The service can write no bytecode for itself. A library's file that does not compile is never imported.
    run(staged / "bin/python", "-I", "-m", "compileall", "-qq", "-x", "/tests/", libraries, check=False)


def _unsuitable(why: str) -> StartupError:
    return StartupError(
        f"The service cannot read this Python, in {sys.base_prefix}, and {why}. Install Five Hundred with "
        "the system's Python: in a checkout, delete .venv, and put /usr/bin/python3 before scripts/run."
    )


def _distributions() -> list[metadata.Distribution]:
    """Ours, and all that it needs. One that is not installed is for another system."""
    found: dict[str, metadata.Distribution] = {}
    wanted = [(NAME, "")]
    for name, extras in wanted:
        for distribution in list(metadata.distributions(name=name))[:1]:
            found[distribution.name] = distribution
            for match in filter(None, map(_REQUIREMENT.match, distribution.requires or ())):
                needed, its_extras, only_for = match.groups("")
                if only_for in ("", *re.split(r"\W*,\W*", extras)) and (needed, its_extras) not in wanted:
                    wanted.append((needed, its_extras))
    return list(found.values())


def _copy_tree(source: Path, target: Path) -> None:
    for file in source.rglob("*"):
        if file.is_file() and "__pycache__" not in file.parts:
            _copy(file, target / file.relative_to(source))


def _copy(source: Path, target: Path) -> None:
    """Numba's cache goes by a file's time. Its mode and SELinux label could keep the service out."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    os.utime(target, ns=(changed := source.stat().st_mtime_ns, changed))
