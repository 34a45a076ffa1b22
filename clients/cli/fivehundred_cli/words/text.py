"""Spells cards, bids and lists, and makes other people's text safe to show."""

import errno
import re
import unicodedata
from collections.abc import Iterable

from fivehundred_words import Text, joined

from .language import t, text_of

JOKERS = ("JK", "JL")

_SUITS = dict(zip("♠♣♦♥", "SCDH", strict=True))
_HIGH_TO_LOW = (*"AKQJ", "13", "12", "11", *"T98765432")

_ESCAPES = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
_REORDERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# Lines under a heading, which the full screen draws and plain mode prints.
Section = tuple[str, list[str]]


def harmless(text: str) -> str:
    """One line that can do nothing to a terminal. Markup is left in, so never show it as markup."""
    text = _BREAKS.sub(" ", _REORDERING.sub("", _ESCAPES.sub("", text)))
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))


def spoken(text: str) -> str:
    """With each suit's symbol as its name, which a screen reader says better."""
    return re.sub(r"(\w?)([♠♣♦♥])", lambda at: f"{at[1]} {t.plain.suit(suit=_SUITS[at[2]])}".lstrip(), text)


def file_error(error: OSError) -> str:
    """The system words its errors in English."""
    return t.command.file_error(code=errno.errorcode.get(error.errno or 0, ""), text=error.strerror or "")


def commas(items: Iterable[Text]) -> str:
    return text_of(joined(items, "list.comma"))


def semicolons(items: Iterable[Text]) -> str:
    return text_of(joined(items, "list.semicolon", "list.semicolon"))


def suit_symbol(suit: str) -> str:
    return t.form.symbol(value=suit)


def card_label(card: str) -> str:
    """`10♦`, `J♠`, `Joker`, `Low joker`."""
    return t.form.index(value=card)


def bid_label(bid: str) -> str:
    """`7♥`, `7NT`, `Misère`, `Pass`."""
    return t.tui.bid(bid=bid)


def card_words(card: str) -> str:
    """`jack of spades`, which a screen reader says better than a symbol."""
    return t.form.bare(value=card)


def bid_words(bid: str) -> str:
    """`7 hearts`, `open misère`."""
    return t.form.spoken(value=bid)


def by_suit(cards: list[str]) -> list[str]:
    """Jokers, and then each printed suit from the top."""
    order = [*JOKERS, *(rank + suit for suit in _SUITS.values() for rank in _HIGH_TO_LOW)]
    return sorted(cards, key=order.index)


def as_lines(sections: Iterable[Section]) -> list[str]:
    """Without the sections that are empty."""
    return [line for title, lines in sections if lines for line in (title, *(f"  {each}" for each in lines))]
