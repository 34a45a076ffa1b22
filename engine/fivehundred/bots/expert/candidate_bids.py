"""The bids that the conventions allow, and what each is worth if it stands."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...bids import Bid
from ...cards import Card, Suit
from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...moves import Contract
from ..four_seats import SEATS, partner_of, team_of
from ..heuristics.hand_strength import fits_no_trumps, has_suit, has_support, misere_risk
from ..heuristics.suits import SUITS
from ..steady.bidding import is_inkle
from . import trick_network
from .arrays import Floats
from .win_chance import win_chance_after, win_chances

# Open cards flatter a contractor, whose partner cannot really see what is wanted. This is in tricks.
_OPEN_CARDS_BIAS = 0.3
# Misères were learnt against `steady`, and others defend them better. This is in log-odds.
_BETTER_DEFENCE = {Bid.MISERE: 0.3, Bid.OPEN_MISERE: 0.8}
_OTHERS_MISERE_MAKES = 0.7
# In points: what each player who has yet to speak is likely to make of a hand that we pass.
_PARTNER_TO_SPEAK, _OPPONENT_TO_SPEAK = 50, -50
_INKLE_POINTS = 25
_PER_TRICK = 0.004


class Prospect(NamedTuple):
    """A bid, with the chances of winning the game, of making it and of overtricks, if it stands.

    For a pass, the last two are the standing contract's.
    """

    bid: Bid
    wins_game: float
    makes: float
    overtricks: float = 0


def pass_prospect(known: Knowledge) -> Prospect:
    if (standing := known.auction.contract) is None:
        waiting = set(SEATS) - {known.seat, *(call.seat for call in known.auction.calls)}
        partner = partner_of(known.seat) in waiting
        points = _PARTNER_TO_SPEAK * partner + _OPPONENT_TO_SPEAK * (len(waiting) - partner)
        return Prospect(Bid.PASS, win_chance_after(known, points), 0)
    if standing.bid.is_misere:
        chances = np.array([1 - _OTHERS_MISERE_MAKES, _OTHERS_MISERE_MAKES])
    else:
        chances = trick_network.trick_chances(known, standing.seat, standing.bid.trumps, -_OPEN_CARDS_BIAS)
    return _prospect(known, standing, chances)._replace(bid=Bid.PASS)


def bid_prospects(known: Knowledge, passed: Prospect) -> Iterator[Prospect]:
    legal = known.legal_bids
    for trumps in strains(known):
        chances = trick_network.trick_chances(known, known.seat, trumps, -_OPEN_CARDS_BIAS)
        # Of two bids that are both as good as sure, a partner expects the better suit.
        preference = _PER_TRICK * (float(chances @ np.arange(len(chances))) - 7)
        for bid in legal:
            if bid.tricks and bid.trumps is trumps and (bid.tricks < HAND_SIZE or Card.JOKER in known.held):
                prospect = _prospect(known, Contract(known.seat, bid), chances)
                worth = prospect.wins_game + preference
                if is_inkle(known, bid):
                    hint = win_chance_after(known, _INKLE_POINTS) - win_chance_after(known, 0)
                    worth = passed.wins_game + prospect.makes * hint
                yield prospect._replace(wins_game=worth)
    for bid in legal:
        if bid.is_misere and misere_risk(known.held, known.rules) < trick_network.MOST_RISK[bid]:
            makes = trick_network.misere_makes(known, bid, -_BETTER_DEFENCE[bid])
            yield _prospect(known, Contract(known.seat, bid), np.array([1 - makes, makes]))


def strains(known: Knowledge) -> list[Suit | None]:
    """The trumps that this hand may bid, with None for no-trumps.

    A new suit shows length, a raise shows support, and no-trumps shows stoppers.
    """
    held = known.held

    def may_bid(trumps: Suit | None) -> bool:
        if (first := first_to_name(known, trumps)) is not None:
            return first == known.seat or has_support(held, trumps)
        return has_suit(held, trumps) if trumps else fits_no_trumps(held)

    offered = {bid.trumps for bid in known.legal_bids if bid.tricks}
    return [trumps for trumps in (*SUITS, None) if trumps in offered and may_bid(trumps)]


def first_to_name(known: Knowledge, trumps: Suit | None) -> int | None:
    """The seat in our team that first bid these trumps, if any."""
    named = (call.seat for call in known.auction.calls if call.bid.tricks and call.bid.trumps is trumps)
    return next((seat for seat in named if team_of(seat) == team_of(known.seat)), None)


def if_made_and_failed(known: Knowledge, contract: Contract) -> tuple[float, float]:
    """Our chance of the game if it makes exactly, and if it fails by one."""
    worth, need = win_chances(known, contract), _need(contract.bid)
    return worth[need], worth[need - 1]


def ends_game(known: Knowledge, contract: Contract) -> bool:
    """Whether making it exactly would win the game for those who bid it."""
    return if_made_and_failed(known, contract)[0] == float(team_of(contract.seat) == team_of(known.seat))


def _prospect(known: Knowledge, contract: Contract, chances: Floats) -> Prospect:
    need, worth = _need(contract.bid), float(chances @ win_chances(known, contract))
    return Prospect(contract.bid, worth, float(chances[need:].sum()), float(chances[need + 1 :].sum()))


def _need(bid: Bid) -> int:
    return 1 if bid.is_misere else bid.tricks
