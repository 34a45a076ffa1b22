"""Bidding for the best chance of the game, within the conventions that a partner expects."""

from collections.abc import Iterator

import numpy as np

from ...bids import Bid
from ...cards import Card, Suit
from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...moves import Contract
from ...seats import SEATS, partner_of, team_of
from ..suits import SUITS
from ..valuing import has_suit, has_support, misere_risk, suits_no_trumps
from . import evaluator
from .advice import Advice
from .shuffling import Floats
from .stakes import chance_with, stakes

# Tricks that a contractor really takes beyond the open-cards result, and the same in log-odds for a misère.
OUR_SHIFT, THEIR_SHIFT = -0.3, -0.3
MISERE_SHIFTS = {Bid.MISERE: -0.3, Bid.OPEN_MISERE: -0.8}
_OTHERS_MISERE_MAKES = 0.7
# A partner trusts a bid, so it is made with less than this chance only to save the game.
LEAST_CHANCE, LEAST_CHANCE_TO_SAVE = 0.47, 0.1
# A bid must beat passing by this much of the game.
MARGIN = 0.0
# In points: what each player who has yet to speak is likely to make of a hand that we pass.
PARTNER_TO_SPEAK, OPPONENT_TO_SPEAK = 50, -50
_INKLE_POINTS = 25
_PER_TRICK = 0.004
# Before partner has spoken, a bid leaves them something to raise with.
SHADE = 0.0


def advise_bid(known: Knowledge) -> Advice:
    standing = known.auction.contract
    ours = standing is not None and team_of(standing.seat) == team_of(known.seat)
    if standing and ours and (standing.bid.is_misere or _ends_game(known, standing)):
        return Advice(Bid.PASS, f"Your team's {standing.bid.label} is enough.")
    passing = _passing(known, standing)
    least = LEAST_CHANCE_TO_SAVE if standing and not ours and _ends_game(known, standing) else LEAST_CHANCE
    offers = list(_offers(known, passing))
    sound = [offer for offer in offers if offer[2] >= least and offer[1] > passing + MARGIN]
    if sound:
        bid, _, makes = max(sound, key=lambda offer: offer[1])
        if _is_inkle(known, bid):
            return Advice(bid, f"{bid.label} shows your partner your best suit.")
        saving = " It may keep the others from winning the game." if makes < LEAST_CHANCE else ""
        return Advice(bid, f"You make {bid.label} about {makes:.0%} of the time.{saving}")
    if not offers:
        return Advice(Bid.PASS, "You have no suit to show, and no support to give.")
    bid, _, makes = max(offers, key=lambda offer: offer[2])
    return Advice(Bid.PASS, f"Your best bid, {bid.label}, makes about {makes:.0%} of the time: not worth it.")


def strains(known: Knowledge) -> list[Suit | None]:
    """A new suit shows length, a raise shows support, and no-trumps shows stoppers."""
    held = known.held
    named = [
        call for call in known.auction.calls if call.bid.tricks and team_of(call.seat) == team_of(known.seat)
    ]

    def may_bid(trumps: Suit | None) -> bool:
        if first := next((call for call in named if call.bid.trumps is trumps), None):
            return first.seat == known.seat or has_support(held, trumps)
        return has_suit(held, trumps) if trumps else suits_no_trumps(held)

    offered = {bid.trumps for bid in known.legal_bids if bid.tricks}
    return [trumps for trumps in (*SUITS, None) if trumps in offered and may_bid(trumps)]


def _offers(known: Knowledge, passing: float) -> Iterator[tuple[Bid, float, float]]:
    """Each bid that the conventions allow, our chance of the game with it, and its chance of making."""
    legal = known.legal_bids
    shift = OUR_SHIFT - SHADE * (partner_of(known.seat) in _yet_to_speak(known))
    for trumps in strains(known):
        chances = evaluator.tricks(known, known.seat, trumps, shift)
        # Of two bids that are both as good as sure, a partner expects the better suit.
        preference = _PER_TRICK * (float(chances @ np.arange(len(chances))) - 7)
        for bid in legal:
            if bid.tricks and bid.trumps is trumps and (bid.tricks < HAND_SIZE or Card.JOKER in known.held):
                makes = float(chances[bid.tricks :].sum())
                if _is_inkle(known, bid):
                    yield (
                        bid,
                        passing + makes * (chance_with(known, _INKLE_POINTS) - chance_with(known, 0)),
                        makes,
                    )
                else:
                    yield bid, _worth(known, Contract(known.seat, bid), chances) + preference, makes
    for bid in legal:
        if bid.is_misere and misere_risk(known.held, known.rules) < evaluator.MOST_RISK[bid]:
            makes = evaluator.misere_makes(known, bid, MISERE_SHIFTS[bid])
            yield bid, _worth(known, Contract(known.seat, bid), np.array([1 - makes, makes])), makes


def _passing(known: Knowledge, standing: Contract | None) -> float:
    if standing is None:
        waiting = _yet_to_speak(known)
        partner = partner_of(known.seat) in waiting
        return chance_with(known, PARTNER_TO_SPEAK * partner + OPPONENT_TO_SPEAK * (len(waiting) - partner))
    if standing.bid.is_misere:
        return _worth(known, standing, np.array([1 - _OTHERS_MISERE_MAKES, _OTHERS_MISERE_MAKES]))
    shift = OUR_SHIFT if team_of(standing.seat) == team_of(known.seat) else THEIR_SHIFT
    return _worth(known, standing, evaluator.tricks(known, standing.seat, standing.bid.trumps, shift))


def _worth(known: Knowledge, contract: Contract, chances: Floats) -> float:
    return float(chances @ stakes(known, contract))


def _ends_game(known: Knowledge, contract: Contract) -> bool:
    """Whether making it exactly would win the game for those who bid it."""
    ours = stakes(known, contract)[1 if contract.bid.is_misere else contract.bid.tricks]
    return ours == float(team_of(contract.seat) == team_of(known.seat))


def _yet_to_speak(known: Knowledge) -> set[int]:
    return set(SEATS) - {known.seat, *(call.seat for call in known.auction.calls)}


def _is_inkle(known: Knowledge, bid: Bid) -> bool:
    return known.rules.inkles and bid.tricks == 6
