"""Which contracts to show, and which bid to advise, so that the two agree."""

from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from fivehundred_words import Message, m, sentences

from ...bids import Bid
from ...knowledge import Knowledge
from ..fast import fields as f
from ..fast.primitives import Ints
from ..fast.tables import BID_COUNT, BIDS, NO_TRUMPS, SUITS
from ..fast.translation import as_known
from ..policy.bidding_conventions import sure_tricks, would_win
from ..policy.plans import Plan, likeliest_plans
from ..reasons import reason_for
from .estimate import estimates

_MOST_CONTRACTS = 6
_CONSIDERED = 0.05  # A bid that the policy gives this chance is shown.
# Chances of making. Advice against a likely contract, or for an unlikely one, has to say why.
_NEARLY_SURE, _SAFE, _LIKELY, _UNLIKELY, _REMOTE, _CLEARLY_SAFER = 0.85, 0.7, 0.6, 0.45, 0.25, 0.05
# Shares of the game: the handicap for each unit of the log of the policy's chance, the most that this comes
# to, the handicap of a bid that breaks the conventions, and the least gain that is told from noise.
_TRUST, _MOST_HANDICAP, _UNCONVENTIONAL, _GAIN = 0.002, 0.02, 0.05, 0.01


class Bidding(NamedTuple):
    bid: Bid
    reason: Message
    chances: dict[Bid, float]  # Lowest bid first.


@lru_cache(maxsize=16)  # Whoever adds the kitty has just asked for this.
def searched(known: Knowledge) -> Bidding:
    # Late, so that an estimate does not wait for Numba.
    from .trials import as_contracts, tried

    state = as_known(known)
    priors = _priors(state)
    chances = as_contracts(known, list(_likely_contracts(known, state, priors)))
    while higher := _untried_raise(known, chances):
        chances |= as_contracts(known, [higher])
    chances = _falling({bid: chances[bid] for bid in known.legal_bids if bid in chances})
    bids = [bid for bid in known.legal_bids if not bid.is_contract]
    for bid, chance in chances.items():
        if safer := _safer(known, bid, chances, priors):
            priors[safer] = max(priors[safer], priors.get(bid, 0))
        elif bid in priors or chance >= _LIKELY:
            bids.append(bid)
    trials = dict(zip(bids, tried(known, [Plan((BIDS.index(bid),), 0) for bid in bids]), strict=True))
    worth = {bid: trial.worth for bid, trial in trials.items()}
    best = max(_agreeing(worth, chances, priors), key=lambda bid: with_trust(worth[bid], priors.get(bid)))
    if_left = trials[Bid.PASS].makes if Bid.PASS in trials else None
    notes = _if_left(known, best, chances, if_left), _against_the_odds(known, best, chances, worth)
    return Bidding(best, sentences(reason_for(known, best), *notes), chances)


def estimated(known: Knowledge) -> Bidding:
    """The policy's first thought, or a bid that is worth more and is nearly sure. It takes milliseconds."""
    state = as_known(known)
    priors = _priors(state)
    best, chances = next(iter(priors)), _falling(_likely_contracts(known, state, priors))
    if best.is_contract and not would_win(state, known.seat, BIDS.index(best)):
        sure = [bid for bid in chances if bid in priors and chances[bid] >= _NEARLY_SURE]
        best = max((best, *sure), key=lambda bid: _points(known, bid, chances[bid]))
    return Bidding(best, reason_for(known, best), chances)


def with_trust(worth: float, prior: float | None) -> float:
    """A move's worth, less a handicap if the policy finds it unlikely, so that noise does not choose it."""
    return worth - (_UNCONVENTIONAL if prior is None else min(_MOST_HANDICAP, -_TRUST * log(prior + 1e-30)))


def _priors(state: Ints) -> dict[Bid, float]:
    """The bids that keep to the conventions, likeliest first."""
    return {BIDS[plan.actions[0]]: plan.chance for plan in likeliest_plans(state, BID_COUNT)}


