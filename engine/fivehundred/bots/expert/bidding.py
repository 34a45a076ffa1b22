"""`expert`'s bidding: the best chance of winning the game, among the bids that a partner can trust."""

from ...bids import Bid
from ...knowledge import Knowledge
from ..four_seats import team_of
from ..steady.bidding import is_inkle
from . import auction_network
from .advice import Advice
from .candidate_bids import Prospect, bid_prospects, ends_game, pass_prospect

# A partner trusts a bid, so a poor chance is taken only to outbid the others, or to save the game.
_LEAST_CHANCE, _LEAST_CHANCE_TO_COMPETE, _LEAST_CHANCE_TO_SAVE = 0.55, 0.35, 0.15
# A failure also costs a partner's trust, which is counted as this much of the chance of the game.
_COST_OF_FAILING = 0.065


def advise_bid(known: Knowledge) -> Advice:
    if (standing := known.auction.contract) and is_content_to_pass(known):
        return Advice(Bid.PASS, f"Your team's {standing.bid.label} is enough.")
    passed = pass_prospect(known)
    if not (allowed := list(bid_prospects(known, passed))):
        return Advice(Bid.PASS, "You have no suit to show, and no support to give.")
    if sound := worth_weighing(known, allowed):
        gains = auction_network.gains(known, passed, sound) - [
            _COST_OF_FAILING * (1 - bid.makes) for bid in sound
        ]
        if gains.max() > 0:
            best = sound[int(gains.argmax())]
            return Advice(best.bid, _reason(known, best))
    safest = max(allowed, key=lambda prospect: prospect.makes)
    chance = f"{safest.bid.label} makes about {safest.makes:.0%} of the time"
    return Advice(Bid.PASS, f"Your safest bid of {chance}, and a pass is likely to do better.")


def is_content_to_pass(known: Knowledge) -> bool:
    """Whether our team has a misère, or a contract that would win the game."""
    standing = known.auction.contract
    if standing is None or team_of(standing.seat) != team_of(known.seat):
        return False
    return standing.bid.is_misere or ends_game(known, standing)


def worth_weighing(known: Knowledge, allowed: list[Prospect]) -> list[Prospect]:
    least = _least_chance(known)
    return [prospect for prospect in allowed if prospect.makes >= least]


def _least_chance(known: Knowledge) -> float:
    standing = known.auction.contract
    if standing is None or team_of(standing.seat) == team_of(known.seat):
        return _LEAST_CHANCE
    return _LEAST_CHANCE_TO_SAVE if ends_game(known, standing) else _LEAST_CHANCE_TO_COMPETE


def _reason(known: Knowledge, prospect: Prospect) -> str:
    if is_inkle(known, prospect.bid):
        return f"{prospect.bid.label} shows your partner your best suit."
    chance = f"You make {prospect.bid.label} about {prospect.makes:.0%} of the time."
    if prospect.makes >= _LEAST_CHANCE:
        return chance
    if _least_chance(known) == _LEAST_CHANCE_TO_SAVE:
        return f"{chance} It may keep the others from winning the game."
    return f"{chance} Leaving the contract to the others is likely to cost more."
