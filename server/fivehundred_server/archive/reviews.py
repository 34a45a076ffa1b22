"""The coach's queue and its cache, both in SQL, so that any process can take up a hand that another left."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred.records.review import (
    VERSION,
    HandReview,
    Review,
    from_stored,
    gather,
    is_outdated,
    to_stored,
)
from fivehundred_words import m

from ..clock import DRIFT, MINUTE, Clock
from ..db.database import Database, upsert
from ..db.schema import games, results, reviews
from ..process import metrics
from ..protocol.refusals import NotFound, Unavailable
from ..tasks import Tasks
from ..workers.messages import Failure
from ..workers.worker import Worker, WorkerFailed, spawned

log = logging.getLogger(__name__)

MOST_HANDS_WAITING = 1000
MOST_ATTEMPTS = 3
# A game's later hands take no room in the queue and go last, so that no long game holds up the others.
_PROMPT_HANDS = 40
# A hand that is taken up falls due again after this, in case its process has died.
_LEASE = 2 * MINUTE

_WAITING = reviews.c.due_at.is_not(None)

Json = dict[str, Any]


class Reviews:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self._database, self._clock, self._tasks = database, clock, tasks
        self._working = self._wanted = False

    async def request(self, record: Json, charge: Callable[[], None]) -> None:
        """Put a game's unreviewed and outdated hands at the head of the queue.

        `charge` is called if any was not in it. An outdated review is kept until the new one is made.
        """
        game, now = record["id"], self._clock()
        async with self._database.transaction() as connection:
            known = list(await connection.execute(select(reviews).where(of_game(game))))
            good = {row.hand for row in known if row.due_at is not None or _is_current(row.review)}
            if wanted := [number for number in range(1, len(record["hands"]) + 1) if number not in good]:
                charge()
                rows = [{"game_id": game, "version": VERSION, "hand": number} for number in wanted]
                await connection.execute(upsert(connection, reviews).on_conflict_do_nothing(), rows)
                again = update(reviews).where(of_game(game), reviews.c.hand.in_(wanted), ~_WAITING)
                await connection.execute(again.values(due_at=now, attempts=0))
            await connection.execute(update(reviews).where(of_game(game), _WAITING).values(asked_at=now))
            if wanted:
                await _trim_queue(connection, game)

    async def progress(self, record: Json) -> Review:
        """The review as far as it is done, starting this process's coach if any hand is waiting.

        Only this starts the coach, so an idle server never polls the queue.
        """
        rows = await self._database.rows(select(reviews).where(of_game(record["id"])))
        if not rows:
            raise NotFound(m.review.not_asked())
        # The first release stored an empty review of a hand that the coach failed on.
        empty = [row.hand for row in rows if row.review and is_empty(record, row.review)]
        if empty:
            again = update(reviews).where(of_game(record["id"]), reviews.c.hand.in_(empty), ~_WAITING)
            now = self._clock()
            await self._database.write(again.values(review=None, due_at=now, asked_at=now, attempts=0))
        if empty or any(row.due_at is not None for row in rows):
            self._wanted = True
            if not self._working:
                self._working = True
                self._tasks.start(self._work())
        done = [row.review for row in rows if row.review and row.due_at is None and row.hand not in empty]
        failed = [row.hand for row in rows if not row.review and row.due_at is None]
        return await asyncio.to_thread(lambda: gather(record, list(map(from_stored, done)), failed))

    async def _work(self) -> None:
        job = None
        try:
            while self._wanted:
                self._wanted = False
                if job := await self._lease_next():
                    async with spawned(coach=True) as coach:
                        await coach.warm()
                        while job:
                            await self._review(coach, *job)
                            job = await self._lease_next()
        except WorkerFailed as cause:
            log.warning("the coach stopped", extra={"cause": str(cause)})
            if job:
                await self._store_review(*job, None)
        except Unavailable:
            pass
        finally:
            self._working = False

    async def _lease_next(self) -> tuple[Json, int] | None:
        """Claim the next hand. The newest request goes first, since somebody is waiting for it."""
        now, hand = self._clock(), reviews.c.hand
        # Another process's clock may be a little ahead. Further off than a lease, the clock has gone back.
        due = ~reviews.c.due_at.between(now + DRIFT, now + DRIFT + _LEASE)
        first = (
            select(reviews.c.game_id, hand, reviews.c.attempts)
            .where(reviews.c.version == VERSION, due)
            .order_by(hand > _PROMPT_HANDS, reviews.c.asked_at.desc(), reviews.c.attempts, hand)
            .limit(1)
        )
        while True:
            async with self._database.transaction() as connection:
                if (row := (await connection.execute(first)).first()) is None:
                    return None
                lease = update(reviews).where(of_game(row.game_id), hand == row.hand, due)
                if row.attempts >= MOST_ATTEMPTS:
                    await connection.execute(lease.values(due_at=None))
                    continue
                # Counted now, as a hand may take its process down with it.
                lease = lease.values(due_at=now + _LEASE, attempts=row.attempts + 1)
                if (await connection.execute(lease)).rowcount:
                    record = await connection.execute(select(games.c.record).where(games.c.id == row.game_id))
                    return record.scalar_one(), row.hand

    async def _review(self, coach: Worker, record: Json, hand: int) -> None:
        found = await coach.review(record, hand)
        metrics.HANDS_REVIEWED.inc()
        if isinstance(found, Failure):
            log.error("the coach failed", extra={"table": record["id"], "hand": hand, **found.fields})
        await self._store_review(record, hand, None if isinstance(found, Failure) else found)

    async def _store_review(self, record: Json, hand: int, found: HandReview | None) -> None:
        """Store a hand's review, or else make it due again."""
        row = update(reviews).where(of_game(record["id"]), reviews.c.hand == hand)
        with suppress(Unavailable):
            async with self._database.transaction() as connection:
                if found:
                    await connection.execute(row.values(review=to_stored(found), due_at=None))
                    # `Points` keeps its sums there, and they may be from the review that this replaces.
                    await connection.execute(
                        update(results).where(results.c.game_id == record["id"]).values(lost=None)
                    )
                else:
                    await connection.execute(row.where(_WAITING).values(due_at=self._clock()))


async def hands_waiting(database: Database) -> int:
    waiting = select(func.count()).where(_WAITING, reviews.c.version == VERSION)
    return int((await database.rows(waiting))[0][0])


def is_empty(record: Json, review: HandReview) -> bool:
    """Whether a stored review says nothing of a hand that had moves."""
    return not review["decisions"] and bool(record["hands"][review["hand"] - 1]["bids"])


def _is_current(review: HandReview | None) -> bool:
    return review is not None and not is_outdated(review)


async def _trim_queue(connection: AsyncConnection, game: str) -> None:
    """Keep the queue to its bound by setting aside the games that were asked for longest ago."""
    waiting = (
        select(reviews.c.game_id, func.count())
        .where(_WAITING, reviews.c.hand <= _PROMPT_HANDS)
        .group_by(reviews.c.game_id)
        .order_by(reviews.c.game_id != game, func.max(reviews.c.asked_at).desc())
    )
    total, oldest = 0, []
    for other, hands in await connection.execute(waiting):
        total += hands
        if total > MOST_HANDS_WAITING and other != game:
            oldest.append(other)
    if oldest:
        await connection.execute(update(reviews).where(reviews.c.game_id.in_(oldest)).values(due_at=None))


def of_game(game: str) -> ColumnElement[bool]:
    return (reviews.c.game_id == game) & (reviews.c.version == VERSION)
