"""What one seat knows. It is all that a bot is ever given."""

from __future__ import annotations

from dataclasses import dataclass

from .auction import Auction
from .bids import Bid
from .cards import Card, Suit
from .hand import Hand, Phase
from .moves import Contract, PileView
from .rules import Rules
from .tricks import Tricks
from .variants import BySide


@dataclass(frozen=True, slots=True, kw_only=True)
class Knowledge:
    """One seat's view of a hand.

    `kitty` is what this seat took up, and `discards` what it put out of play. In a double misère the
    contractor's are `passed` instead, and are the partner's `kitty`.
    """

    seat: int
    phase: Phase
    to_act: int | None
    held: tuple[Card, ...]
    auction: Auction
    tricks: Tricks
    kitty: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    open_hand: tuple[Card, ...] | None = None
    scores: BySide = (0, 0)
    hands_played: int = 0
    piles: tuple[tuple[PileView, ...], ...] = ()
    passed: tuple[Card, ...] = ()

    @classmethod
    def of(cls, hand: Hand, seat: int, scores: BySide, hands_played: int) -> Knowledge:
        put_away, passes = hand.put_away_by(seat), seat in hand.exchangers[:-1]
        return cls(
            seat=seat,
            phase=hand.phase,
            to_act=hand.to_act,
            held=hand.held[seat],
            auction=hand.auction,
            tricks=hand.tricks,
            kitty=hand.tricks.ranking.sorted(hand.taken_by(seat)),
            discards=() if passes else put_away,
            passed=put_away if passes else (),
            open_hand=hand.open_hand,
            scores=scores,
            hands_played=hands_played,
            piles=hand.piles,
        )

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    @property
    def contract(self) -> Contract | None:
        return self.tricks.contract

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        tops = [pile.card for pile in self.piles[self.seat] if pile.card] if self.piles else ()
        return self.auction.legal_bids((*self.held, *tops)) if self._is_to(Phase.AUCTION) else ()

    @property
    def must_discard(self) -> tuple[Card, ...]:
        return self.tricks.must_go(self.held) if self._is_to(Phase.EXCHANGE) else ()

    @property
    def is_called_partner(self) -> bool:
        """Whether this seat holds, or has played, the card that the contractor called."""
        called = self.tricks.called
        return called is not None and (called.card in self.held or called.partner == self.seat)

    @property
    def legal_calls(self) -> tuple[Card, ...]:
        """The cards that could be called with the discard. Calling none is going alone."""
        return self.tricks.calls(self.held) if self._is_to(Phase.EXCHANGE) else ()

    @property
    def playable(self) -> tuple[Card, ...]:
        """The cards that this seat chooses among on its turn: its hand, or the tops of its piles."""
        if self.piles and self.tricks.source == "piles":
            return self.tricks.ranking.sorted(pile.card for pile in self.piles[self.seat] if pile.card)
        return self.held

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return self.tricks.legal_cards(self.seat, self.playable) if self._is_to(Phase.PLAY) else ()

    @property
    def joker_suits(self) -> tuple[Suit, ...]:
        """The suits that this seat could give the joker now, with a discard or a lead."""
        if self._is_to(Phase.EXCHANGE):
            return self.tricks.nominations(self.held, self.seat)
        return self.tricks.joker_suits(self.seat, self.playable) if self._is_to(Phase.PLAY) else ()

    @property
    def has_one_move(self) -> bool:
        if len(self.legal_cards) == 1 and self.legal_cards[0].is_joker:
            return len(self.joker_suits) <= 1
        return len(self.legal_cards or self.legal_bids) == 1

    def _is_to(self, phase: Phase) -> bool:
        return self.phase is phase and self.to_act == self.seat
