"""The auction: who speaks, what they may say, and who wins it."""

from __future__ import annotations

from dataclasses import dataclass

from fivehundred_words import Message, m

from .bids import Bid
from .errors import IllegalMove
from .moves import Call, Contract
from .rules import Rules

_INKLE_TRICKS = 6
_MAY_INKLE = 2


@dataclass(frozen=True, slots=True)
class Auction:
    rules: Rules
    dealer: int
    calls: tuple[Call, ...] = ()

    @property
    def standing(self) -> Call | None:
        """The highest bid so far."""
        return next((call for call in reversed(self.calls) if call.bid is not Bid.PASS), None)

    @property
    def contract(self) -> Contract | None:
        """What would be played if the auction ended now."""
        standing = self.standing
        if standing is None or (self.rules.inkles and standing.bid.tricks == _INKLE_TRICKS):
            return None
        return Contract(standing.seat, standing.bid)

    @property
    def to_act(self) -> int | None:
        """Who speaks next, or None when the auction is over."""
        out, decided_after = self._progress()
        if decided_after is None:
            left_of = self.rules.variant.left_of
            seat = left_of(self.calls[-1].seat if self.calls else self.dealer)
            while seat in out:
                seat = left_of(seat)
            return seat
        contract = self.contract if self.rules.last_raise and decided_after == len(self.calls) else None
        return contract.seat if contract and 0 < contract.bid.tricks < 10 else None

    def legal_bids(self) -> tuple[Bid, ...]:
        """A pass, unless the dealer must bid, and then every bid on offer from the lowest."""
        ladder, standing = self.rules.ladder, self.standing
        higher = ladder[ladder.index(standing.bid) + 1 :] if standing else ladder
        last_raise = self._is_decided()
        bids = tuple(bid for bid in higher if not self._objection(bid, standing, last_raise))
        return bids if self._dealer_must_bid() else (Bid.PASS, *bids)

    def after(self, call: Call) -> Auction:
        """The auction with one more call, or `IllegalMove` with the rule that forbids it."""
        if call.bid is not Bid.PASS:
            ladder, standing, bid = self.rules.ladder, self.standing, call.bid
            if 0 < bid.tricks < self.rules.minimum_bid:
                raise IllegalMove(m.error.bid_too_low(bid=bid, lowest=ladder[0]))
            if bid not in ladder:
                raise IllegalMove(m.error.bid_not_played(bid=bid))
            if standing and ladder.index(bid) <= ladder.index(standing.bid):
                can_bid = self.legal_bids() != (Bid.PASS,)
                raise IllegalMove(m.error.bid_does_not_beat(bid=bid, standing=standing.bid, can_bid=can_bid))
            if objection := self._objection(bid, standing, self._is_decided()):
                raise IllegalMove(objection)
        elif self._dealer_must_bid():
            raise IllegalMove(m.error.dealer_must_bid())
        return Auction(self.rules, self.dealer, (*self.calls, call))

    def _progress(self) -> tuple[set[int], int | None]:
        """The seats whose passes stand, and after how many calls the auction was decided, if it was."""
        kind, players = self.rules.auction, self.rules.players
        out: set[int] = set()
        last_bids: dict[int, Bid] = {}
        for count, (seat, bid, _) in enumerate(self.calls, 1):
            if bid is Bid.PASS:
                out.add(seat)
            else:
                changed = kind == "suit_change" and _strain(last_bids.get(seat, bid)) != _strain(bid)
                if changed or kind == "reentry":
                    out.clear()
                last_bids[seat] = bid
            if count == players if kind == "one_round" else len(out) >= players - bool(last_bids):
                return out, count
        return out, None

    def _is_decided(self) -> bool:
        return self._progress()[1] is not None

    def _dealer_must_bid(self) -> bool:
        is_last = len(self.calls) == self.rules.players - 1
        return self.rules.all_pass == "dealer_bids" and is_last and self.standing is None

    def _objection(self, bid: Bid, standing: Call | None, last_raise: bool) -> Message | None:
        """Why a bid that is high enough still cannot be made."""
        if last_raise and standing and (bid.is_misere or bid.trumps is not standing.bid.trumps):
            return m.error.only_raise(bid=standing.bid)
        if self.rules.inkles and bid.tricks == _INKLE_TRICKS and len(self.calls) >= _MAY_INKLE:
            return m.error.late_inkle()
        over_seven = standing is not None and standing.bid.tricks == 7
        if bid is Bid.MISERE and self.rules.misere == "after_seven" and not over_seven:
            return m.error.misere_needs_seven()
        high_enough = standing is not None and (standing.bid.tricks >= 7 or standing.bid.is_misere)
        if bid is Bid.OPEN_MISERE and self.rules.open_misere_after == "seven" and not high_enough:
            return m.error.open_misere_needs_seven()
        return None


def _strain(bid: Bid) -> str:
    """A bid's suit, where no-trumps and each misère count as one."""
    return bid.lstrip("0123456789")
