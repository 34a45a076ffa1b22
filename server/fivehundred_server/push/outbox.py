"""The notices that are owed. They are kept in SQL, so that any process can send what another left."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, exists, false, func, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_words import Text
from fivehundred_words.languages import LANGUAGES

from ..clock import DAY, MINUTE, Clock
from ..db.database import AnyRow, AnySelect, Database, upsert
from ..db.schema import push_notices as notices
from ..db.schema import push_subscriptions as subscriptions
from ..db.schema import tokens
from ..protocol import limits
from ..protocol.push import PushNotice
from .services import SERVICES

LONGEST_LIFE = 7 * DAY
# A notice that is taken up falls due again after this, in case its process has died.
LEASE = MINUTE
# For so long a key is known to be a repeat.
_REMEMBERED = 30 * DAY
# However they are escaped, these fit the 3,993 bytes that every service takes.
_TITLE_LENGTH, _BODY_LENGTH = 100, 500

_WAITING = notices.c.due_at.is_not(None)
_DONE = {"due_at": None, "notice": None}
_TO_SEND = select(
    notices,
    *(subscriptions.c[name] for name in ("endpoint", "p256dh", "auth", "language", "site", "retry_at")),
).join(subscriptions)


class Outcome(NamedTuple):
    """What is to become of a notice that was tried. With none of these, it is done with."""

    again_at: int | None = None
    left_alone_until: int = 0  # Nothing at all is sent to its subscription before this.
    is_gone: bool = False  # Its subscription has ended.


class Outbox:
    """It is the `Notices`."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self.on_owed: Callable[[], None] = lambda: None

    async def subscribers(self, users: Collection[str]) -> set[str]:
        return {row.user_id for row in await self._database.rows(_subscriptions_of(users))}

    async def owe(self, key: str, users: Collection[str], notice: PushNotice) -> None:
        await self.owe_each(key, dict.fromkeys(users, notice))

    async def owe_each(self, key: str, owed: Mapping[str, PushNotice]) -> None:
        has_it = exists().where(notices.c.subscription_id == subscriptions.c.id, notices.c.key == key)
        lacking = _subscriptions_of(list(owed)).where(~has_it)
        # Most users have no subscription, and cost no write.
        if not owed or not await self._database.first(lacking.limit(1)):
            return
        now = self._clock()
        async with self._database.transaction() as connection:
            # SQLite has no FOR UPDATE, and is locked by any write.
            await connection.execute(update(notices).where(false()).values(_DONE))
            found = await connection.execute(
                lacking.order_by(subscriptions.c.id).with_for_update(of=subscriptions)
            )
            if rows := [_row(key, owed[each.user_id], each, now) for each in found]:
                await connection.execute(upsert(connection, notices).on_conflict_do_nothing(), rows)
                replaced = tuple_(notices.c.subscription_id, notices.c.tag).in_(
                    [(row["subscription_id"], row["tag"]) for row in rows]
                )
                theirs = notices.c.subscription_id.in_([row["subscription_id"] for row in rows])
                earlier = theirs & replaced & _WAITING & (notices.c.key != key)
                await connection.execute(update(notices).where(earlier).values(_DONE))
                await _trim(connection, theirs, key, now)
        self.on_owed()

    async def withdraw(self, tag: str, users: Collection[str]) -> None:
        theirs = notices.c.subscription_id.in_(_subscriptions_of(users).with_only_columns(subscriptions.c.id))
        unsent = theirs & _WAITING & (notices.c.tag == tag)
        if await self._database.first(select(notices.c.key).where(unsent).limit(1)):
            await self._database.write(update(notices).where(unsent).values(_DONE))

    async def next_due(self) -> dict[str, int] | None:
        """When each service that is owed anything is next to be called. None if nobody has subscribed."""
        firsts = (select(func.min(notices.c.due_at)).where(notices.c.service == each) for each in SERVICES)
        query = select(select(subscriptions.c.id).exists(), *(first.scalar_subquery() for first in firsts))
        ((any_subscribed, *times),) = await self._database.rows(query)
        due = {service: at for service, at in zip(SERVICES, times, strict=True) if at is not None}
        return due if any_subscribed else None

    async def lease(self, service: str, most: int) -> list[AnyRow]:
        """Take up some of a service's notices that are due, each with its subscription."""
        now, leased = self._clock(), []
        due = _TO_SEND.where(notices.c.service == service, notices.c.due_at <= now).order_by(notices.c.due_at)
        async with self._database.transaction() as connection:
            for row in await connection.execute(
                due.limit(most).with_for_update(of=notices, skip_locked=True)
            ):
                unchanged = update(notices).where(_is(row), notices.c.due_at == row.due_at)
                if max(now, row.retry_at) >= row.expires_at:
                    await connection.execute(unchanged.values(_DONE))
                elif row.retry_at > now:
                    await connection.execute(unchanged.values(due_at=row.retry_at))
                else:
                    lease = unchanged.values(due_at=now + LEASE, attempts=row.attempts + 1)
                    if (await connection.execute(lease)).rowcount:
                        leased.append(row)
        return leased

    async def settle(self, tried: Collection[tuple[AnyRow, Outcome]]) -> None:
        async with self._database.transaction() as connection:
            # In the order in which `owe_each` locks.
            for row, outcome in sorted(tried, key=lambda each: each[0].subscription_id):
                its_subscription = subscriptions.c.id == row.subscription_id
                if outcome.is_gone:
                    await connection.execute(delete(subscriptions).where(its_subscription))
                    continue
                if until := outcome.left_alone_until:
                    await connection.execute(
                        update(subscriptions).where(its_subscription).values(retry_at=until)
                    )
                change = _DONE if outcome.again_at is None else {"due_at": outcome.again_at}
                await connection.execute(update(notices).where(_is(row), _WAITING).values(change))


