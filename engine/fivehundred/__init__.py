"""The rules of Five Hundred. What this module exports is public; its submodules are internal."""

from .auction import Auction
from .bids import Bid
from .cards import Card, Suit, cards
from .contracts import Terms
from .deal import Deal
from .errors import (
    FiveHundredError,
    IllegalMove,
    InvalidDeal,
    InvalidNotation,
    InvalidQuestion,
    InvalidRecord,
    InvalidRules,
)
from .game import Game
from .hand import Hand, Phase
from .knowledge import Knowledge
from .moves import CalledCard, Contract, Discard, Move, Pile, PileView, Play
from .ranking import Ranking
from .records.record import replay, to_record
from .records.verification import verify
from .rules import Rules
from .tricks import Tricks
from .variants import Variant

__all__ = [
    "Auction",
    "Bid",
    "CalledCard",
    "Card",
    "Contract",
    "Deal",
    "Discard",
    "FiveHundredError",
    "Game",
    "Hand",
    "IllegalMove",
    "InvalidDeal",
    "InvalidNotation",
    "InvalidQuestion",
    "InvalidRecord",
    "InvalidRules",
    "Knowledge",
    "Move",
    "Phase",
    "Pile",
    "PileView",
    "Play",
    "Ranking",
    "Rules",
    "Suit",
    "Terms",
    "Tricks",
    "Variant",
    "cards",
    "replay",
    "to_record",
    "verify",
]  # fmt: skip
