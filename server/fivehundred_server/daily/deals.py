"""Each day's secret, each user's one try at it, and what they are shown. All of it is kept in SQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, func, select

from fivehundred_words import Message, m

from ..archive.daily_tries import may_see, results_of
from ..archive.games import Archive
from ..clock import Clock, latest_end_of
from ..db.database import AnyRow, AnySelect, Database, read_setting, upsert
from ..db.days import Days
from ..db.schema import accounts, daily_deals, daily_tries, users
from ..protocol.daily import Daily, DailyResult, DailyTry
from ..protocol.ids import new_secret, new_table_id
from ..protocol.refusals import UNREADABLE, DailySealed, Forbidden, NotFound
from ..protocol.terms import Pace
from ..protocol.users import Person, shown_name
from ..tables.model import daily
from ..tables.model.deadlines import IDLE_DAILY
from ..tables.runtime.room import Rooms
from .comparison import Entry, compare, share_text, standing

MOST_RANKED = 5000
# The setting that names a day whose secret came back from a backup, and so may be public.
WITHDRAWN = "withdrawn_daily_deal"
_TRIES_AT_ONCE = 20


class DailyDeals:
    def __init__(self, database: Database, clock: Clock, days: Days, rooms: Rooms, archive: Archive) -> None:
        self._database, self._clock, self._rooms, self._archive = database, clock, rooms, archive
        self._days, self._making = days, asyncio.Lock()

    async def start(self, person: Person, pace: Pace) -> Daily:
        """Begin today's try, unless it has been begun. The row comes first, so a repeat finds its table."""
        day = await self._days.today()
        if await self._is_withdrawn(day):
            raise Forbidden(m.daily.withdrawn())
        secret = await self._secret(day)
        row = {"day": day, "user_id": person.id, "table_id": new_table_id(), "started_at": self._clock()}
        async with self._database.transaction() as connection:
            await connection.execute(upsert(connection, daily_tries).on_conflict_do_nothing(), row)
        own = await self._try_of(day, person.id)
        if own and own.ended_at is None:
            room = self._rooms[own.table_id]
            await room.create(daily.create(day, secret, person, pace))
            await room.run(daily.first_deal)
        return await self.shown(date.fromisoformat(day), person)

    async def shown(self, which: date | timedelta, person: Person | None) -> Daily:
        """The deal of a date, or of so many days ago."""
        calendar, reader = await self._days.calendar(), person.id if person else None
        today = calendar.day_at(self._clock())
        day = str(which if isinstance(which, date) else date.fromisoformat(today) - which)
        deal = await self._database.first(select(daily_deals.c.expert).where(daily_deals.c.day == day))
        if deal is None and day != today:
            raise NotFound(m.daily.nobody_played(day=date.fromisoformat(day)))
        own = await self._try_of(day, reader) if reader else None
        ((previous,),) = await self._database.rows(
            select(func.max(daily_deals.c.day)).where(daily_deals.c.day < day)
        )
        ((finished,),) = await self._database.rows(select(func.count()).where(_finished_on(day)))
        shown = Daily(
            day=day,
            today=day == today,
            ends_at=calendar.end_of(day),
            time_zone=calendar.zone_name,
            previous=previous,
            about=m.daily.about(hands=daily.HANDS),
            standing=_progress(own, is_over=day < today),
            finished=finished,
            you=_try(own) if own else None,
            seat=daily.SEAT,
            hands=[],
            standings=[],
            share=None,
        )
        if shown.today and own is None and await self._is_withdrawn(day):
            shown.about = shown.standing = m.daily.withdrawn()
        if deal and await may_see(self._database, day, reader, today):
            await self._add_comparison(shown, _results(deal.expert), person, own)
        return shown

    async def close_idle_tries(self) -> None:
        """Those of the days that have ended here, and not yet everywhere. Older ones close by themselves."""
        today, now = await self._days.today(), self._clock()
        if self._rooms.runtime.lease.last_outage > now - IDLE_DAILY:
            return
        earlier = (str(date.fromisoformat(today) - timedelta(days)) for days in (1, 2))
        if ended := [day for day in earlier if now < latest_end_of(day)]:
            unfinished = daily_tries.c.day.in_(ended) & daily_tries.c.ended_at.is_(None)
            for (table_id,) in await self._database.rows(select(daily_tries.c.table_id).where(unfinished)):
                with suppress(NotFound, *UNREADABLE):
                    await self._rooms[table_id].run(daily.close_if_idle, now - IDLE_DAILY)

    async def transfer(self, guest: Person, account: Person) -> None:
        """Seat an account at the unfinished tries that signing in has made theirs."""
        unfinished = (daily_tries.c.user_id == account.id) & daily_tries.c.ended_at.is_(None)
        latest = select(daily_tries.c.table_id).where(unfinished).order_by(daily_tries.c.day.desc())
        for (table_id,) in await self._database.rows(latest.limit(_TRIES_AT_ONCE)):
            with suppress(NotFound, *UNREADABLE):
                await self._rooms[table_id].run(daily.transfer, guest, account)

    async def exported(self, user: str) -> AsyncIterator[dict[str, Any]]:
        """Every try of a user's, oldest first, with its record if they may see that."""
        theirs = select(daily_tries).where(daily_tries.c.user_id == user).order_by(daily_tries.c.day)
        after = ""
        while rows := await self._database.rows(
            theirs.where(daily_tries.c.day > after).limit(_TRIES_AT_ONCE)
        ):
            for row in rows:
                record = None
                with suppress(NotFound, DailySealed):
                    record = await self._archive.record(row.table_id, user)
                yield {"day": row.day, "table": row.table_id, "started_at": row.started_at, "record": record}
            after = rows[-1].day

    async def _is_withdrawn(self, day: str) -> bool:
        async with self._database.reading() as connection:
            return await read_setting(connection, WITHDRAWN) == day

    async def _secret(self, day: str) -> str:
        """The first to ask makes it. Of processes that race, all use the one that was stored."""
        stored = select(daily_deals.c.secret).where(daily_deals.c.day == day)
        if not await self._database.rows(stored):
            async with self._making:
                if not await self._database.rows(stored):
                    await self._make(day)
        return str((await self._database.rows(stored))[0].secret)

    async def _make(self, day: str) -> None:
        secret = new_secret()
        expert = results_of(await asyncio.to_thread(daily.played_by_expert, secret))
        async with self._database.transaction() as connection:
            row = {"day": day, "secret": secret, "expert": expert}
            await connection.execute(upsert(connection, daily_deals).on_conflict_do_nothing(), row)

    async def _try_of(self, day: str, user: str) -> AnyRow | None:
        theirs = select(daily_tries).where(daily_tries.c.day == day, daily_tries.c.user_id == user)
        own = await self._database.first(theirs)
        if own and own.ended_at is None:
            # Reading a record files it, and a player asks for their result before the archive's next round.
            with suppress(NotFound, DailySealed):
                await self._archive.record(own.table_id, user)
            return await self._database.first(theirs)
        return own

    async def _add_comparison(
        self, shown: Daily, expert: list[DailyResult], person: Person | None, own: AnyRow | None
    ) -> None:
        field = {
            row.table_id: Entry(row.username, row.username, row.table_id, _results(row.hands), True)
            for row in await self._database.rows(_ranked(shown.day, shown.ends_at))
        }
        entry = None
        if person and own and own.hands:
            unranked = Entry(
                shown_name(person.name), person.username, own.table_id, _results(own.hands), False
            )
            entry = field.get(own.table_id, unranked)
        compared = await asyncio.to_thread(compare, expert, list(field.values()), entry)
        shown.hands, shown.standings = compared.hands, compared.standings
        if person and own and entry:
            shown.standing = standing(
                compared, None if entry.ranked else _why_unranked(person, own.ended_at >= shown.ends_at)
            )
            shown.share = share_text(shown.day, compared, entry.ranked)


