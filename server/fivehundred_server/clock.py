"""Time is Unix milliseconds, from a function that tests can replace."""

import time
from collections.abc import Callable
from datetime import date, timedelta

Clock = Callable[[], int]

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
# Two machines' clocks may differ by this much. A stored time that is further ahead shows a step back.
DRIFT = 2 * SECOND

_EPOCH = date(1970, 1, 1)


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def day_of(at: int) -> str:
    """The UTC date, such as 2027-01-15."""
    return str(_EPOCH + timedelta(at // DAY))


def end_of(day: str) -> int:
    return ((date.fromisoformat(day) - _EPOCH).days + 1) * DAY
