"""The notices that are owed. They are kept in SQL, so that any process can send what another left."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import delete, func, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_words import Text, m

from ..clock import DAY, Clock
from ..db.database import AnySelect, Database, upsert
from ..db.schema import push_notices as notices
from ..db.schema import push_subscriptions as subscriptions
from ..db.schema import tokens
from ..protocol import limits
from ..protocol.push import PushNotice

LONGEST_LIFE = 7 * DAY
# For so long a key is known to be a repeat.
_REMEMBERED = 30 * DAY

_WAITING = notices.c.due_at.is_not(None)
_DONE = {"due_at": None, "notice": None}


class Outbox:
    """It is the `Notices`."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self.on_owed: Callable[[], None] = lambda: None

    async def owe(self, key: str, users: Collection[str], notice: PushNotice) -> None:
        has_it = select(notices).where(notices.c.subscription_id == subscriptions.c.id, notices.c.key == key)
        lacking = _subscriptions_of(users).where(~has_it.exists())
        # Most users have no subscription, and cost no write.
        if not users or not await self._database.first(lacking.limit(1)):
            return
        now = self._clock()
        row = {
            "key": key,
            "tag": notice.tag,
            "notice": {"title": _stored(notice.title), "body": _stored(notice.body), "path": notice.path},
            "owed_at": now,
            "expires_at": now + min(notice.lasts, LONGEST_LIFE),
            "due_at": now,
            "attempts": 0,
        }
        async with self._database.transaction() as connection:
            locked = lacking.order_by(subscriptions.c.id).with_for_update(of=subscriptions)
            if owed := list(await connection.scalars(locked)):
                theirs = notices.c.subscription_id.in_(owed)
                earlier = update(notices).where(theirs, _WAITING, notices.c.tag == notice.tag)
                await connection.execute(earlier.where(notices.c.key != key).values(_DONE))
                await connection.execute(
                    upsert(connection, notices).on_conflict_do_nothing(),
                    [row | {"subscription_id": each} for each in owed],
                )
                await _trim(connection, owed, key, now)
        self.on_owed()

    async def withdraw(self, tag: str, users: Collection[str]) -> None:
        unsent = notices.c.subscription_id.in_(_subscriptions_of(users)) & _WAITING & (notices.c.tag == tag)
        if await self._database.first(select(notices.c.key).where(unsent).limit(1)):
            await self._database.write(update(notices).where(unsent).values(_DONE))


def _subscriptions_of(users: Collection[str]) -> AnySelect:
    return select(subscriptions.c.id).join(tokens).where(tokens.c.user_id.in_(users))


def _stored(text: Text) -> dict[str, Any]:
    return (m.form.text(value=text) if isinstance(text, str) else text).to_json()


async def _trim(connection: AsyncConnection, owed: list[str], key: str, now: int) -> None:
    """Keep each subscription to its bound. Those that were sent go first, and then the oldest."""
    order = (notices.c.key != key, ~_WAITING, notices.c.owed_at.desc())
    place = func.row_number().over(partition_by=notices.c.subscription_id, order_by=order).label("place")
    ranked = select(notices.c.subscription_id, notices.c.key, notices.c.owed_at, place)
    rows = ranked.where(notices.c.subscription_id.in_(owed)).subquery()
    extra = select(rows.c.subscription_id, rows.c.key).where(
        (rows.c.place > limits.NOTICES_PER_SUBSCRIPTION) | (rows.c.owed_at < now - _REMEMBERED)
    )
    await connection.execute(
        delete(notices).where(tuple_(notices.c.subscription_id, notices.c.key).in_(extra))
    )