def _subscriptions_of(users: Collection[str]) -> AnySelect:
    found = select(subscriptions.c.id, subscriptions.c.service, tokens.c.user_id)
    return found.select_from(subscriptions.join(tokens)).where(tokens.c.user_id.in_(users))


def _is(row: AnyRow) -> ColumnElement[bool]:
    return tuple_(notices.c.subscription_id, notices.c.key) == (row.subscription_id, row.key)


def _row(key: str, notice: PushNotice, subscription: AnyRow, now: int) -> dict[str, Any]:
    return {
        "subscription_id": subscription.id,
        "key": key,
        "service": subscription.service,
        "tag": notice.tag,
        "notice": {
            "title": _worded(notice.title, _TITLE_LENGTH),
            "body": _worded(notice.body, _BODY_LENGTH),
            "path": notice.path,
        },
        "owed_at": now,
        "expires_at": now + min(notice.lasts, LONGEST_LIFE),
        "due_at": now,
        "attempts": 0,
    }


def _worded(text: Text, most: int) -> dict[str, str]:
    """In every language, as its reader may change theirs. A stored message would lose its players' names."""
    return {
        language: (text if isinstance(text, str) else text.text(language))[:most] for language in LANGUAGES
    }


async def _trim(connection: AsyncConnection, theirs: ColumnElement[bool], key: str, now: int) -> None:
    """Keep each subscription to its bound. Those that were sent go first, and then the oldest."""
    order = (notices.c.key != key, ~_WAITING, notices.c.owed_at.desc())
    place = func.row_number().over(partition_by=notices.c.subscription_id, order_by=order).label("place")
    rows = select(notices.c.subscription_id, notices.c.key, notices.c.owed_at, place).where(theirs).subquery()
    extra = select(rows.c.subscription_id, rows.c.key).where(
        (rows.c.place > limits.NOTICES_PER_SUBSCRIPTION) | (rows.c.owed_at < now - _REMEMBERED)
    )
    await connection.execute(
        delete(notices).where(tuple_(notices.c.subscription_id, notices.c.key).in_(extra))
    )
