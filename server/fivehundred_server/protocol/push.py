"""A notice for a closed page, and the one way to have it sent."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from fivehundred_words import Text

from ..clock import DAY


@dataclass(frozen=True, kw_only=True)
class PushNotice:
    """It may show on a locked screen. Its messages are stored, so they take names as arguments, not seats."""

    title: Text
    body: Text
    path: str  # The page that it opens, without the base path: `/t/…`.
    tag: str  # It replaces any earlier notice with this tag, sent or not. A table's is its id.
    lasts: int = DAY  # For how many milliseconds it is worth sending. A week at most.


class Notices(Protocol):
    """Neither call waits for a push service. Each raises `Unavailable` if the archive is down."""

    async def owe(self, key: str, users: Collection[str], notice: PushNotice) -> None:
        """Store a notice for these users' subscriptions. A repeat of `key`, by any process, adds nothing."""

    async def withdraw(self, tag: str, users: Collection[str]) -> None:
        """Give up their unsent notices with this tag, which are no longer true."""
