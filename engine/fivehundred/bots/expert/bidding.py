"""Bidding for the best chance of the game, within the conventions that a partner expects."""

from collections.abc import Iterator
from typing import NamedTuple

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

# Open cards flatter a contractor, whose partner cannot really see what is wanted. This is in tricks.
_OPEN_CARDS_BIAS = 0.3
# Misères were learnt against `steady`, and others defend them better. This is in log-odds.
_BETTER_DEFENCE = {Bid.MISERE: 0.3, Bid.OPEN_MISERE: 0.8}
_OTHERS_MISERE_MAKES = 0.7
# A partner trusts a bid, so it is made with less than this chance only to save the game.
_LEAST_CHANCE, _LEAST_CHANCE_TO_SAVE = 0.55, 0.15
# In points: what each player who has yet to speak is likely to make of a hand that we pass.
_PARTNER_TO_SPEAK, _OPPONENT_TO_SPEAK = 50, -50
_INKLE_POINTS = 25
_PER_TRICK = 0.004


class _Prospect(NamedTuple):
    bid: Bid
    wins_game: float
    makes: float


def advise_bid(known: Knowledge) -> Advice:
    standing = known.auction.contract
    ours = standing is not None and team_of(standing.seat) == team_of(known.seat)
    if standing and ours and (standing.bid.is_misere or _ends_game(known, standing)):
        return Advice(Bid.PASS, f"Your team's {standing.bid.label} is enough.")
    passing = _passing(known, standing)
    least = _LEAST_CHANCE_TO_SAVE if standing and not ours and _ends_game(known, standing) else _LEAST_CHANCE
    prospects = list(_prospects(known, passing))
    sound = [prospect for prospect in prospects if prospect.makes >= least and prospect.wins_game > passing]
    if sound:
        bid, _, makes = max(sound, key=lambda prospect: prospect.wins_game)
        if _is_inkle(known, bid):
            return Advice(bid, f"{bid.label} shows your partner your best suit.")
        saving = " It may keep the others from winning the game." if makes < _LEAST_CHANCE else ""
        return Advice(bid, f"You make {bid.label} about {makes:.0%} of the time.{saving}")
    if not prospects:
        return Advice(Bid.PASS, "You have no suit to show, and no support to give.")
    bid, _, makes = max(prospects, key=lambda prospect: prospect.makes)
    return Advice(Bid.PASS, f"Your best bid, {bid.label}, makes only {makes:.0%}: not enough here.")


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


def _prospects(known: Knowledge, passing: float) -> Iterator[_Prospect]:
    """Each bid that the conventions allow."""
    legal = known.legal_bids
    for trumps in strains(known):
        chances = evaluator.tricks(known, known.seat, trumps, -_OPEN_CARDS_BIAS)
        # Of two bids that are both as good as sure, a partner expects the better suit.
        preference = _PER_TRICK * (float(chances @ np.arange(len(chances))) - 7)
        for bid in legal:
            if bid.tricks and bid.trumps is trumps and (bid.tricks < HAND_SIZE or Card.JOKER in known.held):
                makes = float(chances[bid.tricks :].sum())
                if _is_inkle(known, bid):
                    worth = passing + makes * (chance_with(known, _INKLE_POINTS) - chance_with(known, 0))
                else:
                    worth = _worth(known, Contract(known.seat, bid), chances) + preference
                yield _Prospect(bid, worth, makes)
    for bid in legal:
        if bid.is_misere and misere_risk(known.held, known.rules) < evaluator.MOST_RISK[bid]:
            makes = evaluator.misere_makes(known, bid, -_BETTER_DEFENCE[bid])
            yield _Prospect(
                bid, _worth(known, Contract(known.seat, bid), np.array([1 - makes, makes])), makes
            )


def _passing(known: Knowledge, standing: Contract | None) -> float:
    if standing is None:
        waiting = _yet_to_speak(known)
        partner = partner_of(known.seat) in waiting
        return chance_with(known, _PARTNER_TO_SPEAK * partner + _OPPONENT_TO_SPEAK * (len(waiting) - partner))
    if standing.bid.is_misere:
        return _worth(known, standing, np.array([1 - _OTHERS_MISERE_MAKES, _OTHERS_MISERE_MAKES]))
    chances = evaluator.tricks(known, standing.seat, standing.bid.trumps, -_OPEN_CARDS_BIAS)
    return _worth(known, standing, chances)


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
