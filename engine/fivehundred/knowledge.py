"""What one seat knows. It is all that a bot is ever given."""

from __future__ import annotations

from dataclasses import dataclass

from .auction import Auction
from .bids import Bid
from .cards import Card, Suit
from .hand import Hand, Phase
from .moves import Contract
from .rules import Rules
from .seats import ByTeam
from .tricks import Tricks


@dataclass(frozen=True, slots=True, kw_only=True)
class Knowledge:
    """One seat's view of a hand. `kitty` and `discards` are empty for all but the contractor."""

    seat: int
    phase: Phase
    to_act: int | None
    held: tuple[Card, ...]
    auction: Auction
    tricks: Tricks
    kitty: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    open_hand: tuple[Card, ...] | None = None
    scores: ByTeam = (0, 0)
    hands_played: int = 0

    @classmethod
    def of(cls, hand: Hand, seat: int, scores: ByTeam, hands_played: int) -> Knowledge:
        is_contractor = hand.contract is not None and hand.contract.seat == seat
        return cls(
            seat=seat,
            phase=hand.phase,
            to_act=hand.to_act,
            held=hand.held[seat],
            auction=hand.auction,
            tricks=hand.tricks,
            kitty=hand.tricks.ranking.sorted(hand.deal.kitty) if is_contractor else (),
            discards=hand.discards if is_contractor else (),
            open_hand=hand.open_hand,
            scores=scores,
            hands_played=hands_played,
        )

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    @property
    def contract(self) -> Contract | None:
        return self.tricks.contract

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        return self.auction.legal_bids() if self._is_to(Phase.AUCTION) else ()

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return self.tricks.legal_cards(self.seat, self.held) if self._is_to(Phase.PLAY) else ()

    @property
    def joker_suits(self) -> tuple[Suit, ...]:
        """The suits that this seat could give the joker now, with a discard or a lead."""
        if self._is_to(Phase.EXCHANGE):
            return self.tricks.nominations(self.held)
        return self.tricks.joker_suits(self.seat, self.held) if self._is_to(Phase.PLAY) else ()

    def _is_to(self, phase: Phase) -> bool:
        return self.phase is phase and self.to_act == self.seat
