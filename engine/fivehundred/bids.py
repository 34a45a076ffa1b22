"""What can be said in an auction. What each bid means, and their order, belong to the rules."""

from __future__ import annotations

from enum import StrEnum

from fivehundred_words import m

from .cards import Suit
from .errors import InvalidNotation
from .notation import quoted, short_form

_STRAINS = ("S", "C", "D", "H", "NT")
_MISERE_POINTS = {"MIS": 250, "OMIS": 500, "DMIS": 500}


class Bid(StrEnum):
    """A bid, a pass, or a request for a redeal.

    8♠ is worth less than misère and still outranks it, so compare bids by their place in `Rules.ladder`.
    `points` is only the classic value: `Rules.terms` has what a bid means at a table.
    """

    PASS = "PASS"
    SIX_SPADES = "6S"
    SIX_CLUBS = "6C"
    SIX_DIAMONDS = "6D"
    SIX_HEARTS = "6H"
    SIX_NO_TRUMPS = "6NT"
    SEVEN_SPADES = "7S"
    SEVEN_CLUBS = "7C"
    SEVEN_DIAMONDS = "7D"
    SEVEN_HEARTS = "7H"
    SEVEN_NO_TRUMPS = "7NT"
    EIGHT_SPADES = "8S"
    EIGHT_CLUBS = "8C"
    EIGHT_DIAMONDS = "8D"
    EIGHT_HEARTS = "8H"
    EIGHT_NO_TRUMPS = "8NT"
    NINE_SPADES = "9S"
    NINE_CLUBS = "9C"
    NINE_DIAMONDS = "9D"
    NINE_HEARTS = "9H"
    NINE_NO_TRUMPS = "9NT"
    TEN_SPADES = "10S"
    TEN_CLUBS = "10C"
    TEN_DIAMONDS = "10D"
    TEN_HEARTS = "10H"
    TEN_NO_TRUMPS = "10NT"
    MISERE = "MIS"
    OPEN_MISERE = "OMIS"
    DOUBLE_MISERE = "DMIS"
    REDEAL = "REDEAL"

    def __init__(self, code: str) -> None:
        strain = code.lstrip("0123456789")
        self.tricks: int = int(code.removesuffix(strain) or 0)
        self.trumps: Suit | None = Suit(strain) if len(strain) == 1 else None
        self.is_misere: bool = code in _MISERE_POINTS
        self.is_contract: bool = code not in ("PASS", "REDEAL")
        self.points: int = _MISERE_POINTS.get(code, 0)
        if self.tricks:
            self.points = 40 + 100 * (self.tricks - 6) + 20 * _STRAINS.index(strain)

    @classmethod
    def parse(cls, text: str) -> Bid:
        """Read `7H`, `7 hearts`, `7 no trumps`, `Open Misère` or `pass`."""
        if bid := _BIDS.get(text) or _BIDS.get(short_form(text)):
            return bid
        raise InvalidNotation(m.error.not_a_bid(typed=quoted(text)))

    @property
    def label(self) -> str:
        """The bid in English: `7♥`, `6NT`, `misère`."""
        return f"{self.tricks}{self.trumps.symbol}" if self.trumps else str(m.form.short(value=self))

    def __repr__(self) -> str:
        return f"Bid({self.value!r})"


_BIDS = {bid.value: bid for bid in Bid}
