"""The network that predicts what a bid gains over a pass, once the rest of the auction is allowed for.

A `Prospect` supposes that its bid stands. Really a low bid may be raised, and a high one shuts the others
out. training/auction_network.py learns the weights.
"""

from collections.abc import Sequence

import numpy as np

from ...bids import Bid
from ...knowledge import Knowledge
from ...moves import Contract
from ..four_seats import SEATS, other_team, partner_of, team_of
from ..heuristics.hand_strength import strength
from ..heuristics.suits import SUITS
from ..steady.bidding import is_inkle
from . import trick_network
from .arrays import Floats
from .candidate_bids import Prospect, ends_game, first_to_name, if_made_and_failed
from .win_chance import win_chance_after

WEIGHTS = trick_network.WEIGHTS.with_name("auction_network.npz")
# Differences in the chance of the game are small, and a network learns best from numbers near one.
SCALE = 5


def gains(known: Knowledge, passed: Prospect, bids: Sequence[Prospect]) -> Floats:
    """What each bid adds to the chance of winning the game, compared with a pass."""
    _, outputs = trick_network.forward(trick_network.load_weights(WEIGHTS), features(known, passed, bids))
    return np.asarray(outputs[:, 0] / SCALE + [bid.wins_game - passed.wins_game for bid in bids])


def features(known: Knowledge, passed: Prospect, bids: Sequence[Prospect]) -> Floats:
    position = _position(known, passed)
    return np.array([position + _bid(known, passed, bid) for bid in bids], np.float32)


def _position(known: Knowledge, passed: Prospect) -> list[float]:
    calls, standing, team = known.auction.calls, known.auction.contract, team_of(known.seat)
    last, bidders = {call.seat: call.bid for call in calls}, {c.seat for c in calls if c.bid is not Bid.PASS}
    row: list[float] = [known.seat in bidders]
    for seat in ((known.seat + step) % len(SEATS) for step in (1, 2, 3)):
        row += (seat not in last, last.get(seat) is Bid.PASS, seat in bidders)
    if standing:
        ours, (made, failed) = team_of(standing.seat) == team, if_made_and_failed(known, standing)
        row += (ours, not ours, passed.makes * ours, passed.makes * (not ours), 2 * (made - failed))
        row += (standing.bid.points / 200, standing.bid.is_misere, ends_game(known, standing))
    else:
        row += [0] * 8
    now, defence = win_chance_after(known, 0), sum(strength(known.held, suit) for suit in SUITS) / len(SUITS)
    row += (SCALE * (passed.wins_game - now), 2 * now - 1, defence - 3, known.rules.inkles)
    return [*row, known.scores[team] / 300, known.scores[other_team(team)] / 300]


def _bid(known: Knowledge, passed: Prospect, prospect: Prospect) -> list[float]:
    bid, now = prospect.bid, win_chance_after(known, 0)
    made, failed = if_made_and_failed(known, Contract(known.seat, bid))
    row = [SCALE * (prospect.wins_game - passed.wins_game), 2 * prospect.makes - 1, prospect.overtricks]
    row += (SCALE * (made - now), SCALE * (failed - now), made == 1, failed == 0, bid.points / 200)
    row += (bid.tricks == tricks for tricks in range(6, 11))
    row += (bid is Bid.MISERE, bid is Bid.OPEN_MISERE, is_inkle(known, bid))
    if bid.is_misere:
        return row + [0] * 4
    first, worth = first_to_name(known, bid.trumps), strength(known.held, bid.trumps)
    return [*row, bid.trumps is None, first == known.seat, first == partner_of(known.seat), worth / 2 - 2]
