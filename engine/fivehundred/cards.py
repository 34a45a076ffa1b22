"""Suits and cards. Each is a string in the short notation, so `Card("AS") == "AS"`."""

from __future__ import annotations

import re
from enum import StrEnum

from fivehundred_words import m
from fivehundred_words.typed import in_notation

from .errors import InvalidNotation
from .notation import quoted, short_form

# Lowest first. The six-handed pack's 11, 12 and 13 come between the ten and the jack.
RANKS: dict[str, float] = {
    **{str(number): number for number in range(2, 10)},
    **{"T": 10, "11": 10.25, "12": 10.5, "13": 10.75, "J": 11, "Q": 12, "K": 13, "A": 14},
}
_JOKER_RANKS = {"JK": 15, "JL": 14.5}

_SUITS = "SCDH"
# After a suit, as in ♠JK, they can only be ranks.
_JACK_AND_KING = re.compile(f"^(?![{_SUITS}]|JK$)[0-9TJQKA{_SUITS}]+$")
_HYPHEN_BY_JOKER = re.compile(r"(?<=\bJK)-|-(?=JK\b)", re.IGNORECASE)
_PIECE = re.compile("1[123]|.")


class Suit(StrEnum):
    """A suit. They are listed in the order in which they rank in the auction."""

    SPADES = "S"
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"

    @classmethod
    def parse(cls, text: str) -> Suit:
        try:
            return cls(text if text in tuple(_SUITS) else short_form(text))
        except ValueError:
            raise InvalidNotation(m.error.not_a_suit(typed=quoted(text))) from None

    @property
    def symbol(self) -> str:
        return "♠♣♦♥"["SCDH".index(self)]

    @property
    def label(self) -> str:
        return str(m.form.many(value=self))

    @property
    def same_colour(self) -> Suit:
        """The other suit of this colour, whose jack is the left bower."""
        return Suit("CSHD"["SCDH".index(self)])

    def __repr__(self) -> str:
        return f"Suit({self.value!r})"


