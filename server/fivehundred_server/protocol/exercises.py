"""An exercise on the wire: a position, a move that is tried in it, and the verdict."""

from typing import Literal, Self

from msgspec import Struct

from fivehundred import Bid, Card, Discard, Move, Play, Suit
from fivehundred_words import m

from . import updates as u
from .refusals import BadRequest
from .wording import Said

MoveEvent = (
    u.BidMade | u.AuctionWon | u.Discarded | u.CardPlayed | u.PartnerShown | u.TrickWon | u.Turned
    | u.HandScored
)  # fmt: skip


class Position(Struct, frozen=True):
    """What one seat sees. `tricks` are the hand's finished ones, and `events` tell of the last move."""

    view: u.View
    you: u.You
    tricks: list[u.PastTrick]
    events: list[MoveEvent]


class Attempt(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move, spelt as the socket's `bid`, `discard` and `play` spell it."""

    command: Literal["bid", "discard", "play"]
    bid: Bid | None = None
    cards: tuple[Card, ...] | None = None
    joker_suit: Suit | None = None
    call: Card | None = None
    card: Card | None = None
    suit: Suit | None = None

    @classmethod
    def of(cls, move: Move) -> Self:
        if isinstance(move, Discard):
            return cls("discard", cards=move.cards, joker_suit=move.joker_suit, call=move.call)
        return cls("play", card=move.card, suit=move.suit) if isinstance(move, Play) else cls("bid", move)

    @property
    def move(self) -> Move:
        """A discard's cards are sorted, since in any order they are the same move."""
        if self.command == "bid" and self.bid:
            return self.bid
        if self.command == "discard" and self.cards is not None:
            return Discard(tuple(sorted(self.cards)), self.joker_suit, self.call)
        if self.command == "play" and self.card:
            return Play(self.card, self.suit)
        needed = {"bid": "bid", "discard": "cards", "play": "card"}[self.command]
        raise BadRequest(m.exercise.missing_field(command=self.command, field=needed))


class Try(Struct, frozen=True, forbid_unknown_fields=True):
    """A null `move` asks for the answer."""

    move: Attempt | None


class Verdict(Struct, frozen=True, omit_defaults=True):
    """`right` and `shown` end the exercise. `then` is the position after each move that follows."""

    result: Literal["right", "wrong", "illegal", "shown"]
    reason: Said
    answer: Attempt | None = None
    then: tuple[Position, ...] = ()
