"""Names and chat, made safe to store and to show, and otherwise left as typed."""

import re
import unicodedata

from fivehundred_words import m

from . import limits
from .refusals import BadRequest

# Control characters, and the marks that reorder or hide text. Joiners stay: emoji and Persian need them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def harmless(text: str) -> str:
    return " ".join(_UNSAFE.sub("", " ".join(text.split())).split())


def is_blank(text: str) -> bool:
    return all(unicodedata.category(c) in ("Zs", "Cf", "Mn") or c in _BLANK_LETTERS for c in harmless(text))


def clean_name(text: str) -> str:
    return _clean(text, "name", limits.NAME_LENGTH)


def clean_chat(text: str, what: str = "chat") -> str:
    return _clean(text, what, limits.CHAT_LENGTH)


def clean_lines(text: str, what: str, longest: int) -> str:
    """A text that keeps its line breaks, and is empty if it is blank."""
    lines = map(harmless, text.encode(errors="replace").decode().splitlines())
    clean = unicodedata.normalize("NFC", re.sub("\n{3,}", "\n\n", "\n".join(lines).strip()))
    if len(clean) > longest:
        raise BadRequest(m.refusal.too_long(what=what, most=longest, length=len(clean)))
    return "" if is_blank(clean) else clean


def _clean(text: str, what: str, longest: int) -> str:
    clean = unicodedata.normalize("NFC", harmless(text))
    if len(clean) > longest:
        raise BadRequest(m.refusal.too_long(what=what, most=longest, length=len(clean)))
    if is_blank(clean):
        raise BadRequest(m.refusal.blank(what=what))
    return clean
