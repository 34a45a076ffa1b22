"""Bringing cards and bids, as people type them, to their short form."""

import re
import unicodedata

_SHORT_FORMS = {
    "ace": "A", "king": "K", "queen": "Q", "jack": "J", "ten": "10", "nine": "9", "eight": "8",
    "seven": "7", "six": "6", "five": "5", "four": "4", "joker": "JK", "of": "",
    "spade": "S", "club": "C", "diamond": "D", "heart": "H",
    "♠": "S", "♣": "C", "♦": "D", "♥": "H", "♤": "S", "♧": "C", "♢": "D", "♡": "H",
    "no": "N", "trump": "T", "notrump": "NT", "open": "O", "misere": "MIS",
}  # fmt: skip
_LONGEST = 40
_ALREADY_SHORT = re.compile("[4-9TJQKA][SCDH]|JK|PASS")


def bare(text: str) -> str:
    """Without case, accents, emoji selectors or a byte order mark, which carry no meaning here."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def short_form(text: str) -> str:
    """`Jack of Diamonds` as `JD`, `7 no-trumps` as `7NT`. What it does not know, it leaves in."""
    if len(text) > _LONGEST or _ALREADY_SHORT.fullmatch(text):
        return text
    words = re.findall(r"[a-z]+|\d+|[^\s-]", bare(text))
    return "".join(_SHORT_FORMS.get(word.removesuffix("s"), word.upper()) for word in words)


def quoted(value: object) -> str:
    """Somebody's input, made short and harmless enough for an error message."""
    text = repr(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
