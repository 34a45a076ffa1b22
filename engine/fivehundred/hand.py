"""One deal, from the first bid to the last trick."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from .auction import Auction
from .bids import Bid
from .cards import Card
from .deal import HAND_SIZE, Deal
from .errors import IllegalMove
from .moves import Call, Contract, Discard, Move, Play, Played
from .ranking import Ranking
from .rules import Rules
from .seats import SEATS, ByTeam, by_team, left_of, other_team, team_of
from .tricks import Tricks

EndedBy = Literal["play", "passes", "claim", "concession", "abandonment"]


class Phase(StrEnum):
    WAITING = "waiting"
    AUCTION = "auction"
    EXCHANGE = "exchange"
    PLAY = "play"
    SCORED = "scored"
    OVER = "over"


_AWAITED = {
    Phase.AUCTION: "The auction is still on: bid or pass.",
    Phase.EXCHANGE: "The auction is over, and the contractor must discard before play.",
    Phase.PLAY: "The hand is being played: play a card.",
    Phase.SCORED: "This hand is over.",
}


@dataclass(frozen=True, slots=True)
class Hand:
    """The state of a hand, hidden cards included. `Game.knowledge` gives what one seat can see of it."""

    deal: Deal
    auction: Auction
    tricks: Tricks
    held: tuple[tuple[Card, ...], ...]
    phase: Phase
    to_act: int | None
    discards: tuple[Card, ...] = ()
    discarded_by: str | None = None
    ended_by: EndedBy | None = None
    claimer: int | None = None

    @classmethod
    def dealt(cls, deal: Deal, rules: Rules) -> Hand:
        deal.check(rules)
        held = tuple(Ranking.of().sorted(cards) for cards in deal.hands)
        return cls(
            deal, Auction(rules, deal.dealer), Tricks(rules), held, Phase.AUCTION, left_of(deal.dealer)
        )

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    @property
    def contract(self) -> Contract | None:
        """The winning bid. None until the auction is won, and in a hand that nobody bid for."""
        return self.tricks.contract

    @property
    def open_hand(self) -> tuple[Card, ...] | None:
        """The contractor's cards, once an open misère shows them."""
        contract = self.contract
        shown = contract and contract.bid is Bid.OPEN_MISERE and self.tricks.completed
        return self.held[contract.seat] if contract and shown else None

    @property
    def tricks_won(self) -> ByTeam:
        """The tricks that each team has taken, claimed ones included."""
        won = self.tricks.won
        if self.claimer is None:
            return won
        team = team_of(self.claimer)
        losers = team if self.tricks.sitting_out is not None else other_team(team)
        return by_team(losers, won[losers], HAND_SIZE - won[losers])

    @property
    def moves(self) -> tuple[tuple[int, Move, str | None], ...]:
        """Each move so far, with its seat and who else made it."""
        moves: list[tuple[int, Move, str | None]] = list(self.auction.calls)
        if self.contract and self.discards:
            moves.append(
                (self.contract.seat, Discard(self.discards, self.tricks.joker_suit), self.discarded_by)
            )
        moves += [(played.seat, Play(played.card, played.suit), played.by) for played in self.tricks.plays]
        return tuple(moves)

    def apply(self, move: Move, by: str | None = None) -> Hand:
        seat = self.to_act
        if seat is not None:
            if isinstance(move, Play) and self.phase is Phase.PLAY:
                return self._play(seat, move, by)
            if isinstance(move, Bid) and self.phase is Phase.AUCTION:
                return self._bid(Call(seat, move, by))
            if isinstance(move, Discard) and self.phase is Phase.EXCHANGE:
                return self._discard(seat, move, by)
        raise IllegalMove(_AWAITED[self.phase])

    def claim(self, seat: int) -> Hand:
        if self.phase is not Phase.PLAY:
            raise IllegalMove("Tricks can be claimed only while the hand is being played.")
        if seat not in SEATS:
            raise IllegalMove(f"Only a seat from 0 to {SEATS[-1]} can claim.")
        if self.contract and self.contract.bid.is_misere and seat != self.contract.seat:
            raise IllegalMove("In a misère only the contractor can claim, to lose every trick that is left.")
        return replace(self.ended("claim"), claimer=seat)

    def take_back(self, seat: int) -> Hand:
        moves = self.moves
        theirs = [index for index, (mover, _, _) in enumerate(moves) if mover == seat]
        if not theirs:
            raise IllegalMove("You have made no move in this hand to take back.")
        if self.contract and theirs[-1] < len(self.auction.calls):
            raise IllegalMove("A bid cannot be taken back once the kitty has been seen.")
        hand = Hand.dealt(self.deal, self.rules)
        for _, move, by in moves[: theirs[-1]]:
            hand = hand.apply(move, by)
        return hand

    def ended(self, by: EndedBy) -> Hand:
        return replace(self, phase=Phase.SCORED, to_act=None, ended_by=by)

    def _bid(self, call: Call) -> Hand:
        auction = self.auction.after(call)
        hand = replace(self, auction=auction, to_act=auction.to_act)
        if hand.to_act is not None:
            return hand
        if contract := auction.contract:
            held = self._holding(contract.seat, self.held[contract.seat] + self.deal.kitty)
            return hand._start(Phase.EXCHANGE, contract.seat, Tricks(self.rules, contract), held)
        if self.rules.all_pass == "no_trumps":
            return replace(hand, phase=Phase.PLAY, to_act=left_of(self.deal.dealer))
        return hand.ended("passes")

    def _discard(self, seat: int, move: Discard, by: str | None) -> Hand:
        count = self.rules.kitty
        if len(move.cards) != count or len(set(move.cards)) != count:
            raise IllegalMove(f"Discard exactly {count} different cards, as many as the kitty gave you.")
        for card in move.cards:
            if card not in self.held[seat]:
                raise IllegalMove(f"You do not hold the {card.label}.")
        if move.joker_suit is not None:
            if not self.rules.joker_nomination:
                raise IllegalMove("Under these rules the joker is not given a suit before play.")
            if not self.tricks.nominations(self.held[seat]) or Card.JOKER in move.cards:
                raise IllegalMove("The joker is given a suit only without trumps, and only if you keep it.")
        held = self._holding(seat, tuple(card for card in self.held[seat] if card not in move.cards))
        hand = replace(self, discards=tuple(move.cards), discarded_by=by)
        return hand._start(Phase.PLAY, seat, Tricks(self.rules, self.contract, move.joker_suit), held)

    def _play(self, seat: int, move: Play, by: str | None) -> Hand:
        cards = self.held[seat]
        self.tricks.check(seat, cards, move)
        tricks = self.tricks.after(Played(seat, move.card, move.suit, by))
        place = cards.index(move.card)
        held = self._holding(seat, cards[:place] + cards[place + 1 :])
        to_act = tricks.player_after(seat) if tricks.current else tricks.completed[-1].winner
        hand = Hand(
            self.deal, self.auction, tricks, held, Phase.PLAY, to_act, self.discards, self.discarded_by
        )
        lost_misere = tricks.sitting_out is not None and tricks.won[team_of(tricks.sitting_out)] > 0
        return hand.ended("play") if lost_misere or len(tricks.completed) == HAND_SIZE else hand

    def _holding(self, seat: int, cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
        return (*self.held[:seat], cards, *self.held[seat + 1 :])

    def _start(self, phase: Phase, seat: int, tricks: Tricks, held: tuple[tuple[Card, ...], ...]) -> Hand:
        resorted = tuple(tricks.ranking.sorted(cards) for cards in held)
        return replace(self, phase=phase, to_act=seat, tricks=tricks, held=resorted)
