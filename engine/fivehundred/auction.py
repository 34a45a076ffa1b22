"""The auction: who speaks, what they may say, and who wins it."""

from __future__ import annotations

from dataclasses import dataclass

from .bids import Bid
from .errors import IllegalMove
from .moves import Call, Contract
from .rules import Rules
from .seats import SEATS, left_of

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
        if not self._is_decided(self.calls):
            passed = {call.seat for call in self.calls if call.bid is Bid.PASS}
            seat = left_of(self.calls[-1].seat if self.calls else self.dealer)
            while seat in passed:
                seat = left_of(seat)
            return seat
        contract = self.contract
        just_decided = not self._is_decided(self.calls[:-1])
        if self.rules.last_raise and just_decided and contract and 0 < contract.bid.tricks < 10:
            return contract.seat
        return None

    def legal_bids(self) -> tuple[Bid, ...]:
        """A pass, then every bid on offer from the lowest."""
        ladder, standing = self.rules.ladder, self.standing
        higher = ladder[ladder.index(standing.bid) + 1 :] if standing else ladder
        last_raise = self._is_decided(self.calls)
        return (Bid.PASS, *(bid for bid in higher if not self._objection(bid, standing, last_raise)))

    def after(self, call: Call) -> Auction:
        """The auction with one more call, or `IllegalMove` with the rule that forbids it."""
        if call.bid is not Bid.PASS:
            ladder, standing, bid = self.rules.ladder, self.standing, call.bid
            named = bid.label.capitalize() if bid.is_misere else bid.label
            if 0 < bid.tricks < self.rules.minimum_bid:
                raise IllegalMove(
                    f"{named} is too low: under these rules, bidding starts at {ladder[0].label}."
                )
            if bid not in ladder:
                raise IllegalMove(f"{named} is not played under these rules.")
            if standing and ladder.index(bid) <= ladder.index(standing.bid):
                raise IllegalMove(f"{named} does not beat {standing.bid.label}. Bid higher, or pass.")
            if objection := self._objection(bid, standing, self._is_decided(self.calls)):
                raise IllegalMove(objection)
        return Auction(self.rules, self.dealer, (*self.calls, call))

    def _is_decided(self, calls: tuple[Call, ...]) -> bool:
        if len(calls) < len(SEATS):
            return False
        if self.rules.auction == "one_round":
            return True
        return sum(call.bid is Bid.PASS for call in calls) >= len(SEATS) - 1

    def _objection(self, bid: Bid, standing: Call | None, last_raise: bool) -> str | None:
        """Why a bid that is high enough still cannot be made."""
        if last_raise and standing and (bid.is_misere or bid.trumps is not standing.bid.trumps):
            return (
                f"You have won with {standing.bid.label}. You may only raise its number of tricks, or pass."
            )
        if self.rules.inkles and bid.tricks == _INKLE_TRICKS and len(self.calls) >= _MAY_INKLE:
            return "A bid of six is an inkle, and only the first two to speak may make one."
        over_seven = standing is not None and standing.bid.tricks == 7
        if bid is Bid.MISERE and self.rules.misere == "after_seven" and not over_seven:
            return "Under these rules, misère may be bid only over a bid of seven."
        return None
