"""Stored reports, each with a copy of its table's chat.

Deleting a user takes their name off the reports that they made, and their lines out of all but those about
them. The foreign keys do that.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_words import m

from ..clock import DAY, Clock
from ..db.database import AnyRow, Database, next_number
from ..db.schema import abuse_reports as reports
from ..db.schema import reported_lines as lines
from ..db.schema import users
from ..protocol import limits
from ..protocol.operating import AbuseReport, AbuseReports, ExportedReport, ReportedLine
from ..protocol.refusals import NotFound, RateLimited
from ..protocol.updates import ChatMessage
from ..protocol.users import Person, shown_name
from .statuses import present_ids, statuses_of

PAGE = 20
_KEPT = limits.REPORT_DAYS * DAY


class NewReport(NamedTuple):
    key: str  # The same for a repeat.
    reporter: str
    table: str
    table_name: str
    about: Person
    text: str
    chat: Sequence[ChatMessage]


class Reports:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def has(self, key: str) -> bool:
        return bool(await self._database.first(select(reports.c.number).where(reports.c.key == key)))

    async def add(self, new: NewReport) -> int | None:
        """Gives its number, or None for a repeat."""
        present = await present_ids(self._database, {new.about.id, *(line.user for line in new.chat)})
        about = present.get(new.about.id)
        async with self._database.transaction() as connection:
            number = await next_number(connection, "last_report")  # Which also makes reports take turns.
            if await connection.scalar(select(reports.c.number).where(reports.c.key == new.key)):
                return None
            await self._make_room(connection, new.reporter)
            await connection.execute(
                insert(reports).values(
                    number=number,
                    key=new.key,
                    made_at=self._clock(),
                    reporter_id=new.reporter,
                    table_id=new.table,
                    table_name=new.table_name,
                    user_id=new.about.id,
                    name=new.about.name,
                    about_id=about,
                    text=new.text,
                    closed=False,
                )
            )
            kept = [
                {
                    "report": number,
                    "number": line.id,
                    "user_id": line.user,
                    "owner_id": None if present.get(line.user) == about else present[line.user],
                    "name": line.name,
                    "text": line.text,
                    "spectator": line.spectator,
                }
                for line in new.chat
                if line.user == new.about.id or line.user in present
            ]
            if kept:
                await connection.execute(insert(lines), kept)
        return number

    async def page(self, before: int | None = None, closed: bool | None = None) -> AbuseReports:
        """The newest first."""
        query = select(reports).where(
            self._is_kept(),
            true() if before is None else reports.c.number < before,
            true() if closed is None else reports.c.closed == closed,
        )
        found = await self._database.rows(query.order_by(reports.c.number.desc()).limit(PAGE + 1))
        rows = found[:PAGE]
        theirs = select(lines).where(lines.c.report.in_([row.number for row in rows]))
        chat = await self._database.rows(theirs.order_by(lines.c.number))
        named = {user for row in rows for user in (row.about_id, row.reporter_id) if user}
        statuses = await statuses_of(self._database, named)
        listed = [
            AbuseReport(
                id=str(row.number),
                at=row.made_at,
                expires_at=row.made_at + _KEPT,
                table=row.table_id,
                table_name=row.table_name,
                user=row.user_id,
                name=shown_name(row.name),
                about=statuses.get(row.about_id),
                reporter=reporter.user if (reporter := statuses.get(row.reporter_id)) else None,
                text=row.text,
                chat=[_shown(line) for line in chat if line.report == row.number],
                closed=row.closed,
            )
            for row in rows
        ]
        return AbuseReports(listed, listed[-1].id if len(found) > PAGE else None)

    async def count_open(self) -> int:
        async with self._database.reading() as connection:
            return await _count(connection, self._is_kept() & ~reports.c.closed)

    async def check_exists(self, number: int) -> None:
        if not await self._database.first(select(reports).where(reports.c.number == number, self._is_kept())):
            raise NotFound(m.operator_refusal.unknown_report())

    async def set_closed(self, number: int, closed: bool) -> None:
        await self._database.write(update(reports).where(reports.c.number == number).values(closed=closed))

    async def exported(self, user: str) -> list[ExportedReport]:
        """Only those that they made: one about them would tell who had made it."""
        own = reports.c.reporter_id.in_(
            select(users.c.id).where((users.c.id == user) | (users.c.merged_into == user))
        )
        rows = await self._database.rows(
            select(reports).where(own, self._is_kept()).order_by(reports.c.number)
        )
        return [
            ExportedReport(
                at=row.made_at,
                expires_at=row.made_at + _KEPT,
                table=row.table_id,
                user=row.user_id,
                text=row.text,
            )
            for row in rows
        ]

    async def prune(self) -> None:
        await self._database.write(delete(reports).where(~self._is_kept()))

    async def _make_room(self, connection: AsyncConnection, reporter: str) -> None:
        """An open report never gives way, or a flood of new ones could bury it."""
        await connection.execute(delete(reports).where(~self._is_kept()))
        most = limits.OPEN_REPORTS_PER_USER
        if await _count(connection, (reports.c.reporter_id == reporter) & ~reports.c.closed) >= most:
            raise RateLimited(m.quota.open_reports(most=most))
        if await _count(connection, true()) >= limits.REPORTS:
            oldest = await connection.scalar(select(func.min(reports.c.number)).where(reports.c.closed))
            if oldest is None:
                raise RateLimited(m.quota.all_reports())
            await connection.execute(delete(reports).where(reports.c.number == oldest))

    def _is_kept(self) -> ColumnElement[bool]:
        return reports.c.made_at > self._clock() - _KEPT


async def _count(connection: AsyncConnection, which: ColumnElement[bool]) -> int:
    return await connection.scalar(select(func.count()).select_from(reports).where(which)) or 0


def _shown(line: AnyRow) -> ReportedLine:
    return ReportedLine(
        user=line.user_id, name=shown_name(line.name), text=line.text, spectator=line.spectator
    )