def _likely_contracts(known: Knowledge, state: Ints, priors: dict[Bid, float]) -> dict[Bid, float]:
    """With estimates: the policy's, the richest, the likeliest suit until it fails, and another suit."""
    if not (legal := [bid for bid in known.legal_bids if bid.is_contract]):
        return {}
    guess = estimates(state, legal)
    for bid in legal:
        strain = SUITS.index(bid.trumps) if bid.trumps else NO_TRUMPS
        if not known.piles and 0 < bid.tricks <= sure_tricks(state, state[f.HELD + known.seat], strain):
            guess[bid] = 1.0
    considered = [bid for bid, chance in priors.items() if bid.is_contract and chance >= _CONSIDERED]
    safest = max(legal, key=guess.__getitem__)
    first = considered[0] if considered else safest
    richest = sorted(
        (bid for bid in legal if guess[bid] >= _REMOTE), key=lambda b: -_points(known, b, guess[b])
    )
    higher = [bid for bid in legal if bid.tricks > first.tricks > 0 and bid.trumps is first.trumps]
    wanted = [
        first,
        *considered[:2],
        *([safest] if guess[first] < _UNLIKELY else richest[:1]),
        # One trick more for as long as the last may well make.
        *(bid for below, bid in pairwise([first, *higher]) if guess[below] >= _UNLIKELY),
        *[bid for bid in richest if not _same_strain(bid, first)][:1],
        *(bid for bid in legal if 0 < bid.tricks == first.tricks - 1 and bid.trumps is first.trumps),
        *considered,
    ]
    shown = list(dict.fromkeys(wanted))[:_MOST_CONTRACTS]
    return {bid: guess[bid] for bid in legal if bid in shown}


def _untried_raise(known: Knowledge, chances: dict[Bid, float]) -> Bid | None:
    """One trick more than the richest contract, if that is safe. The estimates may have missed it."""
    best = max(chances, key=lambda bid: _points(known, bid, chances[bid]), default=None)
    if best is None or not best.tricks or chances[best] < _SAFE:
        return None
    raises = (bid for bid in known.legal_bids if bid.trumps is best.trumps and bid.tricks == best.tricks + 1)
    return next((bid for bid in raises if bid not in chances), None)


def _points(known: Knowledge, bid: Bid, chance: float) -> float:
    """Roughly what a contract brings in, on average."""
    return (2 * chance - 1) * known.rules.value_of(bid)


def _same_strain(bid: Bid, other: Bid) -> bool:
    return bid.trumps is other.trumps and bid.is_misere == other.is_misere


def _falling(chances: dict[Bid, float]) -> dict[Bid, float]:
    """Rounded, and never higher for more tricks in one suit, which only noise could make them."""
    return {
        bid: round(min(chances[each] for each in chances if _needs_no_more(each, bid)), 2) for bid in chances
    }


def _needs_no_more(bid: Bid, other: Bid) -> bool:
    return bid is other or (bid.trumps is other.trumps and 0 < bid.tricks < other.tricks)


def _safer(known: Knowledge, bid: Bid, chances: dict[Bid, float], priors: dict[Bid, float]) -> Bid | None:
    """A bid that is worth as much, makes clearly more often, and misleads no partner."""
    value = known.rules.value_of
    rivals = (each for each in chances if each in priors and value(each) >= value(bid))
    safest = max(rivals, key=chances.__getitem__, default=bid)
    return safest if chances[safest] >= chances[bid] + _CLEARLY_SAFER else None


def _agreeing(worth: dict[Bid, float], chances: dict[Bid, float], priors: dict[Bid, float]) -> list[Bid]:
    """An unlikely contract must beat a pass, and a pass must not lose to a likely one."""
    if Bid.PASS not in worth:
        return list(worth)
    better = [bid for bid in worth if bid in chances and worth[bid] >= worth[Bid.PASS] + _GAIN]
    bids = [bid for bid in worth if chances.get(bid, 1) >= _UNLIKELY or bid in better]
    if any(chances[bid] >= _LIKELY and bid in priors for bid in better):
        bids.remove(Bid.PASS)
    return bids


def _if_left(known: Knowledge, bid: Bid, chances: dict[Bid, float], makes: float | None) -> Message | None:
    """The chance of the contract that stands, where it is left alone, or is outbid against the odds."""
    standing = known.auction.contract
    if standing is None or makes is None or not (bid is Bid.PASS or chances.get(bid, 1) < _UNLIKELY):
        return None
    percent = min(99, max(1, round(100 * makes)))
    if standing.seat == known.seat:
        return m.reason.makes(bid=standing.bid, percent=percent)
    return m.reason.left_in(seat=standing.seat, bid=standing.bid, percent=percent)


def _against_the_odds(
    known: Knowledge, bid: Bid, chances: dict[Bid, float], worth: dict[Bid, float]
) -> Message | None:
    """What the chances alone would not lead a reader to expect."""
    rules = known.rules
    if chances.get(bid, 1) < _UNLIKELY:
        return m.ask.gamble(bid=bid) if Bid.PASS in worth and not rules.is_inkle(bid) else None
    least, value = (_SAFE, rules.value_of(bid)) if bid.is_contract else (_LIKELY, 0)
    tempting = [each for each in worth if chances.get(each, 0) >= least and rules.value_of(each) > value]
    if not tempting:
        return None
    rival = max(tempting, key=lambda each: _points(known, each, chances[each]))
    if worth[rival] > worth[bid] + _MOST_HANDICAP:
        return m.ask.unconventional(bid=rival)
    return m.ask.no_better(bid=rival, advised=bid)
