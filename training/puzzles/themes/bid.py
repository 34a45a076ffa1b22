"""How high to bid: stopping short of a contract that fails, and bidding one that makes."""

from fivehundred import Bid
from fivehundred.bots.fast.primitives import Ints
from fivehundred.bots.reasons.bids import why_bid
from fivehundred_words import m

from ..playing import RULES
from ..position import Position
from ..trials import making
from .terms import Reason

# In per cent. Between these, how often a contract makes is not why it is right or wrong.
_FAILS, _MAKES = 40, 60
_FACTS = ("reason.partner_bid", "reason.trump_hand", "reason.no_trump_hand")


def is_rash(answer: Bid, wrong: Bid) -> bool:
    """Whether the wrong call bids where the answer passes, or bids more of the same."""
    return wrong.tricks > answer.tricks and (answer is Bid.PASS or wrong.trumps is answer.trumps)


def reason(at: Position, answer: Bid, wrong: Bid, deals: Ints) -> Reason | None:
    if not (is_rash(answer, wrong) or wrong is Bid.PASS):
        return None
    said = [each for each in why_bid(at.known, answer if answer.tricks else wrong) if each.id in _FACTS]
    if answer.tricks:
        if (percent := making(at, answer, deals)) is None or percent < _MAKES:
            return None
        said.append(m.puzzle.worth_bidding(bid=answer, percent=percent, points=RULES.value_of(answer)))
    if wrong.tricks:
        if (percent := making(at, wrong, deals)) is None or percent > _FAILS:
            return None
        said.append(m.puzzle.too_high(bid=wrong, percent=percent, points=RULES.value_of(wrong)))
    return said
