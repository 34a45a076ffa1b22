"""Reading cards and bids as people type them, in any of our languages: `valet de pique` is J, S.

The words are in `locales/*/typed*.json`, where each entry lists its spellings between commas.
"""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from .message import ENGLISH

RANKS, SUITS = (*"AKQJT98765432", "11", "12", "13"), tuple("SCDH")

# What each entry of `typed.json` stands for. `of` ties a rank to its suit, and a filler means nothing.
_CODES = {
    "ace": "A", "king": "K", "queen": "Q", "jack": "J", "two": "2", "three": "3", "four": "4", "five": "5",
    "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10", "eleven": "11", "twelve": "12",
    "thirteen": "13", "joker": "JK", "low_joker": "JL", "spades": "S", "clubs": "C", "diamonds": "D",
    "hearts": "H", "no_trumps": "NT", "pass_bid": "PASS", "misere": "MIS", "open_misere": "OMIS",
    "double_misere": "DMIS", "redeal": "REDEAL",
    "call": "CALL", "alone": "ALONE", "of": "-", "filler": "",
}  # fmt: skip
_SYMBOLS = dict(zip("♠♣♦♥♤♧♢♡🃏", (*SUITS, *SUITS, "JK"), strict=True))
_LETTER = r"[^\W\d_]"
_WITHIN_PHRASE = re.compile(r"[\s'’‘`.-]+")
_TOKEN = rf"""{_LETTER}+|\d+|[^\s,;:.!&+|/()\[\]"'’‘`“”«»]"""
_CARD = re.compile(r"\b(?:(?:\d+|[AKQJT])[SCDH♠♣♦♥]|[SCDH♠♣♦♥](?:\d+|[AKQJT]))(?!\w)", re.IGNORECASE)
_RUN = re.compile("[SCDH]?[AKQJT]+|([AKQJT]+[SCDH])+|(1[0-3]|[2-9])+")


class Word(NamedTuple):
    """What was typed as one piece, such as `♠AK` or `ace of clubs`, and its parts in the short notation."""

    typed: str
    parts: tuple[str, ...]


def fold_text(text: str) -> str:
    """Strip case, accents, emoji selectors and a byte order mark, which carry no meaning here."""
    return text.lower() if text.isascii() else _unaccented(text.casefold())


@cache
def spellings(id: str, language: str | None = None) -> tuple[str, ...]:
    """What may be typed for an entry such as `typed.ace`, folded: in one language, or else in all."""
    from .languages import area

    if language is None:
        return tuple(dict.fromkeys(word for each in languages() for word in spellings(id, each)))
    file, _, name = id.partition(".")
    return tuple(filter(None, map(str.strip, fold_text(area(language, file).get(name, "")).split(","))))


def languages() -> tuple[str, ...]:
    """All of ours. English is first, and so wins where a word has two meanings."""
    from .languages import LANGUAGES

    return tuple(dict.fromkeys((ENGLISH, *LANGUAGES)))


def in_notation(text: str) -> list[Word]:
    """The text with its words as short notation. Notation and unknown words are only capitalised."""
    text = _unaccented(text)
    tokens = list(_tokens().finditer(text))
    pieces: list[tuple[int, int, list[str]]] = []
    is_tied = False
    for token, code in zip(tokens, _codes([token[0] for token in tokens], text), strict=True):
        if not code:
            continue
        is_of = code == "-" and token[0] != "-"
        start = token.start()
        parts: list[str] = []
        if pieces and (is_of or is_tied or pieces[-1][1] == start):
            start, _, parts = pieces.pop()
        parts.append(code)
        pieces.append((start, token.end(), parts))
        is_tied = is_of
    return [Word(text[start:end], tuple(p for p in parts if p != "-")) for start, end, parts in pieces]


def terms(text: str) -> list[str] | None:
    """`Jack of Diamonds` as J, D, and `♠A10` as S, A, T. None if any of it is not the language of moves."""
    found: list[str] = []
    for part in (part for word in in_notation(text) for part in word.parts):
        if part in _CODES.values():
            found.append(part.replace("10", "T"))
        elif _RUN.fullmatch(part):
            found += re.findall("1[123]|.", part.replace("10", "T"))
        else:
            return None
    return found or None


def _codes(tokens: list[str], text: str) -> list[str]:
    """What each token stands for. The short notation keeps its meaning, unless it can only be a word.

    So `as` is the ace of spades, but just an ace in `as de cœur`, `as ♥` and `as et roi de cœur`.
    """
    known = [_vocabulary().get(_key(token)) for token in tokens]
    codes = [
        each[0] if each and not _CARD.fullmatch(token) else _SYMBOLS.get(token, token.upper())
        for token, each in zip(tokens, known, strict=True)
    ]
    # The language of each token that is surely a word, and has a meaning.
    spoken = [
        each[1] if each and each[0] == code != "" else None for each, code in zip(known, codes, strict=True)
    ]
    said, in_use = [code for code in codes if code], set(spoken)
    is_mixed = any(
        _key(card) not in _vocabulary() or (card.isupper() and not text.isupper())
        for card in _CARD.findall(text)
    )
    for at, each in enumerate(known):
        if each is None or each[0] == codes[at]:
            continue
        code, language = each
        # The whole text is then one card or one bid, as `as ♥` and `7 SA` are.
        is_half = len(said) == 2 and (said[1] in SUITS if code in RANKS else said[0].isdigit())
        has_suit = spoken[at + 1 : at + 2] == [language] and codes[at + 1] in ("-", *SUITS)
        if is_half or has_suit or (language in in_use and not is_mixed):
            codes[at] = code
    return codes


def _spelt() -> list[tuple[str, str, str]]:
    return [
        (spelling, code, language)
        for language in languages()
        for name, code in _CODES.items()
        for spelling in spellings(f"typed.{name}", language)
        if spelling.upper() not in _CODES.values() and spelling != "t"
    ]


@cache
def _vocabulary() -> dict[str, tuple[str, str]]:
    """The code and the language of each spelling."""
    return {_key(spelling): (code, language) for spelling, code, language in reversed(_spelt())}


@cache
def _tokens() -> re.Pattern[str]:
    """Finds each phrase, such as `no trumps`, as one token."""
    split = (_WITHIN_PHRASE.split(spelling) for spelling, _, _ in _spelt())
    phrases = sorted((words for words in split if len(words) > 1), key=len, reverse=True)
    patterns = (_WITHIN_PHRASE.pattern.join(map(re.escape, words)) + f"(?!{_LETTER})" for words in phrases)
    return re.compile("|".join((*patterns, _TOKEN)), re.IGNORECASE)


def _key(phrase: str) -> str:
    return _WITHIN_PHRASE.sub("", phrase.casefold())


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
