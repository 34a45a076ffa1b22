"""The catalogue's files: a folder for each language, and in it a JSON file for each area."""

import json
import os
import re
from functools import cache
from pathlib import Path

from .message import ENGLISH

_PACKAGE = Path(__file__).parent
# A wheel has them in the package, and a checkout at its root.
_OURS = _PACKAGE / "locales" if (_PACKAGE / "locales").is_dir() else _PACKAGE.parent.parent / "locales"
FOLDER = Path(os.getenv("FIVEHUNDRED_LOCALES") or _OURS)
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/language.json")))

_WISH = re.compile(r"([a-z]{2,3}(?:-[a-z0-9]{1,8})*)[^,;]*(?:;\s*q=([01](?:\.\d{0,3})?))?[^,]*")
_LONGEST_WISHES = 200


@cache
def area(language: str, name: str) -> dict[str, str]:
    """Its patterns, by name. A translation may lack some, or the whole file."""
    path = FOLDER / language / f"{name}.json"
    return json.loads(path.read_bytes()) if name.isidentifier() and path.exists() else {}


def nearest(wishes: str) -> str:
    """The language that we have for `fr-CA`, `fr_CA.UTF-8` or a whole Accept-Language header."""
    ours = {language.lower(): language for language in LANGUAGES}
    found = _WISH.findall(wishes[:_LONGEST_WISHES].lower().replace("_", "-"))
    for tag, weight in sorted(found, key=lambda wish: -float(wish[1] or 1)):
        while tag and float(weight or 1):
            if tag in ours:
                return ours[tag]
            tag = tag.rpartition("-")[0]
    return ENGLISH
