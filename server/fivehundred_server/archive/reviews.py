"""The coach's queue and its cache, both in SQL, so that any process can take up a hand that another left."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred.records.review import (
    COACH,
    VERSION,
    Decision,
    HandReview,
    Review,
    Story,
    from_stored,
    gather,
    is_outdated,
    to_stored,
)
from fivehundred_words import m

from ..clock import DRIFT, MINUTE
from ..db.database import Database, upsert
from ..db.schema import games, results, reviews
from ..logs.bus import Bus, Message
from ..process import metrics
from ..protocol.refusals import NotFound, Unavailable
from ..workers.messages import Failure, FirstLookRequest, ReviewRequest
from ..workers.worker import Worker, WorkerFailed, spawned
from .first_looks import FirstLooks
from .shapes import ReviewProgress

log = logging.getLogger(__name__)

MOST_HANDS_WAITING = 1000
MOST_ATTEMPTS = 3
# A game's later hands take no room in the queue and go last, so that no long game holds up the others.
PROMPT_HANDS = 40
# A hand that is taken up falls due again after this, in case its process has died.
_LEASE = 2 * MINUTE
_MOST_ASKERS = 100
# With no news, a follower looks again after this, and so starts a coach in the place of one that has died.
_QUIET_SECONDS = 5

_WAITING = reviews.c.due_at.is_not(None)

Json = dict[str, Any]


class ReviewAdvanced(Message, frozen=True):
    game: str


class Reviews:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database, self._bus, self._first_looks = database, bus, FirstLooks(bus.runtime.store)
        self._clock, self._tasks = bus.runtime.clock, bus.runtime.tasks
        self._working = self._wanted = False
        # The games and users that are owed a first look. If this process dies, they wait for the whole.
        self._askers: deque[tuple[str, str]] = deque(maxlen=_MOST_ASKERS)
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        bus.on(ReviewAdvanced, self._wake_followers)

    def compile_ahead(self) -> None:
        """Start the coach with nothing to do, so that it has compiled before anyone waits for it."""
        self._start(even_if_idle=True)

    async def request(self, record: Json, asker: str | None, charge: Callable[[], None]) -> None:
        """Put a game's unreviewed and outdated hands at the head of the queue, after the asker's own moves.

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
            ahead = update(reviews).where(of_game(game), _WAITING).values(asked_at=now)
            is_waiting = (await connection.execute(ahead)).rowcount
            if wanted:
                await _trim_queue(connection, game)
        has_played = any(each["id"] == asker for each in (*record["players"], *record["substitutes"]))
        if is_waiting and asker and has_played and (game, asker) not in self._askers:
            self._askers.append((game, asker))

    async def so_far(self, record: Json, reader: str | None) -> Review:
        """The review as far as it is done, with the first look at the reader's moves in the other hands.

        A reader starts this process's coach if any hand is waiting, so an idle server never polls the queue.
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
        if waiting := {*empty, *(row.hand for row in rows if row.due_at is not None)}:
            self._start()
        hands = [row.review for row in rows if row.review and row.hand not in waiting]
        hands += await self._early(record["id"], reader, waiting)
        failed = [row.hand for row in rows if not row.review and row.due_at is None]
        return await asyncio.to_thread(lambda: gather(record, list(map(from_stored, hands)), failed))

    async def story(self, record: Json, hand: int) -> Story | None:
        """None unless the hand has been reviewed, and its contract failed."""
        if not 1 <= hand <= len(record["hands"]):
            return None
        rows = await self._database.rows(select(reviews).where(of_game(record["id"]), reviews.c.hand == hand))
        return from_stored(rows[0].review).get("story") if rows and rows[0].review else None

    async def follow(self, game: str, reader: str | None) -> AsyncGenerator[ReviewProgress, None]:
        """How far the review is: now, as it advances in any process, and last when it is done."""
        while True:
            news = self._news.setdefault(game, asyncio.Event())
            rows = await self._database.rows(select(reviews.c.hand, reviews.c.due_at).where(of_game(game)))
            if not rows:
                raise NotFound(m.review.not_asked())
            waiting = {row.hand for row in rows if row.due_at is not None}
            early = await self._early(game, reader, waiting)
            yield ReviewProgress(len(rows) - len(waiting), len(rows), len(early))
            if not waiting:
                return
            self._start()
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), _QUIET_SECONDS)

    async def _early(self, game: str, reader: str | None, waiting: set[int]) -> list[Json]:
        if reader and waiting:
            with suppress(Unavailable):  # The queue itself needs only SQL.
                looks = await self._first_looks.of(game)
                return [each for each in looks.get(reader, ()) if each["hand"] in waiting]
        return []

    async def _wake_followers(self, advanced: ReviewAdvanced) -> None:
        if news := self._news.pop(advanced.game, None):
            news.set()

    def _start(self, *, even_if_idle: bool = False) -> None:
        self._wanted = True
        if not self._working:
            self._working = True
            self._tasks.start(self._work(even_if_idle))

    async def _work(self, even_if_idle: bool) -> None:
        job = None
        try:
            while self._wanted:
                self._wanted = False
                if even_if_idle or self._askers or (job := await self._lease_next()):
                    even_if_idle = False
                    async with spawned(coach=True) as coach:
                        await coach.warm()
                        while job or self._askers or (job := await self._lease_next()):
                            if self._askers:
                                await self._look_first(coach, *self._askers.pop())
                            elif job:
                                await self._review(coach, *job)
                                job = None
        except WorkerFailed as cause:
            log.warning("the coach stopped", extra={"cause": str(cause)})
            self._askers.clear()
            if job:
                await self._store_review(*job, None)
        except Unavailable:
            pass
        finally:
            self._working = False

    async def _look_first(self, coach: Worker, game: str, user: str) -> None:
        ((record,),) = await self._database.rows(select(games.c.record).where(games.c.id == game))
        first = select(reviews.c.hand).where(of_game(game), _WAITING, reviews.c.hand <= PROMPT_HANDS)
        waiting = {row.hand for row in await self._database.rows(first)}
        for hand in sorted(waiting - {each["hand"] for each in await self._early(game, user, waiting)}):
            found = await coach.review(FirstLookRequest(record, hand, user))
            if isinstance(found, Failure):  # The whole review will fail there too, and say so.
                found = HandReview(hand=hand, coach=COACH, early=True, decisions=[], open_cards=None)
            with suppress(Unavailable):
                await self._first_looks.add(game, user, found)
            await self._tell(game)

    async def _lease_next(self) -> tuple[Json, int] | None:
        """Claim the next hand. The newest request goes first, since somebody is waiting for it."""
        now, hand = self._clock(), reviews.c.hand
        # Another process's clock may be a little ahead. Further off than a lease, the clock has gone back.
        due = ~reviews.c.due_at.between(now + DRIFT, now + DRIFT + _LEASE)
        first = (
            select(reviews.c.game_id, hand, reviews.c.attempts)
            .where(reviews.c.version == VERSION, due)
            .order_by(hand > PROMPT_HANDS, reviews.c.asked_at.desc(), reviews.c.attempts, hand)
            .limit(1)
        )
        while True:
            async with self._database.transaction() as connection:
                if (row := (await connection.execute(first)).first()) is None:
                    return None
                lease = update(reviews).where(of_game(row.game_id), hand == row.hand, due)
                # Counted now, as a hand may take its process down with it.
                taken = lease.values(due_at=now + _LEASE, attempts=row.attempts + 1)
                if row.attempts >= MOST_ATTEMPTS:
                    await connection.execute(lease.values(due_at=None))
                elif (await connection.execute(taken)).rowcount:
                    record = await connection.execute(select(games.c.record).where(games.c.id == row.game_id))
                    return record.scalar_one(), row.hand
            await self._tell(row.game_id)

    async def _review(self, coach: Worker, record: Json, hand: int) -> None:
        judged: list[Decision] = []
        with suppress(Unavailable):
            for hands in (await self._first_looks.of(record["id"])).values():
                judged += (
                    one for each in hands if each["hand"] == hand for one in from_stored(each)["decisions"]
                )
        found = await coach.review(ReviewRequest(record, hand, judged))
        metrics.HANDS_REVIEWED.inc()
        if isinstance(found, Failure):
            log.error("the coach failed", extra={"table": record["id"], "hand": hand, **found.fields})
        await self._store_review(record, hand, None if isinstance(found, Failure) else found)
        await self._tell(record["id"])

    async def _tell(self, game: str) -> None:
        with suppress(Unavailable):
            await self._bus.send(ReviewAdvanced(game))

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
        .where(_WAITING, reviews.c.hand <= PROMPT_HANDS)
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
