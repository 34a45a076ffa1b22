"""Why a move is good, in card language. Each reason states only what its seat can see to be true.

A review is read by anyone, so no reason says "you". Each sentence has a condition in the tests.
"""

from fivehundred_words import Message, m, sentences

from ...bids import Bid
from ...deal import HAND_SIZE
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Discard, Move
from ..steady.bidding import is_inkle
from .bids import why_bid
from .discards import why_discard
from .following import why_follow
from .leading import why_lead
from .misere import why_in_misere
from .position import Position

_WORTH_QUOTING = 0.04


def reason_for(known: Knowledge, move: Move) -> Message:
    if known.has_one_move:
        return m.reason.only_move()
    if isinstance(move, Bid):
        return sentences(*why_bid(known, move))
    if len(known.tricks.completed) == HAND_SIZE - 1:
        return m.reason.last_card()
    position = Position(known)
    if isinstance(move, Discard):
        return sentences(*why_discard(position, move))
    if known.tricks.is_misere:
        return sentences(*why_in_misere(position, move))
    return sentences(*why_follow(position, move.card)) if position.led else why_lead(position, move)


def chance_of_making(known: Knowledge, move: Move, makes: float | None) -> Message | None:
    """A sentence to follow the reason, unless the contract's fate is certain."""
    return _chance(known, move, makes) if makes is not None and 0.005 < makes < 0.995 else None


def compared_chances(
    known: Knowledge, better: Move, then: float | None, made: Move, now: float | None
) -> list[Message | None]:
    """Likewise, for a better move beside the one that was made."""
    if known.phase is Phase.AUCTION:
        return [_chance(known, better, then), _chance(known, made, now)]
    if known.contract is None or then is None or now is None or abs(then - now) < _WORTH_QUOTING:
        return []
    return [m.reason.makes_instead(bid=known.contract.bid, then=round(100 * then), now=round(100 * now))]


def _chance(known: Knowledge, move: Move, makes: float | None) -> Message | None:
    if makes is None or move is Bid.REDEAL:
        return None
    standing, percent = known.auction.contract, round(100 * makes)
    if isinstance(move, Bid) and move is not Bid.PASS:
        return None if is_inkle(known, move) else m.reason.would_make(bid=move, percent=percent)
    if standing is None:
        return None
    if move is Bid.PASS:
        return m.reason.left_in(seat=standing.seat, bid=standing.bid, percent=percent)
    return m.reason.makes(bid=standing.bid, percent=percent)
