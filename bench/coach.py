"""Hold the coach to costs found by play-outs, and time it: `.venv/bin/python -m bench.coach`."""

import argparse
import asyncio
import json
import os
import resource
import shelve
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic
from typing import Any

from sqlalchemy import insert

from fivehundred import Bid, Deal, Game, Move, Phase, Play, to_record
from fivehundred.bots import Steady
from fivehundred.records.review import read_move
from fivehundred_client import Client, create_guest
from fivehundred_server.db import schema
from fivehundred_server.db.database import Database
from tests.processes import ServerProcess

from . import playouts
from .waits.games import PAST, game_id

BLUNDER = 100
SCREENING_DEALS, JUDGING_DEALS = 30, 300
MOST_PLANTED = 3
# Where each hand's blunders go, in turn.
PHASES = (Phase.AUCTION, Phase.PLAY, Phase.EXCHANGE, Phase.PLAY, Phase.PLAY)
ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = ("engine", "server", "words", "migrations", "clients/cli", "clients/python")
# For any release. It reads records, and prints each one's decisions, and the CPU time that they took.
_REVIEWER = """
import json, sys, time
from fivehundred.bots.coach import review_hand, warm_up
warm_up()
for record in json.load(sys.stdin):
    started = time.process_time()
    hands = [review_hand(record, number + 1) for number in range(len(record["hands"]))]
    print(json.dumps([hands[0]["decisions"], time.process_time() - started], default=str))
"""

Json = dict[str, Any]
Kept = MutableMapping[str, Any]


@dataclass
class Planted:
    """A hand that `steady` played but for some blunders. `natural` has its own move in place of each."""

    seed: str
    moves: list[Move]
    natural: dict[int, Move]

    def positions(self) -> list[Game]:
        games = [Game().deal(_deal(self.seed))]
        for move in self.moves:
            games.append(games[-1].apply(move))
        return games

    def judged_steps(self) -> int:
        """The judge reads bids and discards as `steady`'s, so it cannot go on past one that is not."""
        early = (step + 1 for step in self.natural if not isinstance(self.moves[step], Play))
        return min(early, default=len(self.moves))


@dataclass
class Findings:
    blunders: list[tuple[Phase, bool]] = field(default_factory=list)  # Whether the coach found each.
    mistakes: list[tuple[Phase, bool]] = field(default_factory=list)  # Whether each really costs points.


def prove(trees: list[Path], seed: int, count: int, kept: Kept) -> None:
    hands = [_planted(f"coach {seed} {n}", PHASES[n % len(PHASES)], kept) for n in range(count)]
    records = [_record(hand.positions()[-1]) for hand in hands]
    reviews = [_reviews(tree, records, kept if tree != ROOT else {}) for tree in trees]
    findings = [Findings() for _ in trees]
    for number, hand in enumerate(hands):
        for step, game in enumerate(hand.positions()[: hand.judged_steps()]):
            made, natural = hand.moves[step], hand.natural.get(step)
            decisions = [each[number][0][step] for each in reviews]
            claims = [read_move(each["better"]) if "better" in each else None for each in decisions]
            if others := [move for move in (natural, *claims) if move]:
                worth = _judged(f"{hand.seed} {step}", game, [made, *others], kept)
                for found, better in zip(findings, claims, strict=True):
                    if natural and worth[natural] - worth[made] >= BLUNDER:
                        found.blunders.append((game.phase, better is not None))
                    if better:
                        found.mistakes.append((game.phase, worth[better] > worth[made]))
    for tree, found, review in zip(trees, findings, reviews, strict=True):
        seconds = [each[1] for each in review]
        print(tree, _share("Planted blunders found", found.blunders), sep="\n")
        print(_share("Mistakes that really cost", found.mistakes))
        print(f"  CPU seconds to review a hand: median {median(seconds):.2f}, most {max(seconds):.2f}")


def _judged(position: str, game: Game, moves: list[Move], kept: Kept) -> dict[Move, float]:
    """Each move's points. A position always gets the same deals, so a move is played out only once."""
    worth: dict[Move, float] = kept.get(f"judge {position}", {})
    if new := list(dict.fromkeys(move for move in moves if move not in worth)):
        worth |= zip(new, playouts.mean_points(game, new, JUDGING_DEALS, Random(position)), strict=True)
        kept[f"judge {position}"] = worth
    return worth


def _planted(seed: str, phase: Phase, kept: Kept) -> Planted:
    attempt = 0
    while seed not in kept:
        attempt += 1
        game, random = Game().deal(_deal(dealt := f"{seed} {attempt}")), Random(f"{dealt} blunders")
        moves, planted = list[Move](), dict[int, Move]()
        while game.to_act is not None:
            move = natural = Steady().choose(game.knowledge(game.to_act))
            wanted = game.phase is phase and len(planted) < (MOST_PLANTED if phase is Phase.PLAY else 1)
            if wanted and random.random() < (0.3 if phase is Phase.AUCTION else 1):
                move = _blunder(game, natural, random) or natural
            if move != natural:
                planted[len(moves)] = natural
            moves.append(move)
            game = game.apply(move)
        if planted:
            kept[seed] = dealt, moves, planted
    return Planted(*kept[seed])


def _deal(seed: str) -> Deal:
    return Deal.shuffled(Random(seed))


