"""The coach's queue and its cache, both in SQL, so that any process can take up a hand that another left."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, func, select, update

from fivehundred.records.review import VERSION, HandReview, Review, gather

from ..clock import MINUTE, SECOND, Clock
from ..db.database import Database, upsert
from ..db.schema import games, reviews
from ..protocol.refusals import NotFound, RateLimited, Unavailable
from ..tasks import Tasks
from ..thinkers.frames import Failure
from ..thinkers.thinker import Thinker, ThinkerFailed, spawned

log = logging.getLogger(__name__)

MOST_HANDS_WAITING = 1000
# A game's later hands take no room in the queue and go last, so that no long game holds up the others.
_PROMPT_HANDS = 40
# A hand that is taken up falls due again after this, in case its process has died.
_LEASE = 2 * MINUTE

Json = dict[str, Any]


class Reviews:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self._database, self._clock, self._tasks = database, clock, tasks
        self._working = self._wanted = False

    async def request(self, record: Json, charge: Callable[[], None]) -> None:
        """Queue a game's hands for review. `charge` is called unless it is reviewed or queued already."""
        hands, now = range(1, len(record["hands"]) + 1), self._clock()
        async with self._database.transaction() as connection:
            if await connection.scalar(select(func.count()).where(_of(record["id"]))):
                return
            waiting = await connection.scalar(
                select(func.count()).where(reviews.c.due_at.is_not(None), reviews.c.hand <= _PROMPT_HANDS)
            )
            if waiting and waiting + len(hands[:_PROMPT_HANDS]) > MOST_HANDS_WAITING:
                raise RateLimited("The coach has too many games waiting. Try again later.")
            charge()
            rows = [{"game_id": record["id"], "version": VERSION, "hand": n, "due_at": now} for n in hands]
            await connection.execute(upsert(connection, reviews).on_conflict_do_nothing(), rows)

    async def progress(self, record: Json) -> Review:
        """The review as far as it is done, starting this process's coach if any hand is waiting.

        Only this starts the coach, so an idle server never polls the queue.
        """
        async with self._database.reading() as connection:
            hands = list(await connection.scalars(select(reviews.c.review).where(_of(record["id"]))))
        if not hands:
            raise NotFound("Nobody has asked for a review of that game yet.")
        if None in hands:
            self._wanted = True
            if not self._working:
                self._working = True
                self._tasks.start(self._work())
        return gather(record, [hand for hand in hands if hand])

    async def _work(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                if job := await self._lease_next():
                    async with spawned(idle=True) as coach:
                        await coach.warm()
                        while job:
                            await self._review(coach, *job)
                            job = await self._lease_next()
        except ThinkerFailed as cause:
            log.warning("the coach stopped", extra={"cause": str(cause)})
        except Unavailable:
            pass
        finally:
            self._working = False

    async def _lease_next(self) -> tuple[Json, int] | None:
        now, waiting = self._clock(), reviews.c.version == VERSION
        first = (
            select(reviews.c.game_id, reviews.c.hand)
            .order_by(reviews.c.hand > _PROMPT_HANDS, reviews.c.due_at, reviews.c.hand)
            .limit(1)
        )
        while True:
            due = reviews.c.due_at <= now + SECOND  # Another process's clock may be a little ahead.
            async with self._database.transaction() as connection:
                if (row := (await connection.execute(first.where(waiting, due))).first()) is None:
                    return None
                lease = update(reviews).where(_of(row.game_id), reviews.c.hand == row.hand, due)
                if (await connection.execute(lease.values(due_at=now + _LEASE))).rowcount:
                    record = await connection.execute(select(games.c.record).where(games.c.id == row.game_id))
                    return record.scalar_one(), row.hand

    async def _review(self, coach: Thinker, record: Json, hand: int) -> None:
        found = await coach.review(record, hand)
        if isinstance(found, Failure):
            log.error("the coach failed", extra={"table": record["id"], "hand": hand, "cause": found.trace})
            # Trying again would fail again, and hold up the rest of the game's review for good.
            found = HandReview(hand=hand, decisions=[], open_cards=None)
        with suppress(Unavailable):
            async with self._database.transaction() as connection:
                done = update(reviews).where(_of(record["id"]), reviews.c.hand == hand)
                await connection.execute(done.values(review=found, due_at=None))


def _of(game: str) -> ColumnElement[bool]:
    return (reviews.c.game_id == game) & (reviews.c.version == VERSION)
