"""Train `expert` for one number of players, and write its weights into the package.

Run it again to resume. With one job, the same seed gives the same weights on the same machine.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import monotonic, process_time

# Before NumPy loads: the products are small, so processes use cores better than its threads do.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np

from fivehundred.bots.policy.network import CLONED_PLAYERS, WEIGHTS, clones_beside
from fivehundred.bots.policy.observation import HEADS

from .imitation import imitate
from .progress import Tally
from .run import MOST_JOBS, Run
from .self_play import play_round
from .tables import Tables

_REPORT_SECONDS = 120


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the run is kept")
    parser.add_argument("--players", type=int, choices=range(2, 7), default=4)
    parser.add_argument("--hands", type=int, default=20_000_000, help="of self-play, in all")
    parser.add_argument("--watched", type=int, default=16_000, help="hands of steady's to imitate first")
    parser.add_argument(
        "--start-from", type=Path, metavar="PATH", help="another run's folder, or a file of weights"
    )
    parser.add_argument("--warm-up", type=int, default=16_000, help="hands before the policy learns")
    parser.add_argument(
        "--skip", type=float, default=0, metavar="SHARE", help="of the schedule, to polish good weights"
    )
    parser.add_argument("--tables", type=int, default=2048, help="hands played at once by each job")
    parser.add_argument("--jobs", type=int, choices=range(1, MOST_JOBS + 1), metavar="N", default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, metavar="FILE", help="in place of the package's file")
    options = parser.parse_args()
    if (source := options.start_from) and not (source.is_file() or (source / "progress.npy").exists()):
        parser.error(f"{source} is neither a run nor a file of weights.")
    if not 0 <= options.skip < 1:
        parser.error("--skip is a share, from 0 to just under 1.")
    run = Run(options.folder, options.seed)
    if not run.hands:
        _begin(run, options)
    with ProcessPoolExecutor(options.jobs) as pool:
        list(pool.map(_work, [options] * options.jobs, range(options.jobs)))
    output = options.output or WEIGHTS / f"{options.players}.npz"
    run.export(output)
    if options.players == CLONED_PLAYERS:
        run.export_clones(clones_beside(output))
    _say(f"Wrote {output}, after {run.hands:,} hands and {run.core_hours:.2f} core-hours.")


def _begin(run: Run, options: argparse.Namespace) -> None:
    source, from_clones = options.start_from, list(HEADS)
    if source and source.is_file():
        run.load(source)
        from_clones = []
    elif source:
        for name, weights in Run(source).weights.items():
            run.weights[name][:] = weights
        # What another number has learned carries over, but only the five-handed game has a call.
        from_clones = ["exchange"] if options.players == 5 else []
    imitate(run, options.players, options.watched, options.seed, _say)
    for head in from_clones:
        run.weights[head][:] = run.weights[f"clone_{head}"]


def _work(options: argparse.Namespace, job: int) -> None:
    """Each job updates the shared weights without a lock. The steps are small, so a lost one does no harm."""
    run = Run(options.folder)
    random = np.random.default_rng([options.seed, job, run.hands])
    tables, tally, reported = Tables(options.players, options.tables, random), Tally(), monotonic()
    while run.hands < options.hands:
        started = process_time()
        batch = play_round(run, tables, _progress(run.hands, options), random)
        results = batch.results()
        tally.add(tables, batch.states, results)
        tables.score(batch.states, results)
        run.progress[job] += options.tables, process_time() - started
        if job == 0 and (monotonic() > reported + _REPORT_SECONDS or run.hands >= options.hands):
            _say(f"{run.hands:,} hands, {run.core_hours:.2f} core-hours: {tally}")
            tally, reported = Tally(), monotonic()


def _progress(hands: int, options: argparse.Namespace) -> float:
    """How far along the schedule the run is. It stays at 0 while the critics warm up."""
    if hands <= options.warm_up:
        return 0
    share = (hands - options.warm_up) / (options.hands - options.warm_up)
    return float(options.skip + (1 - options.skip) * share)


def _say(line: str) -> None:
    print(line, flush=True)


if __name__ == "__main__":
    main()
