"""Add puzzles to the book, a seam at a time. On one machine, the same arguments and weights add the same."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple
from zlib import crc32

import numpy as np

from .aiming import promising
from .mining import Miner, Row
from .playing import SelfPlay, self_play

_SHIPPED = Path(__file__).parents[2] / "server/fivehundred_server/practice/mined"


class Seam(NamedTuple):
    """Themes that are found in the same hands.

    A deal is bid if some hand has the `strength`, and then a share of each kind of contract is played.
    A seam that is `aimed` tries only the cards that have the shape of its themes.
    """

    themes: tuple[str, ...]
    trumps: float = 0
    no_trumps: float = 0
    misere: float = 0
    strength: int = 0
    aimed: bool = False
    deals_a_round: int = 1000


SEAMS = {
    "trumps": Seam(("bower", "draw_trumps"), trumps=1),
    "rare_in_trumps": Seam(("unblock", "duck"), trumps=1, no_trumps=1, aimed=True),
    "no_trumps": Seam(("unblock", "duck"), no_trumps=1, strength=16, aimed=True, deals_a_round=10_000),
    "misere": Seam(("misere",), misere=1),
    "discard": Seam(("discard",), trumps=0.15, no_trumps=0.3, misere=0.3),
    "bid": Seam(("bid",), trumps=1, no_trumps=1, deals_a_round=200),
}


def mine(name: str, seed: int, each: int, most_deals: int, folder: Path) -> None:
    seam, random = SEAMS[name], np.random.default_rng([seed, crc32(name.encode())])
    miner, done = Miner(seam.themes, each, random), 0
    shares = [*[seam.trumps] * 4, seam.no_trumps, seam.misere, seam.misere]
    lines = (line for file in folder.glob("*.jsonl") for line in file.read_bytes().splitlines())
    known = [json.loads(line) for line in lines]
    with (folder / f"{name}.jsonl").open("a", encoding="utf-8") as output:
        while done < most_deals and any(map(miner.wants, seam.themes)):
            deals = min(seam.deals_a_round, most_deals - done)
            for row in _rows(seam, miner, self_play(random, deals, shares, seam.strength)):
                # A seed that was used before finds the same deals.
                if all(row["id"] != other["id"] and row["cards"] != other["cards"] for other in known):
                    print(json.dumps(row, ensure_ascii=False, separators=(",", ":")), file=output, flush=True)
            done += deals
            counts = ", ".join(
                f"{theme} {miner.kept[theme]} of {miner.found[theme]}" for theme in seam.themes
            )
            print(f"{name}: {done} deals, {process_time():.0f} s: {counts}", flush=True)
    found, kept = miner.found.total(), miner.kept.total()
    print(f"{name}: the fresh sample threw out {found - kept} of {found}, and kept {kept}.")


def _rows(seam: Seam, miner: Miner, played: SelfPlay) -> Iterator[Row]:
    if seam.aimed:
        chosen = promising(played, list(filter(miner.wants, seam.themes)))
        return filter(None, (miner.card_among(*played.hand(at), moves) for at, moves in chosen.items()))
    return filter(None, (miner.puzzle_in(*played.hand(at)) for at in range(len(played.states))))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.puzzles", description=__doc__)
    parser.add_argument("seams", nargs="+", choices=SEAMS, metavar="SEAM", help=", ".join(SEAMS))
    parser.add_argument("--each", type=int, default=20, help="the most puzzles to add of each theme")
    parser.add_argument("--seed", type=int, default=500)
    parser.add_argument("--deals", type=int, default=5_000_000, help="the most to deal for each seam")
    parser.add_argument("--output", type=Path, default=_SHIPPED, help="a folder (default: the server's)")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    for name in options.seams:
        mine(name, options.seed, options.each, options.deals, options.output)


if __name__ == "__main__":
    main()
