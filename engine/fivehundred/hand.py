"""One deal, from the first bid to the last trick."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from fivehundred_words import Message, m

from .auction import Auction
from .bids import Bid
from .cards import Card
from .deal import HAND_SIZE, Deal
from .errors import IllegalMove
from .moves import Call, CalledCard, Contract, Discard, Move, PileView, Play, Played, Source
from .ranking import Ranking
from .rules import Rules
from .scoring import Tally
from .tricks import Tricks, fast_replace
from .variants import BySide

EndedBy = Literal["play", "passes", "claim", "concession", "abandonment"]


class Phase(StrEnum):
    WAITING = "waiting"
    AUCTION = "auction"
    EXCHANGE = "exchange"
    PLAY = "play"
    SCORED = "scored"
    OVER = "over"


@dataclass(frozen=True)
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
    # In a double misère the contractor's discards go to the partner, who puts these away.
    partner_discards: tuple[Card, ...] = ()
    partner_discarded_by: str | None = None

    @classmethod
    def dealt(cls, deal: Deal, rules: Rules) -> Hand:
        deal.check(rules)
        held = tuple(Ranking.of().sorted(cards) for cards in deal.hands)
        return cls(
            deal,
            Auction(rules, deal.dealer),
            Tricks(rules),
            held,
            Phase.AUCTION,
            rules.variant.left_of(deal.dealer),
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
        contract, terms = self.contract, self.tricks.terms
        if contract is None or terms is None or terms.shown == "never":
            return None
        is_led = self.tricks.completed if terms.shown == "after_first_trick" else self._has_exchanged
        return self.held[contract.seat] if is_led else None

    @property
    def exchangers(self) -> tuple[int, ...]:
        """The seats that discard in this hand, in turn."""
        if not (self.contract and self.tricks.terms):
            return ()
        seat = self.contract.seat
        return (seat, *self.rules.variant.partners_of(seat))[: self.tricks.terms.exchanges]

    @property
    def exchanged(self) -> tuple[tuple[Card, ...], ...]:
        """The kitty, and each discard so far. Each is taken up by the next to discard, if there is one."""
        return tuple(filter(None, (self.deal.kitty, self.discards, self.partner_discards)))

    @property
    def aside(self) -> tuple[Card, ...]:
        """The cards that are out of play: the kitty, or what was put away in its place."""
        return self.exchanged[-1] if self._has_exchanged else ()

    @property
    def _has_exchanged(self) -> bool:
        return len(self.exchanged) > len(self.exchangers)

    def taken_by(self, seat: int) -> tuple[Card, ...]:
        """The kitty, or for a partner the contractor's discards, once this seat has taken them up."""
        return dict(zip(self.exchangers, self.exchanged, strict=False)).get(seat, ())

    def put_away_by(self, seat: int) -> tuple[Card, ...]:
        return dict(zip(self.exchangers, self.exchanged[1:], strict=False)).get(seat, ())

    def seen_by(self, seat: int) -> tuple[Card, ...]:
        """A seat's hand, and the tops of its piles."""
        tops = (pile.card for pile in self.piles[seat] if pile.card) if self.deal.piles else ()
        return (*self.held[seat], *tops)

    @property
    def tally(self) -> Tally:
        return Tally(self.contract, self.tricks_won, self.tricks.partner)

    @property
    def piles(self) -> tuple[tuple[PileView, ...], ...]:
        """Each seat's piles as all see them. A covered card is turned up once its top's trick is complete."""
        if not self.deal.piles:
            return ()
        played = {each.card for each in self.tricks.plays}
        on_table = {each.card for each in self.tricks.current}

        def seen(under: Card, top: Card) -> PileView:
            if top not in played or top in on_table:
                return PileView(None if top in on_table else top, True)
            return PileView(None if under in played else under, False)

        return tuple(tuple(seen(*pile) for pile in piles) for piles in self.deal.piles)

    def playable(self, seat: int) -> tuple[Card, ...]:
        """The cards that the seat to act chooses among: its hand, or the tops of its piles."""
        if self.deal.piles and self.tricks.source == "piles":
            return self.tricks.ranking.sorted(pile.card for pile in self.piles[seat] if pile.card)
        return self.held[seat]

    @cached_property
    def legal_cards(self) -> tuple[Card, ...]:
        """What the seat to act may play. It is empty unless the cards are being played."""
        if self.to_act is None or self.phase is not Phase.PLAY:
            return ()
        return self.tricks.legal_cards(self.to_act, self.playable(self.to_act))

    @property
    def tricks_won(self) -> BySide:
        """The tricks that each side has taken, claimed ones included."""
        won = self.tricks.won
        if self.claimer is None:
            return won
        # The tricks that a misère's contractor claims to lose are put down to the player on their left.
        taker = self.tricks.player_after(self.claimer) if self.tricks.is_misere else self.claimer
        side = self.rules.variant.side_of[taker]
        return (*won[:side], won[side] + HAND_SIZE - sum(won), *won[side + 1 :])

    @property
    def moves(self) -> tuple[tuple[int, Move, str | None], ...]:
        """Each move so far, with its seat and who else made it."""
        moves: list[tuple[int, Move, str | None]] = list(self.auction.calls)
        if self.contract and self.discards:
            call = self.tricks.called.card if self.tricks.called else None
            moves.append(
                (self.contract.seat, Discard(self.discards, self.tricks.joker_suit, call), self.discarded_by)
            )
        if self.partner_discards:
            moves.append((self.exchangers[1], Discard(self.partner_discards), self.partner_discarded_by))
        moves += [(played.seat, Play(played.card, played.suit), played.by) for played in self.tricks.plays]
        return tuple(moves)

    def apply(self, move: Move, by: str | None = None) -> Hand:
        seat = self.to_act
        if seat is not None:
            if isinstance(move, Play) and self.phase is Phase.PLAY:
                return self.play(seat, move, by)
            if isinstance(move, Bid) and self.phase is Phase.AUCTION:
                return self._bid(Call(seat, move, by))
            if isinstance(move, Discard) and self.phase is Phase.EXCHANGE:
                return self._discard(seat, move, by)
        raise IllegalMove(m.error.wrong_phase(phase=self.phase))

    def claim(self, seat: int) -> Hand:
        if objection := self.why_no_claim(seat):
            raise IllegalMove(objection)
        return replace(self.ended("claim"), claimer=seat)

    def why_no_claim(self, seat: int) -> Message | None:
        tricks = self.tricks
        if self.phase is not Phase.PLAY:
            return m.error.claim_outside_play()
        if not 0 <= seat < len(self.held):
            return m.error.no_such_seat(last=len(self.held) - 1)
        if tricks.is_misere and seat not in tricks.must_lose:
            return m.error.claim_against_misere()
        if tricks.called and tricks.called.partner is None:
            return m.error.claim_before_call()
        if self.deal.piles and any(pile.covered for piles in self.piles for pile in piles):
            return m.error.claim_while_covered()
        return None

    def take_back(self, seat: int) -> Hand:
        if objection := self.why_no_take_back(seat):
            raise IllegalMove(objection)
        moves, hand = self.moves, Hand.dealt(self.deal, self.rules)
        for _, move, by in moves[: max(index for index, made in enumerate(moves) if made[0] == seat)]:
            hand = hand.apply(move, by)
        return hand

    def why_no_take_back(self, seat: int) -> Message | None:
        tricks, undone = self.tricks, self._cards_since_last_move(seat)
        if undone is None:
            if all(call.seat != seat for call in self.auction.calls):
                return m.error.nothing_to_take_back()
            return m.error.take_back_after_auction() if tricks.contract else self._turned(tricks.plays)
        if self.exchangers[1:] and seat == self.exchangers[0] and all(each.seat != seat for each in undone):
            return m.error.take_back_after_passing()
        if tricks.called and any(played.card is tricks.called.card for played in undone):
            return m.error.take_back_past_call()
        return self._turned(undone)

    def _cards_since_last_move(self, seat: int) -> list[Played] | None:
        """The cards that a take-back would undo, latest first. None if the seat's last move was a bid."""
        undone = []
        for plays in (self.tricks.current, *(trick.plays for trick in self.tricks.completed[-1:])):
            for played in reversed(plays):
                undone.append(played)
                if played.seat == seat:
                    return undone
        return undone if self.put_away_by(seat) else None

    def _turned(self, undone: Sequence[Played]) -> Message | None:
        """An objection, if undoing these cards would cover one that has been turned up."""
        if not self.deal.piles:
            return None
        finished = {played.card for trick in self.tricks.completed[-1:] for played in trick.plays}
        if finished.isdisjoint(played.card for played in undone):
            return None
        tops = (top for piles in self.deal.piles for _, top in piles)
        return None if finished.isdisjoint(tops) else m.error.take_back_past_turning()

    def ended(self, by: EndedBy) -> Hand:
        return fast_replace(self, phase=Phase.SCORED, to_act=None, ended_by=by, legal_cards=())

    def _bid(self, call: Call) -> Hand:
        auction = self.auction.after(call, self.seen_by(call.seat))
        hand = replace(self, auction=auction, to_act=auction.to_act)
        if hand.to_act is not None:
            return hand
        if contract := auction.contract:
            return replace(hand, tricks=Tricks(self.rules, contract))._next_exchange()
        if self.rules.all_pass == "no_trumps" and auction.redealer is None:
            return replace(hand, phase=Phase.PLAY, to_act=self.rules.variant.left_of(self.deal.dealer))
        return hand.ended("passes")

    def _discard(self, seat: int, move: Discard, by: str | None) -> Hand:
        count = self.rules.kitty
        if len(move.cards) != count or len(set(move.cards)) != count:
            raise IllegalMove(m.error.discard_count(count=count))
        for card in move.cards:
            if card not in self.held[seat]:
                raise IllegalMove(m.error.not_held(card=card))
        if kept := [card for card in self.tricks.must_go(self.held[seat]) if card not in move.cards]:
            raise IllegalMove(m.error.must_discard(cards=kept))
        if move.joker_suit is not None:
            if not self.rules.joker_nomination:
                raise IllegalMove(m.error.no_nomination())
            if not self.tricks.nominations(self.held[seat], seat) or Card.JOKER in move.cards:
                raise IllegalMove(m.error.cannot_nominate())
        if move.call is not None and move.call not in self.tricks.calls(self.held[seat]):
            raise IllegalMove(self._why_not_call(seat, move.call))
        held = self._holding(seat, tuple(card for card in self.held[seat] if card not in move.cards))
        if self.discards:
            return replace(
                self, held=held, partner_discards=tuple(move.cards), partner_discarded_by=by
            )._next_exchange()
        called = None if move.call is None else CalledCard(move.call)
        tricks = Tricks(self.rules, self.contract, move.joker_suit, called=called)
        return replace(
            self, held=held, tricks=tricks, discards=tuple(move.cards), discarded_by=by
        )._next_exchange()

    def _next_exchange(self) -> Hand:
        """The next to discard takes up what is on the table. When there is none, the contractor leads."""
        assert self.contract is not None
        phase, seat, held = Phase.PLAY, self.contract.seat, self.held
        if not self._has_exchanged:
            phase, seat = Phase.EXCHANGE, self.exchangers[len(self.exchanged) - 1]
            held = self._holding(seat, held[seat] + self.exchanged[-1])
        return replace(self, phase=phase, to_act=seat, held=tuple(map(self.tricks.ranking.sorted, held)))

    def _why_not_call(self, seat: int, card: Card) -> Message:
        if not self.rules.variant.calls_partner:
            return m.error.no_calls()
        if self.tricks.is_misere:
            return m.error.call_in_misere()
        if card not in self.rules.pack:
            return m.error.not_in_pack(card=card)
        if card in self.held[seat]:
            return m.error.call_seen(card=card)
        return m.error.call_too_high()

    def play(self, seat: int, move: Play, by: str | None) -> Hand:
        """`apply` for a card, once the caller has checked that it is this seat's turn to play one."""
        card, held = move.card, list(self.held)
        if card not in self.legal_cards or card.is_joker or move.suit:
            self.tricks.check(seat, self.playable(seat), move)
        source: Source = "piles"
        if card in (kept := list(held[seat])):
            kept.remove(card)
            source, held[seat] = "hand", tuple(kept)
        tricks = self.tricks.after(Played(seat, card, move.suit, by, source))
        if not tricks.current and tricks.is_over:
            return fast_replace(self, tricks=tricks, held=tuple(held)).ended("play")
        seat, source = tricks.next_place  # type: ignore[misc]  # It is None only before the first lead.
        if source == "piles":
            return replace(self, tricks=tricks, held=tuple(held), to_act=seat)
        legal = tricks.legal_cards(seat, held[seat])
        return fast_replace(self, tricks=tricks, held=tuple(held), to_act=seat, legal_cards=legal)

    def _holding(self, seat: int, cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
        return (*self.held[:seat], cards, *self.held[seat + 1 :])
