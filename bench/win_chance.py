"""Hold the chance of winning to games played out: `.venv/bin/python -m bench.win_chance`."""

import argparse
import os
from random import Random
from typing import NamedTuple

# Before NumPy loads: the products are too small to gain from its threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from fivehundred import Deal, Game, Rules
from fivehundred.bots import Steady
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.policy.network import networks_for
from fivehundred.bots.search.batches import WON
from fivehundred.bots.search.win_chance import chances_before
from training.win_chance import played_out

RULES = (
    "classic",
    "australian",
    "new_zealand",
    "quebec",
    "target=1000",
    "hands=4",
    "target=none,hands=4",
    "players=2",
    "players=3",
    "players=5",
    "players=6",
    "players=6,teams=3",
)
BANDS = 10


class Forecasts(NamedTuple):
    """By hand and side: the chance before the deal, and the share of that game that the side won."""

    said: Floats
    won: Floats

    def bands(self) -> list[tuple[float, float, int]]:
        """For each band of chances that came up: the mean said, the mean won, and how many."""
        band = np.minimum(self.said * BANDS, BANDS - 1).astype(int)
        found = (band == each for each in np.unique(band))
        return [(self.said[some].mean(), self.won[some].mean(), some.sum()) for some in found]

    def error(self) -> float:
        """The expected calibration error."""
        return sum(abs(said - won) * count for said, won, count in self.bands()) / self.said.size


def by_expert(rules: Rules, games: int, seed: int) -> Forecasts:
    """In the fast game, on deals that the network was not fitted to."""
    starts = np.array([before_the_deal(rules, (), 0, game % rules.players) for game in range(games)])
    rounds = played_out(starts, networks_for(rules.players), np.random.default_rng([seed, 1]))
    won = np.zeros((games, starts[0, f.SIDES]), np.float32)
    for each in rounds:
        won[each.games] = each.results[:, : won.shape[1], WON]
    numbers, states, _ = map(np.concatenate, zip(*rounds, strict=True))
    return Forecasts(chances_before(states), won[numbers])


def by_steady(rules: Rules, games: int, seed: int) -> Forecasts:
    """In the engine itself, by a player that the network has never seen."""
    random, steady, states, won = Random(seed), Steady(), list[Ints](), list[list[float]]()
    for _ in range(games):
        game = Game(rules)
        while not game.outcome:
            deal = Deal.shuffled(random, rules, game.next_dealer)
            states.append(before_the_deal(rules, game.scores, game.hands_played, deal.dealer))
            game = game.deal(deal)
            while game.to_act is not None:
                game = game.apply(steady.choose(game.knowledge(game.to_act)))
        sides = range(len(game.scores))
        winners = game.winners or [side for side in sides if game.scores[side] == max(game.scores)]
        won += [[(side in winners) / len(winners) for side in sides]] * len(game.sheet)
    return Forecasts(chances_before(np.array(states)), np.array(won, np.float32))


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold the chance of winning to games played out.")
    parser.add_argument("--games", type=int, default=1500, help="of expert's for each set of rules")
    parser.add_argument("--steady-games", type=int, default=250, help="likewise")
    parser.add_argument("--rules", action="append", help="in place of the usual ones")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name, play, games in (
        ("expert", by_expert, options.games),
        ("steady", by_steady, options.steady_games),
    ):
        found = []
        for rules in options.rules or RULES:
            found.append(play(Rules.parse(rules), games, options.seed))
            print(f"{name}, {rules}: off by {found[-1].error():.1%} on average", flush=True)
        every = Forecasts(*(np.concatenate(part, None) for part in zip(*found, strict=True)))
        print(f"{name}, in all: off by {every.error():.1%} on average")
        for said, won, count in every.bands():
            print(f"  said {said:.1%}, won {won:.1%}, of {count:,}")


if __name__ == "__main__":
    main()
