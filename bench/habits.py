"""Hold habits to planted ones, and to sound players: `.venv/bin/python -m bench.habits FILE`."""

import argparse
import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

# Before NumPy loads, as on a server.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from fivehundred import Bid, Deal, Discard, Game, Knowledge, Move, Play, to_record
from fivehundred.bots import Expert, Steady
from fivehundred.bots.coach import review_hand
from fivehundred.records.review import to_stored
from fivehundred_server.archive.tallies import Tallied
from fivehundred_server.practice.habits import KINDS, habits_in, tally

Json = dict[str, Any]
# Gives what a player with the habit does, in place of `expert`'s move.
Plant = Callable[[Knowledge, Move, Random], Move]

SOUND = ("expert", "steady")
RUNS = (3, 5, 10, 25)


def overbidding(known: Knowledge, move: Move, random: Random, more: int = 1) -> Move:
    """Two times in three, so many tricks more."""
    if not (isinstance(move, Bid) and move.tricks) or random.random() > 2 / 3:
        return move
    wanted = min(10, move.tricks + more), move.trumps
    return next(bid for bid in known.legal_bids if (bid.tricks, bid.trumps) == wanted)


def underbidding(known: Knowledge, move: Move, random: Random) -> Move:
    """Two times in three, a pass."""
    return Bid.PASS if isinstance(move, Bid) and random.random() < 2 / 3 else move


def not_drawing_trumps(known: Knowledge, move: Move, random: Random) -> Move:
    """The highest side card."""
    trumps = known.tricks.ranking.trump_cards
    if not isinstance(move, Play) or known.tricks.current or move.card not in trumps:
        return move
    return Play(
        max((c for c in known.legal_cards if c not in trumps), key=lambda c: c.rank, default=move.card)
    )


def discarding(known: Knowledge, move: Move, random: Random) -> Move:
    """Any three side cards below an ace."""
    cards = [c for c in known.held if c not in known.tricks.ranking.trump_cards and c.rank < 14]
    return Discard(tuple(random.sample(cards, 3))) if isinstance(move, Discard) and len(cards) > 3 else move


PLANTS: dict[str, Plant] = {
    "overbidding": overbidding,
    "overbidding by two": partial(overbidding, more=2),
    "underbidding": underbidding,
    "not drawing trumps": not_drawing_trumps,
    "discarding": discarding,
}


def reviewed_game(seed: str, players: list[str]) -> Json:
    random, game, expert, steady = Random(seed), Game(), Expert(think=0), Steady()
    while game.outcome is None:
        game = game.deal(Deal.shuffled(random, dealer=game.next_dealer))
        while (seat := game.to_act) is not None:
            known, player = game.knowledge(seat), players[seat]
            move = (steady if player == "steady" else expert).choose(known)
            game = game.apply(PLANTS[player](known, move, random) if player in PLANTS else move)
    record = to_record(game) | {"players": [{"id": player} for player in players]}
    hands = [to_stored(review_hand(record, number)) for number in range(1, len(record["hands"]) + 1)]
    return {"seed": seed, "record": record, "hands": hands}


def report(player: str, games: list[Tallied]) -> None:
    print(f"{player}, {len(games)} games")
    for kind in KINDS:
        counted = [game.tally["habits"][kind] for game in games if kind in game.tally["habits"]]
        slips, chances = (sum(len(each[part]) for each in counted) for part in ("slips", "chances"))
        print(f"  {kind}: {slips} of {chances} hands, {slips / max(1, chances):.1%}")
    for length in RUNS:
        if runs := [games[at : at + length] for at in range(0, len(games) - length + 1, length)]:
            named = Counter(habit.habit for run in runs for habit in habits_in(run).habits)
            print(f"  named in {len(runs)} runs of {length} games: {dict(named) or 'nothing'}")
    windows = (games[max(0, end - 30) : end] for end in range(1, len(games) + 1))
    named = Counter(habit.habit for window in windows for habit in habits_in(window).habits)
    print(f"  named on looking after each game, as a server would: {dict(named) or 'nothing'}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold the naming of habits to planted ones.")
    parser.add_argument("file", type=Path, help="keeps the reviewed games, so that a run can go on")
    parser.add_argument("--games", type=int, default=125)
    parser.add_argument("--seed", type=int, default=1)
    choices = parser.parse_args()
    with choices.file.open("a+") as file:
        file.seek(0)
        games = [json.loads(line) for line in file]
        for number in range(len(games), choices.games):
            # Two planted habits and both sound players, in any seats.
            planted = [list(PLANTS)[(number + step) % len(PLANTS)] for step in (0, 2)]
            players, seed = [*SOUND, *planted], f"habits {choices.seed} {number}"
            games.append(reviewed_game(seed, Random(seed).sample(players, len(players))))
            print(json.dumps(games[-1]), file=file, flush=True)
    played = defaultdict(list)
    for game in games:
        for player in (each["id"] for each in game["record"]["players"]):
            played[player].append(Tallied(game["seed"], 0, tally(game["record"], game["hands"], player)))
    for player in (*SOUND, *PLANTS):
        report(player, played[player])


if __name__ == "__main__":
    main()
