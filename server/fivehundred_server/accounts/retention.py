"""Deleting guests who have not been seen for 90 days, and who have nothing here."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, func, select, update

from ..clock import DAY, Clock
from ..db.database import Database, lock_setting, write_setting
from ..db.schema import HAS_NOTHING, users
from ..store.interface import Store
from .invitations import is_taking_part
from .tokens import Tokens

KEPT_UNSEEN = 90 * DAY
# The setting that has the time by which users are kept, and the time of day when that was last moved on.
_TIME_SETTING = "retention_time"
_LONGEST_STEP = DAY
_BATCH = 500
_MOST_REMEMBERED = 100_000


def kept_until(now: int) -> int:
    """It counts from the end of the day, so that a user costs one write a day however often they are seen."""
    return (now // DAY + 1) * DAY + KEPT_UNSEEN


class Retention:
    def __init__(self, database: Database, store: Store, tokens: Tokens, clock: Clock) -> None:
        self._database, self._store, self._tokens, self._clock = database, store, tokens, clock
        self._recorded: set[str] = set()
        self._recorded_until = 0
        self._now: int | None = None

    async def record_sightings(self) -> None:
        """Keep the users whom this process has seen since last time."""
        if not self._tokens.seen:
            return
        until = kept_until(self._now or await self._advance_time())
        if until != self._recorded_until or len(self._recorded) > _MOST_REMEMBERED:
            self._recorded, self._recorded_until = set(), until
        self._tokens.seen -= self._recorded
        unrecorded = list(self._tokens.seen)
        for start in range(0, len(unrecorded), _BATCH):
            batch = unrecorded[start : start + _BATCH]
            await self._extend(batch, until)
            self._recorded.update(batch)
            self._tokens.seen.difference_update(batch)

    async def prune(self) -> None:
        """Look at a batch of users whose time is up, and delete each or keep them for as long again."""
        now = await self._advance_time()
        await self.record_sightings()
        due = select(users.c.id, HAS_NOTHING & users.c.kept_until.is_not(None)).where(_ends_before(now))
        kept = []
        for user, dispensable in await self._database.rows(due.limit(_BATCH)):
            if not dispensable or user in self._tokens.seen or await is_taking_part(self._store, user):
                kept.append(user)
                continue
            async with self._database.transaction() as connection:
                still_due = select(users.c.id).where(users.c.id == user, HAS_NOTHING, _ends_before(now))
                if await connection.scalar(still_due.with_for_update(of=users)):
                    await self._tokens.revoke(user, within=connection)
                    await connection.execute(delete(users).where(users.c.id == user))
        if kept:
            await self._extend(kept, kept_until(now))

    async def _advance_time(self) -> int:
        """The time by which users are kept. It follows the clock, but for steps of over a day either way.

        Such a step is a wrong clock, or a stopped server, on which nobody could have been seen.
        """
        async with self._database.transaction() as connection:
            clock = self._clock()
            # The very first reading may be wrong too, so it starts no later than the latest sighting.
            latest = await connection.scalar(select(func.max(users.c.kept_until)))
            start = clock if latest is None else min(clock, latest - KEPT_UNSEEN)
            now, then = map(int, (await lock_setting(connection, _TIME_SETTING, f"{start} {clock}")).split())
            now += clock - then if abs(clock - then) <= _LONGEST_STEP else 0
            await write_setting(connection, _TIME_SETTING, f"{now} {clock}")
        self._now = now
        return now

    async def _extend(self, kept: Collection[str], until: int) -> None:
        # Locked in the order that filing a game uses.
        short = select(users.c.id).where(users.c.id.in_(kept), _ends_before(until)).order_by(users.c.id)
        async with self._database.transaction() as connection:
            if locked := list(await connection.scalars(short.with_for_update())):
                await connection.execute(update(users).where(users.c.id.in_(locked)).values(kept_until=until))


def _ends_before(time: int) -> ColumnElement[bool]:
    return users.c.kept_until.is_(None) | (users.c.kept_until < time)
