"""The random mark by which the two stores know each other: a memo in one, and a setting in the other."""

from ..clock import DAY

PAIR = "pair"
# Every memo expires. This one outlasts any wrong clock.
PAIR_KEPT = 10_000 * 365 * DAY
WRONG_PAIR = (
    "The live store belongs with another archive. Give the two that were used together, or restore a backup "
    "into both. To give up its unfinished games and keep this archive, give an empty live store."
)


def marks_conflict(live: str | None, archive: str | None) -> bool:
    """The archive is marked first, and only a live store can come back empty."""
    return live is not None and live != archive
