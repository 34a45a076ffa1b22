"""The readings as tables, and the peers' as a chart."""

from collections.abc import Iterator
from statistics import median

Readings = dict[str, dict[str, list[float]]]

# Each has its measure, its arm, and the arm that it is divided by.
_SUMMARY = {
    "CPU for a move, against boardgame.io": ("cpu_us", "ours, flat out", "boardgame.io, flat out"),
    "CPU for a move, against Colyseus with Redis": ("cpu_us", "ours, flat out", "colyseus-redis, flat out"),
    "CPU for a move, against Colyseus in memory": ("cpu_us", "ours, flat out", "colyseus, flat out"),
    "CPU without deltas, against boardgame.io": ("cpu_us", "whole-views, flat out", "boardgame.io, flat out"),
    "CPU of four processes, against one": ("cpu_us", "4-processes, flat out", "ours, flat out"),
    "Paced p99, against Colyseus with Redis": ("p99_ms", "ours, paced", "colyseus-redis, paced"),
    "Paced p99, against boardgame.io": ("p99_ms", "ours, paced", "boardgame.io, paced"),
    "Bytes for a move": ("bytes", "ours, flat out", None),
    "KB for a seated player": ("kb", "memory", None),
    "Longest pause while seating, ms": ("longest_ms", "pauses while seating", None),
    "Longest pause in play, ms": ("longest_ms", "pauses in play", None),
    "CPU with many tables, against few": ("cpu_us", "many tables", "few tables"),
    "CPU in the thirtieth hand, against the first": ("cpu_us", "thirtieth hand", "first hand"),
    "Latency with spectators, against none": ("median_ms", "table watched", "table unwatched"),
    "Latency with restless spectators": ("median_ms", "spectators restless", "table unwatched"),
    "Latency with chatting spectators": ("median_ms", "spectators chatting", "table unwatched"),
    "Latency with the lobby watched": ("median_ms", "lobby watched", "lobby unwatched"),
    "Latency while experts think": ("median_ms", "experts thinking", "experts resting"),
    **{
        f"CPU beside slow games, on {store}": (
            "cpu_us",
            f"waiting slow games, {store}",
            f"no slow games, {store}",
        )
        for store in ("Redis", "SQLite")
    },
    "--help, against importing Typer": ("ms", "--help", "import typer"),
}
_CHARTED = {
    "Five Hundred, with Redis": "ours",
    "boardgame.io, in memory": "boardgame.io",
    "Colyseus, with Redis": "colyseus-redis",
    "Colyseus, in memory": "colyseus",
}


def lines(readings: Readings) -> Iterator[str]:
    for arm, measures in readings.items():
        yield arm
        yield from (f"  {name:<26}{_spread(values)}" for name, values in measures.items())
    yield "\nThe median of the rounds, and their range. A ratio is taken within each round."
    for title, (measure, arm, against) in _SUMMARY.items():
        if arm in readings and (against or arm) in readings:
            values = readings[arm][measure]
            if against:
                values = [one / other for one, other in zip(values, readings[against][measure], strict=True)]
            yield f"  {title:<46}{_spread(values)}"


def chart(readings: Readings) -> str:
    """Bars for the median CPU of a move, with whiskers for the range."""
    arms = {label: f"{arm}, flat out" for label, arm in _CHARTED.items()}
    costs = {label: readings[arm]["cpu_us"] for label, arm in arms.items() if arm in readings}
    height = 57 + 36 * len(costs)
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
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 {height}" style="font: 14px sans-serif">\n'
        f'<rect width="620" height="{height}" fill="#fff"/>\n'
        '<text x="310" y="28" text-anchor="middle" font-weight="bold">CPU for a move, flat out</text>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _spread(values: list[float]) -> str:
    digits = 0 if median(values) >= 100 else 2
    return f"{median(values):.{digits}f} ({min(values):.{digits}f}–{max(values):.{digits}f})"
