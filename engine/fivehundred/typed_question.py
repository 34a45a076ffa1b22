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
_THOUSANDS = re.compile(r"(?<!\d)1[, ](?=\d{3}\D+\d)|(?<=\d\D)\s*1[, ](?=\d{3}\D*$)")
_MOST_DIGITS = 5


def read_bids(text: str) -> Iterator[Bid]:
    """Each call in turn. Any punctuation may part them, or none."""
    if fold_text(text).strip() in spellings("typed_ask.no_bids"):
        return
    number = ""  # Of a bid whose suit is still to come.
    for word in in_notation(text.translate(_DASHES).replace(">", " ").replace("→", " ")):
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
    tidy = _SPACED_MINUS.sub(r"\1 -", fold_text(unicodedata.normalize("NFKC", text)).translate(_DASHES))
    if len(re.findall(r"\d+", tidy)) > sides:
        tidy = _THOUSANDS.sub(" 1", tidy)
    unreadable = InvalidNotation(m.ask.not_scores(typed=quoted(text)))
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
        elif piece not in spellings("typed_ask.filler"):
            raise unreadable
    if sign < 0 or (owners and (len(owners) != len(scores) or sum(owners) != 1)):
        raise unreadable
    if owners:
        scores.insert(0, scores.pop(owners.index(True)))
    return tuple(scores)
