"""Normalising typed text, so that `Jack of Diamonds` reads as `JD`."""

import re
import unicodedata

_SHORT_FORMS = {
    "ace": "A", "king": "K", "queen": "Q", "jack": "J", "ten": "10", "nine": "9", "eight": "8",
    "seven": "7", "six": "6", "five": "5", "four": "4", "three": "3", "two": "2",
    "eleven": "11", "twelve": "12", "thirteen": "13", "joker": "JK", "of": "",
    "spade": "S", "club": "C", "diamond": "D", "heart": "H",
    "♠": "S", "♣": "C", "♦": "D", "♥": "H", "♤": "S", "♧": "C", "♢": "D", "♡": "H",
    "no": "N", "trump": "T", "notrump": "NT", "open": "O", "misere": "MIS",
}  # fmt: skip
_LONGEST = 40
_ALREADY_SHORT = re.compile("[4-9TJQKA][SCDH]|JK|PASS")


def fold_text(text: str) -> str:
    """Strip case, accents, emoji selectors and a byte order mark, which carry no meaning here."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def short_form(text: str) -> str:
    """Shorten `Jack of Diamonds` to `JD`, and `7 no-trumps` to `7NT`. Unknown words are left in."""
    if len(text) > _LONGEST or _ALREADY_SHORT.fullmatch(text):
        return text
    words = re.findall(r"[a-z]+|\d+|[^\s-]", fold_text(text))
    return "".join(_SHORT_FORMS.get(word.removesuffix("s"), word.upper()) for word in words)


def quoted(value: object) -> str:
    """Quote a user's input for an error message, escaped and cut short."""
    text = repr(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
