"""Spells cards and bids, and makes other people's text safe to show."""

import re
import unicodedata
from datetime import datetime
from functools import partial

# The four-handed game's. A table's own are in its view.
SEAT_NAMES = ("North", "East", "South", "West")
JOKERS = {"JK": "joker", "JL": "low joker"}

_SYMBOLS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
_SUITS = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts", "NT": "no trumps"}
_RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
_HIGH_TO_LOW = (*"AKQJ", "13", "12", "11", *"T98765432")
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_CALLS = {"PASS": "Pass", "MIS": "Misère", "OMIS": "Open misère"}

_ESCAPES = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
_REORDERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def harmless(text: str) -> str:
    """One line that can do nothing to a terminal. Markup is left in, so never show it as markup."""
    text = _BREAKS.sub(" ", _REORDERING.sub("", _ESCAPES.sub("", text)))
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))


def suit_symbol(suit: str) -> str:
    return _SYMBOLS.get(suit, suit)


def suit_name(suit: str) -> str:
    return _SUITS.get(suit, suit)


def card_label(card: str) -> str:
    """`10♦`, `J♠`, `Joker`, `Low joker`."""
    return upper_first(JOKERS.get(card, "")) or card[:-1].replace("T", "10") + suit_symbol(card[-1])


def bid_label(bid: str) -> str:
    """`7♥`, `7NT`, `Misère`, `Pass`."""
    return _CALLS.get(bid) or bid[:-1] + suit_symbol(bid[-1])


def card_words(card: str) -> str:
    """`jack of spades`, which a screen reader says better than a symbol."""
    return JOKERS.get(card) or f"{_RANKS.get(card[:-1], card[:-1])} of {suit_name(card[-1])}"


def bid_words(bid: str) -> str:
    """`7 hearts`, `open misère`."""
    if bid in _CALLS:
        return _CALLS[bid].lower()
    strain = bid.lstrip("0123456789")
    return f"{bid.removesuffix(strain)} {suit_name(strain)}"


def calls_in(suit: str, calls: list[str]) -> list[str]:
    """The cards of one suit among those that may be called, highest first."""
    return by_suit([card for card in calls if card[-1] == suit])


def by_suit(cards: list[str]) -> list[str]:
    """Jokers, and then each printed suit from the top."""
    order = [*JOKERS, *(rank + suit for suit in _SYMBOLS for rank in _HIGH_TO_LOW)]
    return sorted(cards, key=order.index)


def number_word(players: int) -> str:
    return _NUMBERS.get(players, str(players))


def preset_label(name: str) -> str:
    return "Québec" if name == "quebec" else name.replace("_", " ").title()


def listed(items: list[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def day_of(moment: int) -> str:
    """The local date of one of the server's times."""
    return datetime.fromtimestamp(moment / 1000).strftime("%Y-%m-%d")


def upper_first(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names within alone."""
    return text[:1].upper() + text[1:]


_SUITED = re.compile(r"(\b[AKQJ]|\d*)([♠♣♦♥])")
_CARD = r"(?:joker|(?:[AKQJ]|\d+)[♠♣♦♥])"
# One card or a list of them, after a word that no bid follows.
_CARDS = re.compile(rf"(?:\b[Tt]he|\b[Yy]our|'s) {_CARD}(?:(?:,| and| or) {_CARD})*")


def spelt_out(text: str) -> str:
    """`the J♦` as `the jack of diamonds`, for a screen reader. A bare `7♥` is read as a bid."""

    def words(found: re.Match[str], *, is_card: bool = False) -> str:
        rank, suit = found[1], "SCDH"["♠♣♦♥".index(found[2])]
        if is_card or rank.isalpha():
            return card_words(rank.replace("10", "T") + suit)
        return f"{rank} {suit_name(suit)}".strip()

    text = _CARDS.sub(lambda cards: _SUITED.sub(partial(words, is_card=True), cards[0]), text)
    return _SUITED.sub(words, text)