def _blunder(game: Game, natural: Move, random: Random) -> Move | None:
    assert game.hand is not None
    # The lowest bids, as a wild one is too easy to find.
    move = random.choice(game.legal_moves()[: 9 if game.phase is Phase.AUCTION else None])
    if playouts.points(game, game.hand, natural) - playouts.points(game, game.hand, move) < BLUNDER:
        return None
    worse, better = playouts.mean_points(game, [move, natural], SCREENING_DEALS, random)
    return move if better - worse >= BLUNDER else None


def _record(game: Game) -> Json:
    """Its rules are classic, and are not spelt out, as an older release would not know them all."""
    return dict(json.loads(json.dumps(to_record(game))), rules={"preset": "classic"})


def _reviews(tree: Path, records: list[Json], kept: Kept) -> list[tuple[list[Json], float]]:
    texts = [f"{tree} {json.dumps(record)}" for record in records]
    if new := {text: record for text, record in zip(texts, records, strict=True) if text not in kept}:
        printed = _python(tree, "-c", _REVIEWER, given=json.dumps(list(new.values())))
        kept.update(zip(new, map(json.loads, printed.splitlines()), strict=True))
    return [kept[text] for text in texts]


def _python(tree: Path, *arguments: str, given: str = "") -> str:
    paths = os.pathsep.join(str(tree / each) for each in _PACKAGES)
    variables = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output([sys.executable, "-P", *arguments], input=given, text=True, env=variables)


def _share(title: str, results: list[tuple[Phase, bool]]) -> str:
    right, asked = Counter(phase for phase, good in results if good), Counter(phase for phase, _ in results)
    parts = ", ".join(f"{phase} {right[phase]} of {asked[phase]}" for phase in Phase if asked[phase])
    return (
        f"  {title}: {right.total()} of {len(results)}, {right.total() / max(1, len(results)):.1%} ({parts})"
    )


def whole_game(seed: str) -> Game:
    """Between four `steady` bots."""
    game, random = Game(), Random(seed)
    while game.phase is not Phase.OVER:
        game = game.deal(Deal.shuffled(random, dealer=len(game.sheet) % 4))
        while game.to_act is not None:
            game = game.apply(Steady().choose(game.knowledge(game.to_act)))
    return game


def time_the_command(trees: list[Path], games: list[Game]) -> None:
    """The CPU time of `fivehundred review`, with its start and its children. The trees take turns."""
    totals = dict.fromkeys(trees, 0.0)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.json")
        file.write_text(json.dumps(_record(Game().deal(_deal("")).apply(Bid.PASS))))
        for tree in trees:
            _python(tree, "-m", "fivehundred_cli", "review", str(file))  # So that it has compiled.
        for game in games:
            file.write_text(json.dumps(_record(game)))
            for tree in trees:
                before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                _python(tree, "-m", "fivehundred_cli", "review", str(file))
                totals[tree] += sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    hands = sum(len(game.sheet) for game in games)
    for tree, total in totals.items():
        print(
            f"{tree}: {total / len(games):.1f} s of CPU for a game, over {len(games)} of {hands} hands in all"
        )


async def time_the_press(games: list[Game]) -> None:
    """From North's asking to their mistakes. Each press starts the coach's process, which loads Numba."""
    _python(ROOT, "-c", _REVIEWER, given="[]")
    with tempfile.TemporaryDirectory() as folder, ServerProcess(["--data-dir", folder]) as server:
        guest = await create_guest(server.url, "North")
        client, database = Client(server.url, guest["token"]), Database(None, Path(folder))
        ids = (guest["user"]["id"], "east", "south", "west")
        players = [{"id": each, "name": each, "bot": False, "username": None} for each in ids]
        for number, game in enumerate(games):
            own = {"id": game_id(number), "finished_at": PAST}
            record = _record(game) | own | {"players": players, "substitutes": [], "private": False}
            await database.write(insert(schema.games).values(**own, summary={}, record=record))
            await asyncio.sleep(1)  # The last coach has ended by now.
            path, pressed, own_seconds = f"/api/games/{own['id']}", monotonic(), 0.0
            await client.post(f"{path}/mistakes", {})
            async for progress in client.events(f"{path}/review/progress"):
                if not own_seconds and progress["done"] + progress["early"] == progress["total"]:
                    found = len((await client.get(f"{path}/mistakes"))["mistakes"])
                    own_seconds = monotonic() - pressed
            whole = monotonic() - pressed
            print(
                f"{len(game.sheet)} hands: {found} own mistakes in {own_seconds:.2f} s, all in {whole:.1f} s"
            )
        await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold the coach to costs found by play-outs, and time it.")
    parser.add_argument("--hands", type=int, default=60, help="with planted blunders, for the proof")
    parser.add_argument("--games", type=int, default=10, help="whole ones, for the terminal's CPU time")
    parser.add_argument("--presses", type=int, default=5, help="whole games, for the wait on a server")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--beside", type=Path, help="a checkout of another release, to measure too")
    parser.add_argument(
        "--keep", type=Path, default=ROOT / "runs/coach", help="for the judge's and that release's verdicts"
    )
    choices = parser.parse_args()
    trees = [*filter(None, [choices.beside]), ROOT]
    if choices.hands:
        choices.keep.mkdir(parents=True, exist_ok=True)
        with shelve.open(str(choices.keep / "verdicts")) as kept:
            prove(trees, choices.seed, choices.hands, kept)
    games = [whole_game(f"game {choices.seed} {n}") for n in range(max(choices.games, choices.presses))]
    if choices.games:
        time_the_command(trees, games[: choices.games])
    if choices.presses:
        asyncio.run(time_the_press(games[: choices.presses]))


if __name__ == "__main__":
    main()
