"""Why a move is good, in card language. Each reason states only what its seat can see to be true."""

from ...bids import Bid
from ...knowledge import Knowledge
from ...moves import Discard, Move
from ..heuristics.memory import Memory
from .bids import why_bid
from .cards import why_card
from .discards import why_discard
from .wording import sentence

_WORTH_QUOTING = 0.04
_DEALS = "the ways the hidden cards may lie"


def reason_for(known: Knowledge, move: Move) -> str:
    if isinstance(move, Bid):
        return sentence(why_bid(known, move))
    memory = Memory(known)
    return sentence(why_discard(memory, move) if isinstance(move, Discard) else why_card(memory, move))


def chance_of_making(known: Knowledge, move: Move, makes: float | None) -> str:
    """A sentence to follow the reason, or nothing."""
    bid = _contract_after(known, move)
    if bid is None or makes is None or not 0.005 < makes < 0.995:
        return ""
    return " " + sentence(f"{bid.label} makes in about {makes:.0%} of {_DEALS}")


def compared_chances(
    known: Knowledge, better: Move, then: float | None, made: Move, now: float | None
) -> str:
    """Likewise, for a better move beside the one that was made."""
    if isinstance(made, Bid):
        bids = ((_contract_after(known, move), makes) for move, makes in ((better, then), (made, now)))
        said = ", and ".join(
            f"{bid.label} makes in {makes:.0%}" for bid, makes in bids if bid and makes is not None
        )
        return said and " " + sentence(f"{said} of {_DEALS}")
    if known.contract is None or then is None or now is None or abs(then - now) < _WORTH_QUOTING:
        return ""
    label = known.contract.bid.label
    return " " + sentence(f"{label} then makes in {then:.0%} of {_DEALS}, and as played in {now:.0%}")


def _contract_after(known: Knowledge, move: Move) -> Bid | None:
    if isinstance(move, Bid) and move is not Bid.PASS:
        return move
    contract = known.auction.contract
    return contract.bid if contract else None
