import argparse
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from time import process_time

# Before NumPy loads: the products are too small to gain from its threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from fivehundred import Rules
from fivehundred.bots import Expert
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.policy.network import Network, load, networks_for
from fivehundred.bots.policy.observation import HEADS
from training.tables import dealt

from .hands import Played, play_hand
from .tables import LineUp

_HANDS_AT_ONCE = 1024


def gain(by_hand: Floats) -> str:
    """The mean of points and of the chance of winning, each with its 95% interval."""
    mean, reach = by_hand.mean(0), 1.96 * by_hand.std(0) / np.sqrt(max(1, len(by_hand) - 1))
    return f"{mean[0]:+.1f} ±{reach[0]:.1f} points a hand, {mean[1]:+.2%} ±{reach[1]:.2%} of a game"


def report(hands: Sequence[Played]) -> str:
    as_dealt, reshuffled = np.zeros((2, len(hands), len(HEADS), 2), np.float32)
    for number, hand in enumerate(hands):
        for each in hand.departures:
            as_dealt[number, each.head] += each.as_dealt
            reshuffled[number, each.head] += each.reshuffled
    departures = sum(len(hand.departures) for hand in hands) / len(hands)
    lines = [
        f"{len(hands):,} hands, with {departures:.1f} departures from the first thought in each",
        f"as dealt: {gain(as_dealt.sum(1))}",
        f"reshuffled: {gain(reshuffled.sum(1))}",
        *(f"  {name}: {gain(reshuffled[:, head])}" for head, name in enumerate(HEADS)),
        f"complaints: {dict(sum((hand.complaints for hand in hands), Counter[str]())) or 'none'}",
    ]
    return "\n".join(lines)


def gains_of_weights(weights: dict[str, Network], rules: Rules, seed: int, hands: int) -> Floats:
    """By hand: what the first side gains by playing with these, in place of the shipped ones."""
    random, shipped, gains = np.random.default_rng(seed), networks_for(rules.players), []
    waiting = np.array([before_the_deal(rules, (), 0, dealer) for dealer in range(rules.players)])
    for start in range(0, hands, _HANDS_AT_ONCE):
        numbers = np.arange(start, min(hands, start + _HANDS_AT_ONCE))
        deals = dealt(waiting[numbers % rules.players], random.random((len(numbers), f.NAMING - 1)))
        gains.append(
            LineUp(0, weights, shipped).play_out(deals) - LineUp(0, shipped, shipped).play_out(deals)
        )
    return np.concatenate(gains)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the same deals with and without expert's search.")
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=200, help="the most deals to imagine for a move")
    parser.add_argument("--weights", type=Path, help="compare these with the shipped ones, with no search")
    parser.add_argument("--rules", type=Rules.parse, default=Rules())
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.weights:
        print(gain(gains_of_weights(load(options.weights), options.rules, options.seed, options.hands)))
        return
    expert = Expert(think=None, samples=options.samples, seed=options.seed)
    print(report([play_hand(expert, options.rules, options.seed, hand) for hand in range(options.hands)]))
    print(f"{process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
