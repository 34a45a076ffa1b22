"""The answer to a question about a hand: the bid, each likely contract's chance, and the discard."""

from fivehundred_words import m

from ...bids import Bid
from ...moves import Discard
from ...question import BidChance, DiscardAdvice, HandAdvice, Question, contracts_with_kitty, seat_labels
from ..fast.translation import as_known, move_of
from ..policy.plans import likeliest_plans
from ..reasons import reason_for
from .bidding import Bidding, estimated, searched, with_trust

_DISCARDS_TRIED = 4


def advise(question: Question, *, search: bool = True) -> HandAdvice:
    """Without `search` it is an estimate, which comes at once and never loads Numba."""
    known = question.known
    bidding = searched(known) if search else estimated(known)
    shown = (bid for bid in known.legal_bids if bid in bidding.chances or not bid.is_contract)
    return HandAdvice(
        bid=bidding.bid,
        reason=bidding.reason.naming(seat_labels(known.rules)),
        choices=tuple(BidChance(bid, bidding.chances.get(bid)) for bid in shown),
        assumes=m.ask.assumes(searched=search),
        estimate=not search,
        discard=_discard(question, _contract(question, bidding), search) if question.kitty else None,
    )


def _contract(question: Question, bidding: Bidding) -> Bid:
    """The one that was named, or advised, or has been won already, or else the likeliest."""
    possible, auction = contracts_with_kitty(question.known.auction), question.known.auction
    if question.contract or bidding.bid in possible:
        return question.contract or bidding.bid
    return possible[0] if auction.is_last_raise else max(possible, key=lambda b: bidding.chances.get(b, -1))


def _discard(question: Question, contract: Bid, search: bool) -> DiscardAdvice:
    known = question.exchange(contract)
    state = as_known(known)
    plans = likeliest_plans(state, _DISCARDS_TRIED)
    best, makes = plans[0], None
    if search:
        from .trials import tried

        trials = dict(zip(plans, tried(known, plans), strict=True))
        best = max(plans, key=lambda plan: with_trust(trials[plan].worth, plan.chance))
        makes = round(trials[best].makes or 0, 2)
    move = move_of(state, best.actions)
    assert isinstance(move, Discard)
    reason = reason_for(known, move).naming(seat_labels(known.rules))
    cards = known.tricks.ranking.sorted(move.cards)
    return DiscardAdvice(contract, cards, move.joker_suit, move.call, reason, makes)
