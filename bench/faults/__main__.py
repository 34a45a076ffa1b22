"""python -m bench.faults [--seed N]"""

import argparse
import gc
import json
import resource
import sys

import uvloop

from .run import run
from .sabotage import SABOTAGES


def main() -> None:
    parser = argparse.ArgumentParser(description="Play through faults, then audit the archive.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--short", action="store_true", help="a few brief faults, as in CI")
    stores = parser.add_mutually_exclusive_group()
    stores.add_argument("--embedded", action="store_true", help="one server on SQLite")
    stores.add_argument(
        "--failover", action="store_true", help="Redis has two replicas, and a Sentinel fails over to them"
    )
    parser.add_argument("--sabotage", help=f"break the server on purpose: any of {','.join(SABOTAGES)}")
    choices = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    # A full collection among a thousand clients would be counted as the servers' slowness.
    gc.set_threshold(50_000, 20, 100)
    report = uvloop.run(run(**vars(choices)))
    print(json.dumps(report.figures), *report.findings[:20], sep="\n")
    sys.exit(1 if report.findings else 0)


main()
