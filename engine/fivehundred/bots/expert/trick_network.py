"""The network that predicts a contract's tricks from one hand and the auction.

training/trick_network.py learns the weights.
"""

from functools import cache
from pathlib import Path

import numpy as np

from ...bids import Bid
from ...cards import Card, Suit
from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...ranking import Ranking
from ..four_seats import SEATS, partner_of, team_of
from ..heuristics.hand_strength import misere_risk, strength
from ..heuristics.suits import SUITS, by_suit, rest_of_pack
from .arrays import Floats

WEIGHTS = Path(__file__).with_name("trick_network.npz")
TRICKS = np.arange(1, HAND_SIZE + 1)

# No hand worse than this was played out, so none is bid.
MOST_RISK = {Bid.MISERE: 6, Bid.OPEN_MISERE: 3}

_SUIT_WIDTH = 9
_TOP_CARDS = 6
_SEAT_WIDTH = 10
FEATURES = len(SUITS) * _SUIT_WIDTH + len(SEATS) * _SEAT_WIDTH + 9


def features(known: Knowledge, contractor: int, trumps: Suit | None) -> Floats:
    """The network's input for one contract.

    Suits go trumps first and then by length, and seats from our own, so that like deals look alike.
    """
    ranking = Ranking.of(trumps)
    mine, whole = by_suit(known.held, ranking), rest_of_pack((), known.rules.pack, ranking)
    suits = sorted(SUITS, key=lambda s: (s is not trumps, -len(mine[s]), -sum(card.rank for card in mine[s])))
    row: list[float] = []
    for suit in suits:
        length = len(mine[suit])
        row += (card in mine[suit] for card in whole[suit][:_TOP_CARDS])
        row += (length / 3, length == 0, length == 1)
    strains, named = [*suits, None], set()
    seats = [[0.0] * _SEAT_WIDTH for _ in SEATS]
    # Where bidding starts at seven, an opening pass says what a pass over a bid of six says elsewhere.
    standing = known.rules.minimum_bid - 1.0
    for seat, bid, _ in known.auction.calls:
        about = seats[(seat - known.seat) % len(SEATS)]
        if bid.tricks:
            about[strains.index(bid.trumps)] = (bid.tricks - 5) / 2
            if bid.trumps is trumps and (partner_of(seat), trumps) not in named:
                about[5] = about[5] or (bid.tricks - 5) / 2
            named.add((seat, bid.trumps))
            about[6] += 1
        elif bid.is_misere:
            about[7] = 1
        elif not any(about):
            about[8], about[9] = 1, (standing - 5) / 2
        standing = bid.tricks or (7.5 if bid.is_misere else standing)
    # Our own bids tell us nothing that our cards do not.
    seats[0] = [float(seat == (contractor - known.seat) % len(SEATS)) for seat in SEATS] + [0.0] * 6
    ours, worth = team_of(contractor) == team_of(known.seat), strength(known.held, trumps) / 3
    row += (value for about in seats for value in about)
    row += (trumps is None, trumps in (Suit.HEARTS, Suit.DIAMONDS), len(mine[None]), known.rules.kitty > 3)
    row += (worth * ours, worth * (not ours), worth * (contractor == known.seat), known.rules.inkles, ours)
    return np.array(row, np.float32)


def misere_features(known: Knowledge) -> Floats:
    risk, ranks = misere_risk(known.held, known.rules), sorted(card.rank for card in known.held)
    bids = sum(call.bid.tricks > 0 for call in known.auction.calls)
    row = [1, risk / 4, risk**0.5, known.rules.kitty > 3, Card.JOKER in known.held, bids / 2]
    return np.array([*row, sum(ranks[:7]) / 10 - 5, sum(ranks[7:]) / 10 - 3])


def forward(weights: dict[str, Floats], rows: Floats) -> tuple[Floats, Floats]:
    """Run a network, giving its hidden layer and its outputs.

    The trick network's outputs are the open-cards tricks and the log of their spread.
    """
    hidden = np.maximum(0, rows @ weights["into"] + weights["into_bias"])
    return hidden, hidden @ weights["out"] + rows @ weights["across"] + weights["out_bias"]


def at_least(outputs: Floats, shift: float = 0) -> Floats:
    """The chances of at least one trick, two, and so on."""
    margins = (outputs[..., :1] + shift - TRICKS + 0.5) / np.exp(outputs[..., 1:])
    return np.asarray(1 / (1 + np.exp(-margins.clip(-30, 30))))


def trick_chances(known: Knowledge, contractor: int, trumps: Suit | None, shift: float) -> Floats:
    """The chance of each number of tricks from none to ten, with `shift` more than open cards would give."""
    _, outputs = forward(load_weights(), features(known, contractor, trumps))
    return np.asarray(-np.diff(at_least(outputs, shift), prepend=1, append=0))


def misere_makes(known: Knowledge, bid: Bid, shift: float) -> float:
    """The chance of making a misère.

    It is learned from hands played out, since with open cards almost every misère is beaten.
    """
    odds = misere_features(known) @ load_weights()[bid.name.lower()]
    return float(1 / (1 + np.exp(-odds - shift)))


@cache
def load_weights(path: Path = WEIGHTS) -> dict[str, Floats]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
