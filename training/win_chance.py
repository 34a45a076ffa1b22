"""Fit the chance of winning from a score to games between equal bots."""

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

# Before NumPy loads: the products are too small to gain from its threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from fivehundred import InvalidRules, Rules
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.policy.network import CLONED_PLAYERS, Network, clones, networks_for, save, softmax
from fivehundred.bots.search.batches import ENDS_GAME, WON, Batch, Choices
from fivehundred.bots.search.playouts import play_out
from fivehundred.bots.search.win_chance import FILE, described, move_on

from .learning import (
    Learner,
    first_weights,
    joined,
    layer_shapes,
    learner_of,
    log_chances,
    minibatches,
    subset,
)
from .tables import dealt, rules_to_train_on

# By players and teams: the share of `expert`'s games.
_SHARES = {(2, 2): 0.12, (3, 2): 0.12, (4, 2): 0.48, (5, 2): 0.1, (6, 2): 0.08, (6, 3): 0.1}
_LAYERS = (32, 48, 24)
# How much of a score's worth is taken from what happened, rather than from the guess at the next score.
_LAMBDA = 0.5
_PASSES, _MINIBATCH, _RATE = 30, 512, 0.004
_MOST_DEALS, _TABLES = 200, 2048


class Round(NamedTuple):
    """A hand of each of the `games` still on: the `states` before it, and the `results` of `Batch`."""

    games: Ints
    states: Ints
    results: Floats


class _Lesson(NamedTuple):
    games: Ints
    sides: Choices
    won: Floats  # By game and side. It is all zeros unless this hand ended the game.


def played_out(starts: Ints, networks: dict[str, Network], random: np.random.Generator) -> list[Round]:
    """Games for one number of players, with the same `networks` in every seat."""
    states, games, rounds = starts, np.arange(len(starts)), list[Round]()
    while len(games) and len(rounds) < _MOST_DEALS:
        batch = Batch(dealt(states, random.random((len(states), f.NAMING - 1))))
        play_out(batch, networks)
        rounds.append(Round(games, states.copy(), results := batch.results()))
        following, going = states.copy(), results[:, 0, ENDS_GAME] == 0
        move_on(following, batch.states, results)
        states, games = following[going], games[going]
    return rounds


def _start(players: int, teams: int, random: Random) -> Ints:
    """Every ending gets its turn. Half of the games begin at any score, as people reach odder ones."""
    options = rules_to_train_on(players, random).to_dict() | ({"teams": teams} if players == 6 else {})
    rules = None
    while rules is None:
        ending = {
            "target": random.choice((500, 500, 500, 1000, "none")),
            "win": random.choice(("any", "any", "contract", "contract_capped")),
            "failed": random.choice(("subtract", "subtract", "subtract", "to_defenders")),
            "hands": random.choice((None, None, None, None, 1, 2, 3, 4, 6, 8, 12, 20)),
        }
        with suppress(InvalidRules):
            rules = Rules.from_dict(options | (ending if random.random() < 0.7 else {}))
    most = 1000 if rules.target == "none" else rules.target
    scores = [10 * round(random.triangular(10 - most, most - 10, most / 2) / 10) for _ in rules.sides]
    return before_the_deal(rules, scores if random.random() < 0.5 else (), 0, random.randrange(players))


def lessons(games: int, seed: int, by_clones: bool) -> list[list[_Lesson]]:
    """For each batch of games, its rounds."""
    chooser, random, batches = Random(seed), np.random.default_rng(seed), []
    for (players, teams), share in _SHARES.items():
        if by_clones and players != CLONED_PLAYERS:
            continue
        networks = clones() if by_clones else networks_for(players)
        for some in minibatches(round(games * share), _TABLES, random):
            rounds = played_out(np.array([_start(players, teams, chooser) for _ in some]), networks, random)
            sides = rounds[0].states[0, f.SIDES]
            batches.append([_Lesson(r.games, described(r.states), r.results[:, :sides, WON]) for r in rounds])
    return batches


def fit(batches: Sequence[Sequence[_Lesson]], random: np.random.Generator) -> Network:
    """By temporal differences, which are far less noisy than who won."""
    every = joined([lesson.sides for rounds in batches for lesson in rounds])
    shapes = layer_shapes(every.positions.shape[1], every.rows.shape[1], *_LAYERS, 1)
    learner = learner_of(shapes, first_weights(shapes, random))
    rising = learner.network.row, learner.network.hidden, learner.network.output
    for weights in rising:
        weights[:] = np.abs(weights) / 4
    for done in range(_PASSES):
        wanted = np.concatenate([each.ravel() for rounds in batches for each in _targets(learner, rounds)])
        for which in minibatches(len(every.starts), _MINIBATCH, random):
            some, rows = subset(every, which)
            slope = np.exp(log_chances(learner.scores(some)[:, 0], some)) - wanted[rows]
            learner.descend(slope[:, None] / len(which), _RATE * (1 - done / _PASSES) ** 2)
            for weights in rising:
                np.maximum(weights, 0, out=weights)
    return learner.network


def _targets(learner: Learner, rounds: Sequence[_Lesson]) -> list[Floats]:
    ahead, targets = np.full_like(rounds[0].won, 1 / rounds[0].won.shape[1]), []
    for games, sides, won in reversed(rounds):
        targets.append(np.where(won.any(1, keepdims=True), won, ahead[games]))
        guess = softmax(learner.scores(sides).reshape(won.shape))
        ahead[games] = _LAMBDA * targets[-1] + (1 - _LAMBDA) * guess
    return targets[::-1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.win_chance", description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="of expert's")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=FILE, metavar="FILE")
    options = parser.parse_args()
    # `expert` gambles when it is behind, and `steady` does not, so neither alone says what a lead is worth.
    batches = lessons(options.games, options.seed, False) + lessons(options.games, options.seed + 1, True)
    save(options.output, {"win_chance": fit(batches, np.random.default_rng(options.seed))})
    hands = sum(len(lesson.games) for rounds in batches for lesson in rounds)
    print(f"Wrote {options.output}, from {hands:,} hands.")


if __name__ == "__main__":
    main()
