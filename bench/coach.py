"""Hold the coach to costs found by play-outs: `.venv/bin/python -m bench.coach`."""

import argparse
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from random import Random
from statistics import median
from time import process_time

# Before NumPy loads, as on a server. Its idle threads would count as the review's time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from fivehundred import Bid, Deal, Discard, Game, Move, Phase, Play, to_record
from fivehundred.bots import Steady
from fivehundred.bots.coach import review_hand, warm_up
from fivehundred.records.review import MoveMade

from . import playouts

BLUNDER = 100
SCREENING_DEALS, JUDGING_DEALS = 30, 300
MOST_PLANTED = 3
# Where each hand's blunders go, in turn.
PHASES = (Phase.AUCTION, Phase.PLAY, Phase.EXCHANGE, Phase.PLAY, Phase.PLAY)


@dataclass
class Findings:
    seconds: float = 0
    blunders: list[tuple[Phase, bool]] = field(default_factory=list)  # Whether the coach found each.
    mistakes: list[tuple[Phase, bool]] = field(default_factory=list)  # Whether each really costs points.


def examine(seed: str, phase: Phase) -> Findings:
    random = Random(seed)
    positions, planted, game = _hand_with_blunders(phase, random)
    warm_up()
    started = process_time()
    decisions = review_hand(to_record(game), 1)["decisions"]
    findings = Findings(process_time() - started)
    for step, ((position, made), decision) in enumerate(zip(positions, decisions, strict=True)):
        if step in planted and playouts.cost(position, made, planted[step], JUDGING_DEALS, random) >= BLUNDER:
            findings.blunders.append((position.phase, "better" in decision))
        if "better" in decision:
            gain = playouts.cost(position, made, _move(decision["better"]), JUDGING_DEALS, random)
            findings.mistakes.append((position.phase, gain > 0))
        # The judge reads bids and discards as steady's, so it cannot go on past one that is not.
        if step in planted and phase is not Phase.PLAY:
            break
    return findings


def _hand_with_blunders(
    phase: Phase, random: Random
) -> tuple[list[tuple[Game, Move]], dict[int, Move], Game]:
    """Each position with its move, what `steady` would have done in place of each blunder, and the end."""
    while True:
        game, positions, planted = (
            Game().deal(Deal.shuffled(random)),
            list[tuple[Game, Move]](),
            dict[int, Move](),
        )
        while game.to_act is not None:
            move = natural = Steady().choose(game.knowledge(game.to_act))
            wanted = game.phase is phase and len(planted) < (MOST_PLANTED if phase is Phase.PLAY else 1)
            if wanted and random.random() < (0.3 if phase is Phase.AUCTION else 1):
                move = _blunder(game, natural, random) or natural
            if move != natural:
                planted[len(positions)] = natural
            positions.append((game, move))
            game = game.apply(move)
        if planted:
            return positions, planted, game


def _blunder(game: Game, natural: Move, random: Random) -> Move | None:
    assert game.hand is not None
    # The lowest bids, as a wild one is too easy to find.
    move = random.choice(game.legal_moves()[: 9 if game.phase is Phase.AUCTION else None])
    if playouts.points(game, game.hand, natural) - playouts.points(game, game.hand, move) < BLUNDER:
        return None
    return move if playouts.cost(game, move, natural, SCREENING_DEALS, random) >= BLUNDER else None


def _move(made: MoveMade) -> Move:
    if "bid" in made:
        return Bid(made["bid"])
    if "cards" in made:
        return Discard(tuple(made["cards"]), made.get("suit"))
    return Play(made["card"], made.get("suit"))


def _share(title: str, results: list[tuple[Phase, bool]]) -> str:
    right, asked = Counter(phase for phase, good in results if good), Counter(phase for phase, _ in results)
    parts = ", ".join(f"{phase} {right[phase]} of {asked[phase]}" for phase in Phase if asked[phase])
    return f"{title}: {right.total()} of {len(results)}, {right.total() / max(1, len(results)):.1%} ({parts})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold the coach to costs found by play-outs.")
    parser.add_argument("--hands", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    choices = parser.parse_args()
    seeds = [f"coach {choices.seed} {number}" for number in range(choices.hands)]
    with ProcessPoolExecutor(choices.jobs) as pool:
        found = list(pool.map(examine, seeds, PHASES * choices.hands))
    print(_share("Planted blunders found", [each for one in found for each in one.blunders]))
    print(_share("Mistakes that really cost", [each for one in found for each in one.mistakes]))
    seconds = [one.seconds for one in found]
    print(f"CPU seconds to review a hand: median {median(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main()
