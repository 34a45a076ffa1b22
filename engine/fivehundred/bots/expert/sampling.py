"""Sampling whole deals that fit all that one seat knows."""

from collections.abc import Iterator
from random import Random

import numpy as np

from ...cards import Card
from ...deal import HAND_SIZE, Deal
from ...hand import Hand, Phase
from ...knowledge import Knowledge
from ..four_seats import SEATS
from ..solver import CARDS, INDEX
from ..solver.search import GONE
from . import metropolis
from .arrays import Floats, Ints
from .inference import clues, exchange_odds
from .metropolis import IMPOSSIBLE

_BATCH = 8


def sample_deals(known: Knowledge, random: Random) -> Iterator[Ints]:
    """An endless stream of deals. Each gives the seat that holds each of `CARDS`, or `GONE`."""
    contract, plays = known.contract, known.tricks.plays
    shown = {known.seat: known.held}
    if contract and known.open_hand is not None:
        shown[contract.seat] = known.open_hand
    seen = np.zeros((len(SEATS), len(CARDS)))
    owners = np.full(len(CARDS), GONE)
    for seat, cards in shown.items():
        owners[[INDEX[card] for card in cards]] = seat
        seen[seat, owners == seat] = 1
    for played in plays:
        seen[played.seat, INDEX[played.card]] = 1
    unseen = [
        card for card in known.rules.pack if not seen[:, INDEX[card]].any() and card not in known.discards
    ]
    hidden = np.array([INDEX[card] for card in unseen], np.int64)
    places = [seat for seat in SEATS if seat not in shown for _ in range(HAND_SIZE - int(seen[seat].sum()))]
    owners[hidden[: len(places)]] = places

    found = list(clues(known))
    rows = [(c.seat, c.threshold - c.weights @ seen[c.seat], c.sharpness, c.floor) for c in found]
    table = np.array(rows, float).reshape(-1, 4)
    weights = np.array([clue.weights for clue in found], float).reshape(-1, len(CARDS))
    odds = _odds(known, unseen)
    while len(
        batch := metropolis.shuffle_hidden(
            owners, hidden, odds, table, weights, _BATCH, random.getrandbits(32)
        )
    ):
        yield from batch


def as_hand(known: Knowledge, owners: Ints) -> Hand:
    """The `Hand` as it would stand in one sampled deal."""
    piles: list[list[int]] = [[] for _ in range(GONE + 1)]
    for index, owner in enumerate(owners.tolist()):
        piles[owner].append(index)
    held = tuple(known.tricks.ranking.sorted(CARDS[index] for index in piles[seat]) for seat in SEATS)
    played = {each.card for each in known.tricks.plays}
    aside = tuple(CARDS[i] for i in piles[GONE] if CARDS[i] in known.rules.pack and CARDS[i] not in played)
    discards = aside if known.phase is Phase.PLAY and known.contract else ()
    deal = Deal(known.auction.dealer, held, aside)
    return Hand(deal, known.auction, known.tricks, held, known.phase, known.to_act, discards)


def _odds(known: Knowledge, unseen: list[Card]) -> Floats:
    contract, tricks = known.contract, known.tricks
    odds = np.zeros((len(SEATS) + 1, len(CARDS)))
    if contract and contract.seat != known.seat:
        odds += exchange_odds(contract, known.rules.kitty)
    joker, ranking = INDEX[Card.JOKER], tricks.ranking
    for seat in SEATS:
        voids = tricks.renounced(seat)
        odds[seat, [INDEX[card] for card in unseen if ranking.suit_of(card) in voids]] = IMPOSSIBLE
        if voids and known.rules.joker_forced and tricks.sitting_out is not None and not tricks.joker_suit:
            odds[seat, joker] = IMPOSSIBLE
    if contract and tricks.joker_suit:
        odds[np.arange(len(odds)) != contract.seat, joker] = IMPOSSIBLE
    return odds
