"""python -m bench.speed: what a move costs, beside boardgame.io and Colyseus. It needs Linux and Node 20."""

import argparse
import resource
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import cases, crowds, report, slow_games
from .rig import Reading, install_node_packages

_COSTS = (cases.peers, cases.memory, cases.scale, cases.long_games, cases.experts)
_CROWDS = (crowds.spectators, crowds.rush, crowds.bots, crowds.filing)
_SLOW = (slow_games.slow_games, slow_games.slow_games_embedded)
CASES: dict[str, Callable[[range], Iterator[Reading]]] = {
    case.__name__.replace("_", "-"): case for case in (*_COSTS, *_CROWDS, *_SLOW, cases.start_up)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--arms",
        nargs="+",
        choices=cases.ARMS,
        default=cases.USUAL_ARMS,
        help="The servers in `peers`",
    )
    parser.add_argument("--seconds", type=float, default=cases.SECONDS, help="Of each measurement in `peers`")
    parser.add_argument("--chart", type=Path, help="Where to write the peers' chart, as SVG")
    choices = parser.parse_args()
    install_node_packages()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    readings: report.Readings = {}
    chosen = CASES | {"peers": partial(cases.peers, arms=choices.arms, seconds=choices.seconds)}
    for name in dict.fromkeys(choices.only):
        print(f"Measuring {name}…", file=sys.stderr)
        for arm, measures in chosen[name](range(choices.rounds)):
            for measure, value in measures.items():
                readings.setdefault(arm, {}).setdefault(measure, []).append(value)
    print(*report.lines(readings), sep="\n")
    if choices.chart and "peers" in choices.only:
        choices.chart.write_text(report.chart(readings), encoding="utf-8")


if __name__ == "__main__":
    main()
