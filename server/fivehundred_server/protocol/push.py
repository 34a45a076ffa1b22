"""Web Push: a notice for a closed page, the one way to have it sent, and a browser's subscription."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from fivehundred_words import Text

_DAY = 24 * 60 * 60 * 1000


@dataclass(frozen=True, kw_only=True)
class PushNotice:
    """It may show on a locked screen."""

    title: Text
    body: Text
    path: str  # The page that it opens, without the base path: `/t/…`.
    tag: str  # It replaces any earlier notice with this tag, sent or not. A table's is its id.
    lasts: int = _DAY  # For how many milliseconds it is worth sending. A week at most.


class Notices(Protocol):
    """No call waits for a push service. Each raises `Unavailable` if the archive is down."""

    async def owe(self, key: str, users: Collection[str], notice: PushNotice) -> None:
        """Store a notice for these users' subscriptions. A repeat of `key`, by any process, adds nothing."""

    async def owe_each(self, key: str, owed: Mapping[str, PushNotice]) -> None:
        """The same, with a notice of their own for each user."""

    async def subscribers(self, users: Collection[str]) -> set[str]:
        """Those of these users whom a notice would reach."""

    async def withdraw(self, tag: str, users: Collection[str]) -> None:
        """Give up their unsent notices with this tag, which are no longer true."""


class PushKey(Struct):
    public_key: str


class PushKeys(Struct):
    p256dh: str
    auth: str


class PushSubscription(Struct):
    endpoint: str
    keys: PushKeys


class PushEndpoint(Struct):
    endpoint: str


class ExportedSubscription(Struct):
    endpoint: str
    language: str
    subscribed_at: int