class Card(StrEnum):
    """A card as printed. What it counts as in a hand is for `Ranking` to say."""

    FOUR_OF_SPADES = "4S"
    FIVE_OF_SPADES = "5S"
    SIX_OF_SPADES = "6S"
    SEVEN_OF_SPADES = "7S"
    EIGHT_OF_SPADES = "8S"
    NINE_OF_SPADES = "9S"
    TEN_OF_SPADES = "TS"
    JACK_OF_SPADES = "JS"
    QUEEN_OF_SPADES = "QS"
    KING_OF_SPADES = "KS"
    ACE_OF_SPADES = "AS"
    FOUR_OF_CLUBS = "4C"
    FIVE_OF_CLUBS = "5C"
    SIX_OF_CLUBS = "6C"
    SEVEN_OF_CLUBS = "7C"
    EIGHT_OF_CLUBS = "8C"
    NINE_OF_CLUBS = "9C"
    TEN_OF_CLUBS = "TC"
    JACK_OF_CLUBS = "JC"
    QUEEN_OF_CLUBS = "QC"
    KING_OF_CLUBS = "KC"
    ACE_OF_CLUBS = "AC"
    FOUR_OF_DIAMONDS = "4D"
    FIVE_OF_DIAMONDS = "5D"
    SIX_OF_DIAMONDS = "6D"
    SEVEN_OF_DIAMONDS = "7D"
    EIGHT_OF_DIAMONDS = "8D"
    NINE_OF_DIAMONDS = "9D"
    TEN_OF_DIAMONDS = "TD"
    JACK_OF_DIAMONDS = "JD"
    QUEEN_OF_DIAMONDS = "QD"
    KING_OF_DIAMONDS = "KD"
    ACE_OF_DIAMONDS = "AD"
    FOUR_OF_HEARTS = "4H"
    FIVE_OF_HEARTS = "5H"
    SIX_OF_HEARTS = "6H"
    SEVEN_OF_HEARTS = "7H"
    EIGHT_OF_HEARTS = "8H"
    NINE_OF_HEARTS = "9H"
    TEN_OF_HEARTS = "TH"
    JACK_OF_HEARTS = "JH"
    QUEEN_OF_HEARTS = "QH"
    KING_OF_HEARTS = "KH"
    ACE_OF_HEARTS = "AH"
    JOKER = "JK"
    # Only some packs have these. A pack is listed by its `Variant`, never by this class.
    LOW_JOKER = "JL"
    TWO_OF_SPADES = "2S"
    THREE_OF_SPADES = "3S"
    ELEVEN_OF_SPADES = "11S"
    TWELVE_OF_SPADES = "12S"
    TWO_OF_CLUBS = "2C"
    THREE_OF_CLUBS = "3C"
    ELEVEN_OF_CLUBS = "11C"
    TWELVE_OF_CLUBS = "12C"
    TWO_OF_DIAMONDS = "2D"
    THREE_OF_DIAMONDS = "3D"
    ELEVEN_OF_DIAMONDS = "11D"
    TWELVE_OF_DIAMONDS = "12D"
    THIRTEEN_OF_DIAMONDS = "13D"
    TWO_OF_HEARTS = "2H"
    THREE_OF_HEARTS = "3H"
    ELEVEN_OF_HEARTS = "11H"
    TWELVE_OF_HEARTS = "12H"
    THIRTEEN_OF_HEARTS = "13H"

    def __init__(self, code: str) -> None:
        self.is_joker = code in _JOKER_RANKS
        self.suit: Suit | None = None if self.is_joker else Suit(code[-1])
        self.rank: float = _JOKER_RANKS.get(code) or RANKS[code[:-1]]

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read `JD`, `j♦`, `♦J`, `10h`, `jack of diamonds`, `joker` or `low joker`."""
        if text in _CARDS:
            return _CARDS[text]
        code = short_form(text).replace("10", "T")
        try:
            return cls(code[1:] + code[0] if code.startswith(tuple(_SUITS)) else code)
        except ValueError:
            raise InvalidNotation(m.error.not_a_card(typed=quoted(text))) from None

    @property
    def label(self) -> str:
        """The card in English: `10♦`, `joker`."""
        if self.suit is None:
            return str(m.form.bare(value=self))
        return self[:-1].replace("T", "10") + self.suit.symbol

    def __repr__(self) -> str:
        return f"Card({self.value!r})"


_CARDS = {card.value: card for card in Card}


def cards(text: str) -> tuple[Card, ...]:
    """Read several cards: `JK JD 10h`, `♠AKJ ♥10 9`, `spades: A K J`, `ace and king of clubs`."""
    if all(code in _CARDS for code in text.split()):
        return tuple(map(_CARDS.__getitem__, text.split()))
    found: list[Card] = []
    heading = ""  # The suit of the ranks that follow.
    unsuited: list[str] = []  # Ranks whose suit is still to come.
    bare_suit = False
    for word in in_notation(_HYPHEN_BY_JOKER.sub(" ", text)):
        code = "".join(word.parts).replace("10", "T")
        if code in ("", "–", "—"):
            bare_suit = False  # A dash marks a void.
            continue
        if "JK" in code and (bare_suit if word.typed.upper() == "JK" else _JACK_AND_KING.search(code)):
            raise InvalidNotation(m.error.joker_or_jack_and_king(typed=quoted(text)))
        if code in _JOKER_RANKS:
            found.append(Card(code))
            continue
        pieces = _PIECE.findall(code)
        if not all(piece in RANKS or piece in _SUITS for piece in pieces):
            raise InvalidNotation(m.error.not_a_card(typed=quoted(word.typed)))
        if pieces[0] in RANKS and code[-1] in _SUITS:
            heading = ""
        for piece in pieces:
            if piece in RANKS:
                unsuited.append(piece)
            elif not unsuited:
                heading = piece
            bare_suit = not unsuited
            if suit := piece if piece in _SUITS else heading:
                found += (Card.parse(rank + suit) for rank in unsuited)
                unsuited = []
    if unsuited:
        raise InvalidNotation(m.error.no_suit_given(rank=unsuited[0]))
    if bare_suit:
        raise InvalidNotation(m.error.no_rank_given(suit=heading))
    return tuple(found)
