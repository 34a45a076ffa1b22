"""Mine the puzzles, a seam at a time. On one machine, the same arguments and weights give the same files."""

import argparse
import json
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np

from .mining import Miner
from .playing import self_play

_SHIPPED = Path(__file__).parents[2] / "server/fivehundred_server/practice/mined"
_DEALS_A_ROUND = 1000


class Seam(NamedTuple):
    """Themes that are found in the same hands. Of those bid, a share of each kind of contract is played."""

    themes: tuple[str, ...]
    each: int
    deals: int
    trumps: float = 0
    no_trumps: float = 0
    misere: float = 0


SEAMS = {
    "trumps": Seam(("unblock", "duck", "bower", "draw_trumps"), 90, 25_000, trumps=1),
    "misere": Seam(("misere",), 140, 95_000, misere=1),
    "no_trumps": Seam(("unblock", "duck"), 35, 130_000, no_trumps=1),
    "discard": Seam(("discard",), 50, 10_000, trumps=0.15, no_trumps=0.3, misere=0.3),
}


def mine(name: str, seed: int, most_deals: int | None, folder: Path) -> None:
    seam, random = SEAMS[name], Random(f"{seed} {name}")
    miner = Miner(seam.themes, seam.each, np.random.default_rng(random.getrandbits(64)))
    shares = [*[seam.trumps] * 4, seam.no_trumps, seam.misere, seam.misere]
    most_deals, done = most_deals or seam.deals, 0
    with (folder / f"{name}.jsonl").open("w", encoding="utf-8") as output:
        while done < most_deals and any(map(miner.wants, seam.themes)):
            deals = min(_DEALS_A_ROUND, most_deals - done)
            for hand, moves in self_play(random, deals, shares):
                if row := miner.puzzle_in(hand, moves):
                    print(json.dumps(row, ensure_ascii=False, separators=(",", ":")), file=output, flush=True)
            done += deals
            counts = ", ".join(
                f"{theme} {miner.kept[theme]} of {miner.found[theme]}" for theme in seam.themes
            )
            print(f"{name}: {done} deals, {process_time():.0f} s: {counts}", flush=True)
    found, kept = miner.found.total(), miner.kept.total()
    print(f"{name}: the fresh sample threw out {found - kept} of {found}, and kept {kept}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.puzzles", description=__doc__)
    parser.add_argument("--seam", choices=SEAMS, action="append", help="mine only this; may be repeated")
    parser.add_argument("--seed", type=int, default=500)
    parser.add_argument("--deals", type=int, help="the most deals to bid for each seam")
    parser.add_argument("--output", type=Path, default=_SHIPPED, help="a folder (default: the server's)")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    for name in options.seam or SEAMS:
        mine(name, options.seed, options.deals, options.output)


if __name__ == "__main__":
    main()
