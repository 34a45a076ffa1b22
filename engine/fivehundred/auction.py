"""The auction: who speaks, what they may say, and who wins it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from fivehundred_words import Message, m

from .bids import Bid
from .cards import RANKS, Card
from .errors import IllegalMove
from .moves import Call, Contract
from .rules import Rules

_MAY_INKLE = 2


class _Progress(NamedTuple):
    out: set[int]  # The seats whose passes stand.
    stage: str  # `open`, `won` while the winner might still raise, or `over`.


@dataclass(frozen=True, slots=True)
class Auction:
    rules: Rules
    dealer: int
    calls: tuple[Call, ...] = ()

    @property
    def standing(self) -> Call | None:
        """The highest bid so far."""
        return next((call for call in reversed(self.calls) if call.bid.is_contract), None)

    @property
    def redealer(self) -> int | None:
        """Who has had the hand thrown in, for its weakness."""
        return self.calls[-1].seat if self.calls and self.calls[-1].bid is Bid.REDEAL else None

    @property
    def contract(self) -> Contract | None:
        """What would be played if the auction ended now."""
        standing = self.standing
        if standing is None or self.rules.is_inkle(standing.bid):
            return None
        return Contract(standing.seat, standing.bid) if self.redealer is None else None

    @property
    def to_act(self) -> int | None:
        """Who speaks next, or None when the auction is over."""
        out, stage = self._progress()
        if stage == "open":
            left_of = self.rules.variant.left_of
            seat = left_of(self.calls[-1].seat if self.calls else self.dealer)
            while seat in out:
                seat = left_of(seat)
            return seat
        contract = self.contract if stage == "won" else None
        return contract.seat if contract and self._higher_bids() else None

    @property
    def is_last_raise(self) -> bool:
        """Whether the winner speaks once more, and a pass keeps their contract."""
        return self.rules.last_raise and self._progress().stage == "won" and self.to_act is not None

    def legal_bids(self, seen: Collection[Card] = ()) -> tuple[Bid, ...]:
        """A pass, unless the dealer must bid; every bid on offer from the lowest; and any redeal.

        `seen` are the speaker's cards and the tops of their piles, which decide whether they may ask for one.
        """
        bids = self._higher_bids() if self._dealer_must_bid() else (Bid.PASS, *self._higher_bids())
        return (
            (*bids, Bid.REDEAL)
            if self.rules.weak_hand == "redeal" and not self._why_no_redeal(seen)
            else bids
        )

    def after(self, call: Call, seen: Collection[Card] = ()) -> Auction:
        """The auction with one more call, or `IllegalMove` with the rule that forbids it."""
        if call.bid is Bid.PASS:
            objection = m.error.dealer_must_bid() if self._dealer_must_bid() else None
        else:
            objection = self._why_no_redeal(seen) if call.bid is Bid.REDEAL else self._why_not(call.bid)
        if objection:
            raise IllegalMove(objection)
        return Auction(self.rules, self.dealer, (*self.calls, call))

    def _progress(self) -> _Progress:
        rules, stage = self.rules, "open"
        kind, players = rules.auction, rules.players
        out: set[int] = set()
        last_bids: dict[int, Bid] = {}
        raiser = None  # Who made a last raise that nobody else has bid over.
        for count, (seat, bid, _) in enumerate(self.calls, 1):
            if bid is Bid.PASS:
                out.add(seat)
            elif bid is Bid.REDEAL:
                return _Progress(out, "over")
            else:
                changed = kind == "suit_change" and _strain(last_bids.get(seat, bid)) != _strain(bid)
                if changed or kind == "reentry" or stage == "won":
                    out.clear()
                last_bids[seat], raiser = bid, seat if stage == "won" else None
            if stage == "won":
                stage = "open" if raiser == seat and rules.raise_to == "any" else "over"
            elif count == players if kind == "one_round" else len(out) >= players - bool(last_bids):
                stage = "won" if rules.last_raise and raiser is None else "over"
        return _Progress(out, stage)

    def _higher_bids(self) -> tuple[Bid, ...]:
        terms, standing = self.rules.terms, self.standing
        higher = tuple(terms)[terms[standing.bid].rank + 1 :] if standing else terms
        is_raise = self._is_won()
        return tuple(bid for bid in higher if not self._objection(bid, standing, is_raise))

    def _is_won(self) -> bool:
        return self.rules.last_raise and self._progress().stage == "won"

    def _dealer_must_bid(self) -> bool:
        is_last = len(self.calls) == self.rules.players - 1
        return self.rules.all_pass == "dealer_bids" and is_last and self.standing is None

    def _why_no_redeal(self, seen: Collection[Card]) -> Message | None:
        if self.rules.weak_hand != "redeal":
            return m.error.no_redeals()
        if len(self.calls) >= self.rules.players:
            return m.error.late_redeal()
        is_weak = seen and all(card.rank < RANKS["J"] for card in seen)
        return None if is_weak else m.error.hand_not_weak(has_piles=bool(self.rules.variant.piles))

    def _why_not(self, bid: Bid) -> Message | None:
        terms, standing = self.rules.terms, self.standing
        if 0 < bid.tricks < self.rules.minimum_bid:
            return m.error.bid_too_low(bid=bid, lowest=next(each for each in terms if each.tricks))
        if bid not in terms:
            return m.error.bid_not_played(bid=bid)
        if standing and terms[bid].rank <= terms[standing.bid].rank:
            return m.error.bid_does_not_beat(
                bid=bid, standing=standing.bid, can_bid=bool(self._higher_bids())
            )
        return self._objection(bid, standing, self._is_won())

    def _objection(self, bid: Bid, standing: Call | None, is_raise: bool) -> Message | None:
        """Why a bid that is high enough still cannot be made."""
        rules = self.rules
        if is_raise and standing and rules.raise_to == "same_suit" and _strain(bid) != _strain(standing.bid):
            return m.error.only_raise(bid=standing.bid)
        if bid.tricks:
            is_late = rules.is_inkle(bid) and len(self.calls) >= _MAY_INKLE
            return m.error.late_inkle() if is_late else None
        tricks = standing.bid.tricks if standing else None
        if bid is Bid.MISERE:
            return m.error.misere_needs_seven() if rules.misere == "after_seven" and tricks != 7 else None
        if bid is Bid.OPEN_MISERE:
            is_early = rules.open_misere_after == "seven" and tricks in (None, 6)
            return m.error.open_misere_needs_seven() if is_early else None
        speaker = standing.seat if is_raise and standing else self.to_act
        partners = rules.variant.partners_of(speaker) if speaker is not None else ()
        has_partners = any(call.bid is Bid.MISERE and call.seat in partners for call in self.calls)
        return None if has_partners else m.error.double_misere_needs_partner()


def _strain(bid: Bid) -> str:
    """A bid's suit, where no-trumps and each misère count as one."""
    return bid.lstrip("0123456789")
