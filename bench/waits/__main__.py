"""`python -m bench.waits` prints every wait as Markdown. It needs Chromium and the built page."""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Iterable

from . import clients, indexes, over_http
from .site import site_of
from .sizes import LARGEST, USUAL, Size

_INTERFACES = {
    "Page": clients.on_the_page,
    "Terminal": clients.in_the_terminal,
    "Python": clients.in_python,
    "Operator": clients.of_the_operator,
}
PARTS = ("routes", *map(str.lower, _INTERFACES), "indexes", "crowds")


async def compare(sizes: list[Size], networked: bool, parts: Iterable[str]) -> None:
    waits, stalls, plans = defaultdict[str, list[float]](list), dict[str, float](), []
    for size in sizes:
        async with site_of(size, networked) as site:
            for interface, measure in _INTERFACES.items():
                if interface.lower() in parts:
                    async for name, took in measure(site):
                        waits[f"{interface}: {name}"].append(took)
            if "routes" in parts:
                async for route, took, stall in over_http.routes(site):
                    waits[f"`{route}`"].append(took)
                    stalls[f"`{route}`"] = stall
            if "indexes" in parts:
                plans = [await indexes.plan(site.database, index) for index in indexes.QUERIES]
                async for name, took in indexes.without_indexes(site):
                    waits[f"With no indexes: {name}"].append(took)
    names = ["Usual", "Ten times"][: len(sizes)]
    print(*(f"{name}: {size}." for name, size in zip(names, sizes, strict=True)), sep="\n\n")
    _print_table(
        ["Wait, ms", *names, "A socket's longest wait meanwhile"],
        [[name, *times, stalls.get(name, "")] for name, times in waits.items()],
    )
    for plan in plans:
        print(f"Query plan: `{plan}`\n")


async def crowd(size: Size, networked: bool) -> None:
    async with site_of(size, networked) as site:
        rows = [[f"`{route}`", *figures] async for route, *figures in over_http.crowds(site)]
    print(f"Largest: {size}.")
    others = ["Another route's longest wait, ms", "A socket's, ms"]
    _print_table(
        [f"{over_http.CROWD} at once, with no token", "Answered", "In ms", "MB before", "Peak MB", *others],
        rows,
    )


def _print_table(headings: list[str], rows: Iterable[Iterable[object]]) -> None:
    def cell(value: object) -> str:
        return f"{value:,.{int(value < 10)}f}" if isinstance(value, float) else str(value)

    lines = (headings, ["---"] * len(headings), *rows)
    print("", *(f"| {' | '.join(map(cell, line))} |" for line in lines), "", sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networked", action="store_true", help="use Redis and PostgreSQL")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    choices = parser.parse_args()
    if parts := set(choices.only) - {"crowds"}:
        asyncio.run(compare([USUAL, USUAL.times(10)], choices.networked, parts))
    if "crowds" in choices.only:
        asyncio.run(crowd(LARGEST, choices.networked))


if __name__ == "__main__":
    main()
