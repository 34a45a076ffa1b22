"""Time is Unix milliseconds, from a function that tests can replace."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from email.utils import mktime_tz, parsedate_tz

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


def day_number(day: str) -> int:
    """The days from 1970 to a date such as 2027-01-15."""
    return (date.fromisoformat(day) - _EPOCH).days


def latest_end_of(day: str) -> int:
    """When a date has ended in every time zone."""
    return (day_number(day) + 1) * DAY + 12 * HOUR


def retry_time(retry_after: str, now: int) -> int:
    """When a `Retry-After` of seconds or of a date is over. Now, if it cannot be read."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return now + int(retry_after) * SECOND
        if named := parsedate_tz(retry_after):
            return mktime_tz(named) * SECOND
    return now
