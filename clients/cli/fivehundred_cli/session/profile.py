"""The profile file: a player's preferences, and their token for each server."""

from __future__ import annotations

import copy
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import platformdirs

from fivehundred_words.languages import LANGUAGES

from ..errors import Problem

# `--help` reads the profile, and these would slow it.
if TYPE_CHECKING:
    from fivehundred_client import Json
    from fivehundred_client.protocol import SignedIn

FORMAT = 1
_MOST_BYTES = 4_000_000
_MOST_SET_ASIDE = 20
_DEFAULTS: Json = {
    "name": None,
    "language": None,
    "rules": None,
    "bell": False,
    "play_forced": False,
    "opponents": None,
    "course_step": None,
    "lessons_done": [],
    "muted": [],
    "guests": {},
    "set_aside": {},
    "codes": {},
}


def home() -> Path:
    """The directory of the profile and of solo games."""
    chosen = os.environ.get("FIVEHUNDRED_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("fivehundred", False)


def unusable(path: Path, error: OSError) -> Problem:
    return Problem(f"Cannot use {path}: {error.strerror}. FIVEHUNDRED_HOME can name another directory.")


class Profile:
    """Change an attribute, then `save()`. Only changes are written, so terminals do not undo each other."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "profile.json"
        self.name: str | None = None
        self.language: str | None = None
        self.rules: Mapping[str, object] | None = None
        self.bell = False
        self.play_forced = False
        # The level of the bots in Play now and solo, once it has been chosen.
        self.opponents: str | None = None
        # The id of the course's next step, once it is begun.
        self.course_step: str | None = None
        self.lessons_done: set[str] = set()
        self.muted: set[str] = set()
        # The answer of `create_guest`, under a server and a name.
        self.guests: dict[str, SignedIn] = {}
        # Under the same keys, those whom another has displaced. Their server may come back.
        self.set_aside: dict[str, list[SignedIn]] = {}
        # Each members-only server's invitation code, to put in invite links.
        self.codes: dict[str, str] = {}
        self._saved = copy.deepcopy(_DEFAULTS)

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        profile = cls(path)
        if os.path.lexists(profile.path):
            with profile._locked():
                profile._adopt(profile._read())
        if profile.path.is_file():
            with suppress(OSError):  # A copy, or an editor, may have left it open to others.
                profile.path.chmod(0o600)
        return profile

    def put_guest(self, key: str, guest: SignedIn) -> None:
        """Store a user under this key, and set aside whoever else was there."""
        others = [*self.set_aside.get(key, ()), *filter(None, [self.guests.get(key)])]
        others = [other for other in others if other["user"]["id"] != guest["user"]["id"]]
        if len(others) > _MOST_SET_ASIDE:
            del others[_MOST_SET_ASIDE // 2]  # The first and the latest are the likeliest to matter.
        self.guests[key] = guest
        if others or key in self.set_aside:
            self.set_aside[key] = others

    def save(self) -> None:
        """Raises `Problem` if the file is damaged or cannot be written."""
        with self._locked():
            stored, saved = self._read(), self._saved
            for field in ("name", "language", "rules", "bell", "play_forced", "opponents", "course_step"):
                if getattr(self, field) != saved[field]:
                    stored[field] = getattr(self, field)
            stored["lessons_done"] = sorted(self.lessons_done.union(stored["lessons_done"]))
            before = set(saved["muted"])
            stored["muted"] = sorted((set(stored["muted"]) - (before - self.muted)) | (self.muted - before))
            for key, guest in self.guests.items():
                # Of two terminals that make the same guest at once, the first wins and both use that one.
                if stored["guests"].get(key) in (None, saved["guests"].get(key)):
                    stored["guests"][key] = guest
            for key in saved["guests"].keys() - self.guests.keys():
                stored["guests"].pop(key, None)
            for key, guests in self.set_aside.items():
                if guests != saved["set_aside"].get(key):
                    stored["set_aside"][key] = guests
            stored["codes"].update(self.codes.items() - saved["codes"].items())
            self._write(stored)
            self._adopt(stored)

    def _adopt(self, stored: Json) -> None:
        self._saved = copy.deepcopy(stored)
        self.name, self.rules, self.bell = stored["name"], stored["rules"], stored["bell"]
        self.play_forced, self.language = stored["play_forced"], stored["language"]
        self.opponents, self.course_step = stored["opponents"], stored["course_step"]
        self.lessons_done, self.set_aside = set(stored["lessons_done"]), stored["set_aside"]
        self.muted, self.guests, self.codes = set(stored["muted"]), stored["guests"], stored["codes"]

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with filelock.FileLock(f"{self.path}.lock", timeout=10):
                yield
        except filelock.Timeout:
            raise Problem(f"Another program has held {self.path} for ten seconds.") from None
        except OSError as error:
            raise unusable(self.path, error) from None

    def _read(self) -> Json:
        try:
            with self.path.open("rb") as file:
                content = file.read(_MOST_BYTES)
        except FileNotFoundError:
            content = b""
        defaults = {"format": FORMAT, **copy.deepcopy(_DEFAULTS)}
        if not content.strip():
            return defaults
        try:
            # Given bytes, json.loads sees through a byte order mark and UTF-16.
            stored = json.loads(content)
        except json.JSONDecodeError as error:
            raise self._damaged(f"line {error.lineno} is cut short or is not JSON") from None
        except (ValueError, RecursionError):
            raise self._damaged("it is not JSON in UTF-8 or UTF-16") from None
        if not isinstance(stored, dict) or type(stored.get("format")) is not int:
            raise self._damaged("it has no format number")
        if stored["format"] > FORMAT:
            raise Problem(f"{self.path} was written by a newer fivehundred. Upgrade this one to use it.")
        stored = defaults | stored
        for field in _DEFAULTS:
            if not _is_sound(field, stored[field]):
                raise self._damaged(f'"{field}" has the wrong kind of value')
        return stored

    def _write(self, stored: Json) -> None:
        target = self.path.resolve()
        # Only its owner can read what mkstemp makes, which suits a file of tokens.
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(json.dumps(stored, indent=2) + "\n")
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)

    def _damaged(self, why: str) -> Problem:
        return Problem(f"{self.path} is damaged: {why}. Mend it, or move it away to start as a new player.")


def remembered_language() -> str | None:
    """A profile that cannot be read is reported later, by the commands that need it."""
    with suppress(Problem, OSError, RuntimeError):
        if (tag := Profile()._read()["language"]) in LANGUAGES:
            return str(tag)
    return None


def _is_sound(field: str, value: Any) -> bool:
    match field, value:
        case "name" | "language" | "opponents" | "course_step", str() | None:
            return True
        case ("rules", dict() | None) | ("bell" | "play_forced", bool()):
            return True
        case "muted" | "lessons_done", list():
            return all(isinstance(each, str) for each in value)
        case "codes", dict():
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
