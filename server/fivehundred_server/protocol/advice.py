"""A question about a hand on the wire. Its answer is the engine's `HandAdvice`."""

from typing import Annotated

from msgspec import Meta, Struct

from fivehundred import Bid, Card

from .commands import ChosenRules
from .terms import RulesJson
from .wording import Said

_Text = Annotated[str, Meta(max_length=500)]
_Typed = _Text | Annotated[list[Annotated[str, Meta(max_length=40)]], Meta(max_length=200)]
_Score = float | Annotated[str, Meta(max_length=40)]


class HandQuestion(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Cards, bids and scores are lists, or text as a person types it."""

    hand: _Typed
    bids: _Typed | None = None
    scores: _Text | Annotated[list[_Score], Meta(max_length=6)] | None = None
    rules: ChosenRules | None = None
    kitty: _Typed | None = None
    contract: _Text | None = None
    piles: _Typed | None = None
    their_piles: _Typed | None = None
    played: Annotated[int, Meta(ge=0, le=1000)] | None = None

    @property
    def typed_scores(self) -> str:
        if not isinstance(self.scores, list):
            return self.scores or ""
        return "; ".join(
            each if isinstance(each, str) else f"{each:.1f}".removesuffix(".0") for each in self.scores
        )


class SpokenBid(Struct, frozen=True):
    who: Said
    bid: Bid


class CardsRead(Struct, frozen=True):
    """`wanted` is how many there should be."""

    cards: tuple[Card, ...]
    wanted: int


class QuestionDraft(Struct, frozen=True, kw_only=True):
    """As much of an unfinished question as can be read, and what a form needs to go on with it.

    `bids` stop before the first that is impossible, and `legal` are those that could follow them.
    """

    rules: RulesJson
    rules_text: str
    house_rules: tuple[Said, ...]
    pack: tuple[Card, ...]
    hand: CardsRead
    kitty: CardsRead
    piles: CardsRead
    their_piles: CardsRead
    bids: tuple[SpokenBid, ...]
    legal: tuple[Bid, ...]
    contracts: tuple[Bid, ...]
    sides: tuple[Said, ...]
    scores: tuple[int, ...]
