"""Validating usernames, and detecting names that look alike."""

import re
import unicodedata

from ..archive.filing import DELETED_NAME
from ..protocol.refusals import BadRequest
from ..protocol.text import clean_name

SHORTEST, LONGEST = 2, 30
_RESERVED = (DELETED_NAME, "Guest")  # The page calls everyone Guest until they give a name.

# Cyrillic and Greek letters, and digits, that are drawn like Latin ones. Capitals differ from small letters.
_CAPITALS = str.maketrans("АВЕКМНОРСТУХЅІЈΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXSIJABEZHIKMNOPTYX")
_SMALL = str.maketrans("авекмнорстухѕіјԁһαικνορτυχıɡłøđ01i|", "abekmhopctyxsljdhalkvoptuxlglodolll")
_UNSEEN = "\u115f\u1160\u3164\uffa0"


def likeness(name: str) -> str:
    """A key shared by names that differ only in case, accents, spacing, punctuation or look-alike letters."""
    letters = unicodedata.normalize("NFKD", name).translate(_CAPITALS).casefold().translate(_SMALL)
    # Only Latin's accents go: in many scripts a mark is a vowel.
    kept = (c for c in letters if unicodedata.category(c)[0] in "LN" or _is_letter_mark(c))
    return "".join(c for c in kept if c not in _UNSEEN)


def clean_username(text: str) -> str:
    name = clean_name(text)
    odd = any(unicodedata.category(char)[0] not in "LNM" and char not in " _-.'’" for char in name)
    if odd or len(name) > LONGEST or len(likeness(name)) < SHORTEST:
        raise BadRequest(
            f"A username has {SHORTEST} to {LONGEST} letters or digits, and may have spaces or hyphens."
        )
    if likeness(name) in map(likeness, _RESERVED) or re.fullmatch("[0-9a-f]{16}", name):
        raise BadRequest("That username is reserved. Choose another.")
    return name


def _is_letter_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M" and "\u0900" <= char <= "\u109f"
