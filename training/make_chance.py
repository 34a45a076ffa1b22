"""Fit the estimate of a contract's chance to hands that the policy bids, and then plays as that contract."""

import argparse
import os
from pathlib import Path
from typing import NamedTuple

# Before NumPy loads: the products are too small to gain from its threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from fivehundred.bots.advice.estimate import FILE, GOALS, with_terms
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.auction import make_bid, may_bid
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.scoring import contractors_tricks
from fivehundred.bots.fast.tables import BID_COUNT, BID_TRICKS, PASS, REDEAL
from fivehundred.bots.policy.network import Network, networks_for, save
from fivehundred.bots.policy.observation import AUCTION
from fivehundred.bots.search.batches import Batch, Choices, choices
from fivehundred.bots.search.playouts import play_out

from .learning import first_weights, layer_shapes, learner_of, minibatches
from .tables import Tables

_SHARES = {2: 0.12, 3: 0.12, 4: 0.48, 5: 0.12, 6: 0.16}
_LAYERS = (32, 64, 32)
_PASSES, _MINIBATCH, _RATE, _DECAY = 6, 256, 0.004, 0.1
_TABLES = 512
# The policy's choice is blurred this much, so that the bids which it just avoids are met too.
_BLUR, _ANY_BID = 4.0, 0.3


class _Lessons(NamedTuple):
    positions: Floats
    rows: Floats
    bids: Ints
    tricks: Ints


def lessons(players: int, count: int, random: np.random.Generator) -> list[_Lessons]:
    """One for each turn to bid, in games that the policy plays."""
    tables, networks, found = Tables(players, _TABLES, random), networks_for(players), list[_Lessons]()
    while sum(len(each.bids) for each in found) < count:
        batch = Batch(tables.deal())
        while (turn := batch.next_turn())[0] == AUCTION:
            offered = batch.choices(turn[1])
            scores = networks["auction"].scores(offered.positions, offered.rows, offered.owners)[:, 0]
            blurred = scores + _BLUR * random.gumbel(size=len(scores)).astype(np.float32)
            blurred[np.isin(offered.actions, (PASS, REDEAL))] = -1e9
            liked = offered.actions[offered.best(blurred)]
            found.append(_played(batch.states[turn[1]], liked, networks, random))
            batch.play(turn[1], networks["auction"])
        play_out(batch, networks)
        tables.score(batch.states, batch.results())
    return found


def _played(states: Ints, bids: Ints, networks: dict[str, Network], random: np.random.Generator) -> _Lessons:
    for index in np.flatnonzero(np.isin(bids, (PASS, REDEAL)) | (random.random(len(bids)) < _ANY_BID)):
        legal = (bid for bid in random.permutation(BID_COUNT) if bid not in (PASS, REDEAL))
        bids[index] = next((bid for bid in legal if may_bid(states[index], bid)), PASS)
    states, bids = states[bids != PASS], bids[bids != PASS]
    seen = choices(states, bids[:, None].copy(), np.ones_like(bids))
    rows = with_terms(states, bids, seen.rows)
    for state, bid in zip(states, bids, strict=True):
        state[f.INKLES] = 0
        make_bid(state, bid)
        while state[f.PHASE] == f.BIDDING:
            make_bid(state, PASS)
    play_out(Batch(states), networks)
    return _Lessons(seen.positions, rows, bids, np.array(list(map(contractors_tricks, states)), np.int64))


def fit(every: _Lessons, random: np.random.Generator) -> Network:
    """A contract of tricks teaches the chance of every number of them."""
    shapes = layer_shapes(every.positions.shape[1], every.rows.shape[1], *_LAYERS, len(GOALS))
    learner = learner_of(shapes, flat := first_weights(shapes, random))
    counts = (BID_TRICKS[every.bids, None] == 0) == (GOALS == 0)
    reached = np.where(GOALS == 0, every.tricks[:, None] == 0, every.tricks[:, None] >= GOALS)
    for done in range(_PASSES):
        rate = _RATE * (1 - done / _PASSES) ** 2
        for which in minibatches(len(every.bids), _MINIBATCH, random):
            each = np.arange(len(which))
            odds = learner.scores(Choices(every.positions[which], every.rows[which], each, each, each))
            learner.descend(counts[which] * (1 / (1 + np.exp(-odds)) - reached[which]) / len(which), rate)
            flat *= 1 - _DECAY * rate
    return learner.network


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.make_chance", description=__doc__)
    parser.add_argument("--hands", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=FILE, metavar="FILE")
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    parts = [each for n, share in _SHARES.items() for each in lessons(n, int(options.hands * share), random)]
    every = _Lessons(*map(np.concatenate, zip(*parts, strict=True)))
    save(options.output, {"make_chance": fit(every, random)})
    print(f"Wrote {options.output}, from {len(every.bids):,} hands.")


if __name__ == "__main__":
    main()
