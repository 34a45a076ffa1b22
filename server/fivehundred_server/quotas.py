"""Rate limits and counts of what is open, kept in each process."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fivehundred_words import Message, m

from .clock import SECOND, Clock
from .protocol.refusals import RateLimited

_FEW_BUCKETS, _MOST_BUCKETS = 1000, 50_000


class Rate:
    """A token bucket for each key."""

    def __init__(self, clock: Clock, burst: float, per_second: float, message: Message) -> None:
        self._clock, self._burst, self._refill, self._message = clock, burst, per_second / SECOND, message
        self._buckets: dict[str, tuple[float, int]] = {}
        self._tidy_at = _FEW_BUCKETS

    def check(self, key: str) -> None:
        self.spend(key, 0)

    def spend(self, key: str, cost: float = 1) -> None:
        now = self._clock()
        left, then = self._buckets.get(key) or self._new_bucket(now)
        # A clock that went back would otherwise leave an empty bucket empty until it had caught up.
        if (left := min(self._burst, left + abs(now - then) * self._refill)) < 1:
            raise RateLimited(self._message)
        if cost:
            self._buckets[key] = left - cost, now

    def _new_bucket(self, now: int) -> tuple[float, int]:
        if len(self._buckets) >= self._tidy_at:
            self._tidy(now)
        return self._burst, now

    def _tidy(self, now: int) -> None:
        """Forget the buckets that are full again, and if too many are left, the fullest."""
        levels = {key: left + abs(now - then) * self._refill for key, (left, then) in self._buckets.items()}
        kept = sorted((key for key, level in levels.items() if level < self._burst), key=levels.__getitem__)
        self._buckets = {key: self._buckets[key] for key in kept[: _MOST_BUCKETS // 2]}
        self._tidy_at = max(2 * len(self._buckets), _FEW_BUCKETS)


class OpenCounts:
    """How many of something each key has open at once."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def __getitem__(self, key: str) -> int:
        return self._counts[key]

    def add(self, key: str) -> None:
        self._counts[key] += 1

    def remove(self, key: str) -> None:
        self._counts[key] -= 1
        if not self._counts[key]:
            del self._counts[key]

    @contextmanager
    def counting(self, key: str) -> Iterator[None]:
        self.add(key)
        try:
            yield
        finally:
            self.remove(key)


class Quotas:
    """All that `--no-rate-limits` lifts. Those by address leave room for a hall of 600 on one Wi-Fi."""

    def __init__(self, clock: Clock, enforced: bool) -> None:
        self._enforced = enforced

        def rate(burst: float, per_second: float, message: Message) -> Rate:
            return Rate(clock, burst if enforced else float("inf"), per_second, message)

        self.commands = rate(300, 50, m.quota.commands())
        self.chat = rate(20, 1, m.quota.chat())
        self.hints = rate(20, 0.5, m.quota.hints())
        self.partner_lists = rate(20, 0.2, m.quota.partner_lists())
        self.invites = rate(15, 0.1, m.quota.invites())
        self.invites_to_one = rate(3, 1 / 300, m.quota.invites_to_one())
        self.new_tables = rate(30, 0.2, m.quota.new_tables())
        self.tournament_changes = rate(60, 1, m.quota.changes())
        self.pad_changes = rate(300, 2, m.quota.changes())
        self.new_groups = rate(20, 1 / 300, m.quota.new_groups())
        self.group_commands = rate(120, 2, m.quota.commands())
        self.gatherings = rate(10, 1 / 600, m.quota.gatherings())
        self.device_links = rate(10, 1 / 60, m.quota.device_links())
        self.names = rate(5000, 0.2, m.quota.changes())
        self.guests = rate(700, 0.2, m.quota.guests())
        self.attempts = rate(10, 1 / 60, m.quota.attempts())
        self.username_attempts = rate(100, 0.1, m.quota.username_attempts())
        self.address_attempts = rate(700, 0.2, m.quota.address_attempts())
        self.reviews = rate(30, 1 / 60, m.quota.reviews())
        self.advice = rate(60, 0.5, m.quota.advice())
        self.advice_drafts = rate(300, 10, m.quota.advice())
        self.daily = rate(60, 1, m.quota.daily())
        self.puzzles = rate(60, 2, m.quota.puzzles())
        self.subscriptions = rate(60, 0.2, m.quota.changes())
        self.exports = rate(5, 1 / 60, m.quota.exports())
        self.reports = rate(5, 1 / 600, m.quota.reports())
        self.address_reports = rate(50, 1 / 600, m.quota.address_reports())
        self.operator_orders = rate(100, 0.2, m.quota.changes())
        self.requests = rate(6000, 200, m.quota.requests())
        self.user_guesses = rate(30, 0.2, m.quota.user_guesses())
        self.address_guesses = rate(300, 1, m.quota.address_guesses())

    def exceeds(self, most: int, count: int) -> bool:
        return self._enforced and count > most

    def at_most(self, most: int, count: int, message: Callable[..., Message]) -> None:
        if self.exceeds(most, count):
            raise RateLimited(message(most=most))
