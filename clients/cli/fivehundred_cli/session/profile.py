"""The profile file: a player's preferences, and their token for each server."""

from __future__ import annotations

import copy
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import platformdirs

from fivehundred_words.languages import LANGUAGES
from fivehundred_words.typed import fold_text

from ..errors import Problem
from ..words.language import t
from ..words.text import file_error

# `--help` reads the profile, and these would slow it.
if TYPE_CHECKING:
    from fivehundred_client import Json
    from fivehundred_client.protocol import SignedIn

FORMAT = 1
_MOST_BYTES = 4_000_000
_MOST_SET_ASIDE = 20
MOST_RULE_SETS, RULE_SET_NAME = 20, 40
_AROUND = ' \u00a0"“”«»'


def home() -> Path:
    """The directory of the profile and of solo games."""
    chosen = os.environ.get("FIVEHUNDRED_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("fivehundred", False)


def unusable(path: Path, error: OSError) -> Problem:
    return Problem(t.account.unusable(path=str(path), why=file_error(error)))


@dataclass
class Profile:
    """Change an attribute, then `save()`. Only changes are written, so terminals do not undo each other."""

    path: Path = field(default_factory=lambda: home() / "profile.json")
    name: str | None = None
    language: str | None = None
    rules: Mapping[str, object] | None = None
    # Sets of rules by name, each as the text that a link has.
    rule_sets: dict[str, str] = field(default_factory=dict)
    bell: bool = False
    play_forced: bool = False
    # The level of the bots in Play now and solo, once it has been chosen.
    opponents: str | None = None
    # The id of the course's next step, once it is begun.
    course_step: str | None = None
    lessons_done: set[str] = field(default_factory=set)
    muted: set[str] = field(default_factory=set)
    # The answer of `create_guest`, under a server and a name.
    guests: dict[str, SignedIn] = field(default_factory=dict)
    # Under the same keys, those whom another has displaced. Their server may come back.
    set_aside: dict[str, list[SignedIn]] = field(default_factory=dict)
    # Each members-only server's invitation code, to put in invite links.
    codes: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._saved = self._values()

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        profile = cls(path) if path else cls()
        if os.path.lexists(profile.path):
            with profile._locked():
                profile._adopt(profile._read())
        if profile.path.is_file():
            with suppress(OSError):  # A copy, or an editor, may have left it open to others.
                profile.path.chmod(0o600)
        return profile

    def put_guest(self, key: str, guest: SignedIn) -> None:
        """Save a user under this key, and set aside whoever else was there."""
        others = [*self.set_aside.get(key, ()), *filter(None, [self.guests.get(key)])]
        others = [other for other in others if other["user"]["id"] != guest["user"]["id"]]
        if len(others) > _MOST_SET_ASIDE:
            del others[_MOST_SET_ASIDE // 2]  # The first and the latest are the likeliest to matter.
        self.guests[key] = guest
        if others or key in self.set_aside:
            self.set_aside[key] = others
        self.keep()

    def set_named(self, typed: str) -> str:
        """The name of the kept set of rules that this means, or nothing."""
        return next(
            (name for name in self.rule_sets if fold_text(name) == fold_text(typed.strip(_AROUND))), ""
        )

    def as_text(self, typed: str) -> str:
        """The rules that are kept under this name, or else the words themselves."""
        return self.rule_sets.get(self.set_named(typed), typed)

    def set_with(self, text: str) -> str:
        return next((name for name, kept in self.rule_sets.items() if kept == text), "")

    def keep_rules(self, name: str, text: str | None) -> None:
        """Keep rules under a name, which renames them if they were kept. With no text, delete that set."""
        old, name = self.set_named(name), name.strip(_AROUND)[:RULE_SET_NAME]
        others = {each: kept for each, kept in self.rule_sets.items() if each != old and kept != text}
        if not (name if text else old):
            raise Problem(t.rule_sets.needs_name() if text else t.rule_sets.unknown())
        if text and len(others) >= MOST_RULE_SETS:
            raise Problem(t.rule_sets.full(most=MOST_RULE_SETS))
        self.keep(rule_sets=others | ({name: text} if text else {}))

    def keep(self, **changes: object) -> None:
        """Set these attributes, and save if anything has changed."""
        vars(self).update(changes)
        if self._values() != self._saved:
            self.save()

    def save(self) -> None:
        """Raises `Problem` if the file is damaged or cannot be written."""
        with self._locked():
            stored = self._read()
            for name, now in self._values().items():
                stored[name] = _merged(name, stored[name], self._saved[name], now)
            self._write(stored)
            self._adopt(stored)

    def _values(self) -> Json:
        return {each.name: copy.deepcopy(getattr(self, each.name)) for each in fields(self)[1:]}

    def _adopt(self, stored: Json) -> None:
        for name, value in self._saved.items():
            setattr(self, name, set(stored[name]) if isinstance(value, set) else stored[name])
        self._saved = self._values()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with filelock.FileLock(f"{self.path}.lock", timeout=10):
                yield
        except filelock.Timeout:
            raise Problem(t.account.profile_locked(path=str(self.path))) from None
        except OSError as error:
            raise unusable(self.path, error) from None

    def _read(self) -> Json:
        try:
            with self.path.open("rb") as file:
                content = file.read(_MOST_BYTES)
        except FileNotFoundError:
            content = b""
        try:
            # Given bytes, json.loads sees through a byte order mark and UTF-16.
            stored = json.loads(content) if content.strip() else {"format": FORMAT}
        except json.JSONDecodeError as error:
            raise self._damaged(t.account.damaged_line(line=error.lineno)) from None
        except (ValueError, RecursionError):
            raise self._damaged(t.account.damaged_encoding()) from None
        if not isinstance(stored, dict) or type(stored.get("format")) is not int:
            raise self._damaged(t.account.damaged_format())
        if stored["format"] > FORMAT:
            raise Problem(t.account.profile_newer(path=str(self.path)))
        defaults = Profile(self.path)._saved
        for name in defaults:
            if name in stored and not _is_sound(name, stored[name]):
                raise self._damaged(t.account.damaged_field(field=name))
        return defaults | stored

    def _write(self, stored: Json) -> None:
        target = self.path.resolve()
        # Only its owner can read what mkstemp makes, which suits a file of tokens.
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(json.dumps(stored, indent=2, default=sorted) + "\n")
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)

    def _damaged(self, why: str) -> Problem:
        return Problem(t.account.profile_damaged(path=str(self.path), why=why))


def remembered_language() -> str | None:
    """A profile that cannot be read is reported later, by the commands that need it."""
    with suppress(Problem, OSError, RuntimeError):
        if (tag := Profile()._read()["language"]) in LANGUAGES:
            return str(tag)
    return None


def _merged(name: str, stored: Any, before: Any, now: Any) -> Any:
    """What is stored, with the changes that were made here."""
    if isinstance(now, set):
        return (set(stored) - (before - now)) | (now - before)
    if name not in ("guests", "set_aside", "codes", "rule_sets"):
        return stored if now == before else now
    for key, value in now.items():
        # Of two terminals that make the same guest at once, the first wins and both use that one.
        is_second = name == "guests" and stored.get(key) not in (None, before.get(key))
        if value != before.get(key) and not is_second:
            stored[key] = value
    return {key: value for key, value in stored.items() if key in now or key not in before}


def _is_sound(name: str, value: Any) -> bool:
    match name, value:
        case "name" | "language" | "opponents" | "course_step", str() | None:
            return True
        case ("rules", dict() | None) | ("bell" | "play_forced", bool()):
            return True
        case "muted" | "lessons_done", list():
            return all(isinstance(each, str) for each in value)
        case "codes" | "rule_sets", dict():
            return all(isinstance(code, str) for code in value.values())
        case "guests", dict():
            return all(map(_is_guest, value.values()))
        case "set_aside", dict():
            return all(isinstance(guests, list) and all(map(_is_guest, guests)) for guests in value.values())
    return False


def _is_guest(guest: Any) -> bool:
    match guest:
        case {"token": str(), "user": {"id": str(), "name": str()}}:
            return True
    return False
