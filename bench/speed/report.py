"""The readings as tables, and the peers' as a chart."""

from collections.abc import Iterator
from statistics import median

Readings = dict[str, dict[str, list[float]]]

# What is compared: the measure, its arm, the arm that it is held against, and the most that it may be.
TARGETS = [
    ("cpu_us", "ours, flat out", "boardgame.io, flat out", 0.4),
    ("cpu_us", "ours, flat out", "colyseus, flat out", 1.5),
    ("bytes", "ours, flat out", None, 1400),
    ("p99_ms", "ours, paced", "boardgame.io, paced", 1.2),
    ("cpu_us", "whole views, flat out", "first release, flat out", 1),
    ("kb", "memory", None, 45),
    ("longest_ms", "pauses while seating", None, 100),
    ("longest_ms", "pauses in play", None, 100),
    ("cpu_us", "many tables", "few tables", 1.2),
    ("cpu_us", "thirtieth hand", "first hand", 1.1),
    ("median_ms", "table watched", "table unwatched", 1.5),
    ("median_ms", "spectators restless", "table unwatched", 1.5),
    ("median_ms", "spectators chatting", "table unwatched", 1.5),
    ("median_ms", "lobby watched", "lobby unwatched", 1.5),
    ("median_ms", "experts thinking", "experts resting", 1.2),
    ("ms", "--help", "import typer", 2),
]
_CHARTED = {
    "Five Hundred, with Redis": "ours",
    "boardgame.io, in memory": "boardgame.io",
    "Colyseus, in memory": "colyseus",
}


def lines(readings: Readings) -> Iterator[str]:
    for arm, measures in readings.items():
        yield arm
        yield from (f"  {name:<26}{_spread(values)}" for name, values in measures.items())
    yield "\nTargets. A ratio is taken within each round."
    for measure, arm, against, most in TARGETS:
        if arm in readings and (against or arm) in readings:
            values = readings[arm][measure]
            if against:
                values = [one / other for one, other in zip(values, readings[against][measure], strict=True)]
            verdict = "met   " if median(values) <= most else "MISSED"
            what = f"{measure} of {arm}" + (f" / {against}" if against else "")
            yield f"  {verdict} {_spread(values):<22} at most {most}: {what}"


def chart(readings: Readings) -> str:
    """Bars for the median CPU of a move, with whiskers for the range."""
    costs = {label: readings[f"{arm}, flat out"]["cpu_us"] for label, arm in _CHARTED.items()}
    scale, parts = 340 / max(map(max, costs.values())), []
    for row, (label, values) in enumerate(costs.items()):
        y, (low, middle, high) = 48 + 36 * row, (200 + scale * at(values) for at in (min, median, max))
        colour = "#9aa5a0" if row else "#2a9d78"
        parts += [
            f'<text x="190" y="{y + 17}" text-anchor="end">{label}</text>',
            f'<rect x="200" y="{y}" width="{middle - 200:.0f}" height="24" fill="{colour}"/>',
            f'<path d="M{low:.0f} {y + 12}H{high:.0f}" stroke="#1b1d22" stroke-width="2"/>',
            f'<text x="{high + 8:.0f}" y="{y + 17}">{median(values):.0f} µs</text>',
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 165" style="font: 14px sans-serif">\n'
        '<rect width="620" height="165" fill="#fff"/>\n'
        '<text x="310" y="28" text-anchor="middle" font-weight="bold">CPU for a move, flat out</text>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _spread(values: list[float]) -> str:
    digits = 0 if median(values) >= 100 else 2
    return f"{median(values):.{digits}f} ({min(values):.{digits}f}–{max(values):.{digits}f})"
