"""Where the service's files are, what its settings say, and what it can read."""

import re
import shlex
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..config import StartupError

NAME = "fivehundred"  # Of the unit, its user and its group.
DATA_DIR = "FIVEHUNDRED_DATA_DIR"

# ProtectHome and PrivateTmp hide these.
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
_SETTING = re.compile(r"^[ \t]*(\w+)[ \t]*=(.*)\n?", re.MULTILINE)
_HEADING = "# The flags of `fivehundred serve`, as variables. After a change: systemctl restart fivehundred\n"


@dataclass(frozen=True)
class Layout:
    unit: Path = Path("/etc/systemd/system/fivehundred.service")
    settings: Path = Path("/etc/fivehundred/settings.env")
    program: Path = Path("/usr/local/lib/fivehundred")
    command: Path = Path("/usr/local/bin/fivehundred")
    default_data_dir: Path = Path("/var/lib/fivehundred")
    cache: Path = Path("/var/cache/fivehundred")

    def read_settings(self) -> str:
        return self.settings.read_text() if self.settings.exists() else _HEADING

    def variables(self, settings: str) -> dict[str, str]:
        try:
            return {name: " ".join(shlex.split(value)) for name, value in _SETTING.findall(settings)}
        except ValueError as error:
            raise StartupError(f"Cannot read {self.settings}: {error}.") from None

    def data_dir(self, settings: str) -> Path:
        return Path(self.variables(settings).get(DATA_DIR) or self.default_data_dir)

    def unit_text(self, data_dir: Path) -> str:
        if re.search(r"""[%"'\\$]""", str(data_dir)):
            raise StartupError("""Give the service a --data-dir with none of % " ' \\ $ in it.""")
        template = Path(__file__).with_name("fivehundred.service").read_text()
        return template.format(**vars(self), data_dir=data_dir)


def with_variables(settings: str, variables: Mapping[str, str]) -> str:
    """The text with these set, or dropped if they are empty. Any other line stays as it was written."""
    text = _SETTING.sub(lambda line: "" if line[1] in variables else line[0], settings).rstrip("\n") + "\n"
    for name, value in variables.items():
        if not value.isprintable():
            raise StartupError(f"{name} must be one line of text.")
        if value:
            text += '{}="{}"\n'.format(name, re.sub(r'(["\\])', r"\\\1", value))
    return text


def is_within_reach(path: Path) -> bool:
    """Whether the service may follow this path, as far as it exists. The last part is not looked into."""
    real = path.resolve()
    is_hidden = any(real.is_relative_to(each) for each in _HIDDEN)
    return not is_hidden and all(each.stat().st_mode & stat.S_IXOTH for each in real.parents if each.exists())
