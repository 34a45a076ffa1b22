"""Inferring the hidden cards from the auction and the exchange, by the bots' own conventions."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...bids import Bid
from ...cards import Card, Suit
from ...deal import HAND_SIZE
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Contract
from ...ranking import Ranking
from ..four_seats import SEATS, partner_of
from ..solver import CARDS
from .arrays import Floats

# In tricks, by height.
_TRUMP = 0.58
_TRUMP_HONOURS: dict[float, float] = {18: 0.75, 17: 0.6, 16: 0.4, 14: 0.2, 13: 0.15}
_SIDE_HONOURS: dict[float, float] = {14: 0.6, 13: 0.22, 12: 0.06}
_NO_TRUMP_HONOURS: dict[float, float] = {18: 1.4, 14: 1.05, 13: 0.52, 12: 0.22, 11: 0.1}
# The tricks that a bidder counts on from partner, lead and kitty, and those that the exchange then adds.
_HELP, _HELP_OF_BIG_KITTY, _GAIN_PER_KITTY_CARD, _TRUMPS_PER_KITTY_CARD = 3.1, 0.55, 0.27, 0.27
# People bid oddly now and then, so no clue rules a deal out.
_DOUBT = 0.02

# How often a contractor who has a card puts it away, by rank.
_DISCARDED: dict[float, float] = {15: 0.002, 14: 0.02, 13: 0.2, 12: 0.4, 11: 0.5}
_DISCARDED_LOW, _DISCARDED_TRUMP, _DISCARDED_AT_NO_TRUMPS = 0.55, 0.002, 0.65
_DISCARDED_IN_MISERE: dict[float, float] = {
    15: 0.99,
    14: 0.8,
    13: 0.7,
    12: 0.55,
    11: 0.35,
    10: 0.2,
    9: 0.1,
    8: 0.05,
}
_MISERE_LOWNESS = 0.33


class Clue(NamedTuple):
    """Evidence that a seat's ten cards, summed by `weights`, probably come to more than `threshold`."""

    seat: int
    weights: Floats
    threshold: float
    sharpness: float  # Below zero for "less than".
    floor: float = _DOUBT


def clues(known: Knowledge) -> Iterator[Clue]:
    rules, calls = known.rules, known.auction.calls
    help_ = _HELP + _HELP_OF_BIG_KITTY * (rules.kitty > 3)
    exchanged = known.contract.seat if known.contract and known.phase is Phase.PLAY else None
    for number, (seat, bid, _) in enumerate(calls):
        if seat == known.seat or bid.is_misere:
            continue
        before = [call for call in calls[:number] if call.bid is not Bid.PASS]
        ours = [call for call in before if call.seat in (seat, partner_of(seat)) and call.bid.tricks]
        if bid is Bid.PASS:
            if all(call.seat != seat for call in before):
                yield from _clues_from_pass(known, seat, before[-1].bid if before else None, help_)
            continue
        kitty = rules.kitty * (seat == exchanged and known.contract == (seat, bid))
        gain, longer = _GAIN_PER_KITTY_CARD * kitty, _TRUMPS_PER_KITTY_CARD * kitty
        first = next((call for call in ours if call.bid.trumps is bid.trumps), None)
        if first is None:
            promised, length = bid.tricks - help_ + gain, 3.7 + longer
            yield Clue(seat, _strength(bid.trumps), promised + 1.7, -2)
        elif first.seat == seat:
            promised, length = bid.tricks - help_ + gain - 1.2, 3.7 + longer
        else:
            promised, length = 1.4 + 0.8 * (bid.tricks - first.bid.tricks) + gain, 2.4 + longer
        yield Clue(seat, _strength(bid.trumps), promised - 0.2, 3 if kitty else 4)
        if bid.trumps:
            yield Clue(seat, _length(bid.trumps, bid.trumps), length, 2 if kitty else 4)
        if bid.tricks == HAND_SIZE:
            yield Clue(seat, np.array([float(card is Card.JOKER) for card in CARDS]), 0.5, 10, 0.1)
    if exchanged not in (None, known.seat) and known.contract and (trumps := known.contract.bid.trumps):
        # Discards go to emptying a suit.
        yield from (
            Clue(known.contract.seat, _length(s, trumps), 0.5, -10, 0.35) for s in Suit if s is not trumps
        )


def exchange_odds(contract: Contract, kitty: int) -> Floats:
    """The log-odds that each seat, and last the discards, has each card after the exchange."""
    odds = np.zeros((len(SEATS) + 1, len(CARDS)))
    shares, had = _discarded(contract.bid), HAND_SIZE + kitty
    shares = shares / (shares + (1 - shares) * 3 / kitty)
    odds[contract.seat] = np.log((1 - shares) * had / HAND_SIZE)
    odds[-1] = np.log(shares * had / kitty)
    if contract.bid.is_misere:
        odds[[contract.seat, -1]] -= _MISERE_LOWNESS * np.array([card.rank for card in CARDS])
    return odds


def _clues_from_pass(known: Knowledge, seat: int, standing: Bid | None, help_: float) -> Iterator[Clue]:
    ladder = known.rules.ladder
    offered = ladder[ladder.index(standing) + 1 :] if standing else ladder
    for suit in Suit:
        cheapest = next((bid.tricks for bid in offered if bid.trumps is suit), HAND_SIZE)
        if cheapest <= 8:
            yield Clue(seat, _strength(suit), cheapest - help_ + 0.6, -3, 0.05)


@cache
def _strength(trumps: Suit | None) -> Floats:
    ranking = Ranking.of(trumps)

    def worth(card: Card) -> float:
        if trumps and ranking.suit_of(card) is trumps:
            return _TRUMP + _TRUMP_HONOURS.get(ranking.height(card), 0)
        return (_SIDE_HONOURS if trumps else _NO_TRUMP_HONOURS).get(ranking.height(card), 0)

    return np.array([worth(card) for card in CARDS])


@cache
def _length(suit: Suit, trumps: Suit) -> Floats:
    return np.array([float(Ranking.of(trumps).suit_of(card) is suit) for card in CARDS])


@cache
def _discarded(bid: Bid) -> Floats:
    def share(card: Card) -> float:
        if bid.is_misere:
            return _DISCARDED_IN_MISERE.get(card.rank, 0.02)
        if bid.trumps and Ranking.of(bid.trumps).suit_of(card) is bid.trumps:
            return _DISCARDED_TRUMP
        return _DISCARDED.get(card.rank, _DISCARDED_LOW) * (1 if bid.trumps else _DISCARDED_AT_NO_TRUMPS)

    return np.array([share(card) for card in CARDS])