def _finished_on(day: str) -> ColumnElement[bool]:
    return (daily_tries.c.day == day) & daily_tries.c.hands.is_not(None)


def _ranked(day: str, ends_at: int) -> AnySelect:
    """People with accounts who finished before the cards were open to all."""
    return (
        select(daily_tries.c.table_id, daily_tries.c.hands, accounts.c.username)
        .select_from(daily_tries.join(users).join(accounts))
        .where(_finished_on(day), daily_tries.c.ended_at < ends_at, ~users.c.bot, ~users.c.banned)
        .order_by(daily_tries.c.ended_at, daily_tries.c.table_id)
        .limit(MOST_RANKED)
    )


def _why_unranked(person: Person, is_late: bool) -> Message:
    if is_late:
        why = "late"
    elif person.bot:
        why = "program"
    else:
        why = "full" if person.username else "guest"
    return m.daily.unranked(why=why, most=MOST_RANKED)


def _try(own: AnyRow) -> DailyTry:
    if own.ended_at is None:
        return DailyTry(own.table_id, "playing")
    return DailyTry(own.table_id, "finished" if own.hands else "abandoned")


def _progress(own: AnyRow | None, is_over: bool) -> Message:
    if own is None:
        return m.daily.not_played(over=is_over)
    return m.daily.under_way(over=is_over) if own.ended_at is None else m.result.daily_unfinished()


def _results(stored: object) -> list[DailyResult]:
    return msgspec.convert(stored, list[DailyResult])
