"""Validating usernames, and detecting names that look alike."""

import re
import unicodedata

from fivehundred_words import m
from fivehundred_words.typed import fold_text

from ..protocol.refusals import BadRequest
from ..protocol.text import clean_name
from ..protocol.users import DELETED_NAME, UNNAMED

SHORTEST, LONGEST = 2, 30
_RESERVED = (DELETED_NAME, UNNAMED)

# Cyrillic and Greek letters, and digits, that are drawn like Latin ones. Capitals differ from small letters.
_CAPITALS = str.maketrans("АВЕКМНОРСТУХЅІЈΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXSIJABEZHIKMNOPTYX")
_SMALL = str.maketrans("авекмнорстухѕіјԁһαικνορτυχıɡłøđ01|", "abekmhopctyxsijdhaikvoptuxiglodoll")
_UNSEEN = "\u115f\u1160\u3164\uffa0"


def likeness(name: str) -> str:
    """A key shared by all names that may look alike. No two usernames have the same."""
    return _as_drawn(name).replace("I", "l").replace("i", "l")


def looks_like(one: str, other: str) -> bool:
    """Whether names differ only in case, accents, spacing, punctuation or look-alike letters.

    A capital I passes for both i and l, but those two do not pass for each other: Nell is not Neil.
    """
    pairs = zip(_as_drawn(one), _as_drawn(other), strict=False)
    return likeness(one) == likeness(other) and all({a, b} != {"i", "l"} for a, b in pairs)


def is_same_name(one: str, other: str) -> bool:
    """Whether names differ only in case, accents, spacing or punctuation."""
    first, second = (fold_text(name) for name in (one, other))
    return (_letters(first) or first) == (_letters(second) or second)


def _as_drawn(name: str) -> str:
    """A name's letters as small Latin ones where they look so, but for the capital I."""
    parts = unicodedata.normalize("NFKD", name).translate(_CAPITALS).split("I")
    return _letters("I".join(part.casefold().translate(_SMALL) for part in parts))


def _letters(text: str) -> str:
    # Only Latin's accents go: in many scripts a mark is a vowel.
    kept = (c for c in text if unicodedata.category(c)[0] in "LN" or _is_letter_mark(c))
    return "".join(c for c in kept if c not in _UNSEEN)


def clean_username(text: str) -> str:
    name = clean_name(text)
    odd = any(unicodedata.category(char)[0] not in "LNM" and char not in " _-.'’" for char in name)
    if odd or len(name) > LONGEST or len(likeness(name)) < SHORTEST:
        raise BadRequest(m.refusal.username_length(least=SHORTEST, most=LONGEST))
    if likeness(name) in map(likeness, _RESERVED) or re.fullmatch("[0-9a-f]{16}", name):
        raise BadRequest(m.refusal.username_reserved())
    return name


def _is_letter_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M" and "\u0900" <= char <= "\u109f"
