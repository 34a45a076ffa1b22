"""Reading an auction and a score as people type them: `6 spades, pass, 7♥`, and `us 120, them -40`."""

import re
import unicodedata
from collections.abc import Iterator

from fivehundred_words import m
from fivehundred_words.typed import fold_text, in_notation, spellings

from .bids import Bid
from .errors import InvalidNotation
from .notation import quoted

_DASHES = str.maketrans("−–—‐‑", "-----")
# A dash is a minus sign unless it stands between two numbers, as in 120-340 and 120 - 340.
_SCORE_PIECE = re.compile(r"(?<![\w)])-\d+|\(\d+\)|\d+(?:\.\d+)?|[^\W\d_]+")
_SPACED_MINUS = re.compile(r"(^|[,;:=/]|[^\W\d_]|\d\s*-)\s*-\s*(?=\d)")
# No score is 1, so 1,020 is one score.
_THOUSANDS = re.compile(r"(?<!\d)1[, ](?=\d{3}(?!\d))")
_DASH_AFTER_WORD = re.compile(r"([^\W\d_]+)(\s+-\s+|-)(?=[-\d])")
_MINUS_BEHIND = re.compile(r"\d\s*-\s*([,;/]|$)")
# Some write a dash for a pass, and more write one between calls.
_DASH_FOR_PASS = re.compile(r"-[\s,]+-|-[\s,]*$")
_MOST_DIGITS = 5


def read_bids(text: str) -> Iterator[Bid]:
    """Each call in turn. Any punctuation may part them, or none."""
    text = text.translate(_DASHES).replace("->", " ").replace(">", " ").replace("→", " ")
    if fold_text(text).strip(" -.") in ("", *spellings("typed_ask.no_bids")):
        return
    if _DASH_FOR_PASS.search(text):
        raise InvalidNotation(m.error.not_a_bid(typed=quoted("-")))
    number = ""  # Of a bid whose suit is still to come.
    for word in in_notation(text):
        parts = list(word.parts)
        if len(parts) == 2 and parts[1].isdigit() and parts[0] in ("S", "C", "D", "H", "NT") and not number:
            parts.reverse()
        for part in parts:
            if part.isdigit() and not number:
                number = part
                continue
            try:
                yield Bid.parse(number + part)
            except InvalidNotation:
                is_apart = number and not word.parts[0].isdigit()
                typed = number if part.isdigit() else f"{number} {word.typed}" if is_apart else word.typed
                raise InvalidNotation(m.error.not_a_bid(typed=quoted(typed))) from None
            number = ""
    if number:
        raise InvalidNotation(m.error.not_a_bid(typed=quoted(number)))


def read_scores(text: str, sides: int) -> tuple[int, ...]:
    """In the order typed, unless words such as `us` and `them` say whose each is."""
    tidy = _THOUSANDS.sub("1", fold_text(unicodedata.normalize("NFKC", text)).translate(_DASHES))
    tidy = _SPACED_MINUS.sub(r"\1 -", _DASH_AFTER_WORD.sub(_without_separator, tidy))
    unreadable = InvalidNotation(m.ask.not_scores(typed=quoted(text)))
    if _MINUS_BEHIND.search(tidy):
        raise unreadable
    scores, owners, sign = [], [], 1
    for piece in _SCORE_PIECE.findall(tidy):
        if not piece.isalpha():
            if "." in piece or len(piece.strip("-()")) > _MOST_DIGITS:
                raise unreadable
            scores.append(sign * int(piece.replace("(", "-").rstrip(")")))
            sign = 1
        elif piece in spellings("typed_ask.zero"):
            scores.append(0)
        elif piece in spellings("typed_ask.minus"):
            sign = -1
        elif piece in spellings("typed_ask.all") and len(scores) == 1:
            scores *= sides
        elif piece in (ours := spellings("typed_ask.us")) or piece in spellings("typed_ask.them"):
            owners.append(piece in ours)
        elif piece not in (*spellings("typed_ask.filler"), *spellings("typed_ask.points")):
            raise unreadable
    if sign < 0 or (owners and (len(owners) != len(scores) or sum(owners) != 1)):
        raise unreadable
    if owners:
        scores.insert(0, scores.pop(owners.index(True)))
    return tuple(scores)


def _without_separator(found: re.Match[str]) -> str:
    """The dash is no minus sign in `us - 120` or `120 pts-340 pts`."""
    word, dash = found.groups()
    is_label = dash != "-" and word in (*spellings("typed_ask.us"), *spellings("typed_ask.them"))
    return f"{word} " if is_label or word in spellings("typed_ask.points") else found[0]
