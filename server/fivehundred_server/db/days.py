"""The server's days: which one it is, and when each ends. The archive holds every time zone that it has had.

The date never goes back. After a move west, today lasts until its date has ended in the new zone. After a
move east it ends sooner, and at once if the new zone has passed it. No earlier day's end ever moves.
"""

import logging
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Self

import msgspec
from msgspec import Struct
from sqlalchemy import select

from ..clock import SECOND, Clock
from ..protocol.refusals import Unavailable
from ..time_zones import machine_zone, zone_named
from .database import Database, lock_setting, read_setting, write_setting
from .schema import users

log = logging.getLogger(__name__)

CALENDAR = "calendar"  # The setting.
_MOST_PERIODS = 100


class _Period(Struct, frozen=True):
    zone: str
    since: int = 0

    def day_at(self, at: int) -> str:
        return str(datetime.fromtimestamp(at // SECOND, zone_named(self.zone)).date())

    def end_of(self, day: str) -> int:
        midnight = datetime.combine(date.fromisoformat(day) + timedelta(1), time(), zone_named(self.zone))
        return int(midnight.timestamp()) * SECOND


class Calendar(Struct, frozen=True):
    """A day is a date such as 2027-01-15. Releases that stored no calendar kept UTC's."""

    periods: tuple[_Period, ...] = (_Period("UTC"),)

    @classmethod
    def read(cls, stored: str | None) -> Self:
        calendar = msgspec.json.decode(stored, type=cls) if stored else cls()
        for period in calendar.periods:
            zone_named(period.zone)  # Or this machine would fail only when someone asks for the day.
        return calendar

    @property
    def zone_name(self) -> str:
        return self.periods[-1].zone

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.zone_name)

    def day_at(self, at: int) -> str:
        begun = [period for period in self.periods if period.since <= at] or [self.periods[0]]
        ends = [*(period.since for period in begun[1:]), at]
        return max(period.day_at(end) for period, end in zip(begun, ends, strict=True))

    def end_of(self, day: str) -> int:
        for period, following in zip(self.periods, [*self.periods[1:], None], strict=True):
            end = max(period.end_of(day), period.since)
            if following is None or end <= following.since:
                break
        return end

    def moved_to(self, zone: str, now: int) -> "Calendar":
        if zone == self.zone_name:
            return self
        # A period that is yet to begin was dated by a wrong clock.
        kept = [period for period in self.periods[1:] if period.since <= now]
        return Calendar((self.periods[0], *kept[2 - _MOST_PERIODS :], _Period(zone, now)))


class Days:
    def __init__(self, database: Database, clock: Clock, chosen: str | None) -> None:
        self._database, self._clock, self._chosen = database, clock, chosen
        self.known: Calendar | None = None  # As last read.

    async def calendar(self) -> Calendar:
        """It is read each time, since another server may have changed it.

        While the archive is down, the last that was read stands. With none, this raises `Unavailable`.
        """
        if self.known is None:
            self.known = await self._settle()
        elif not self._database.was_down:
            with suppress(Unavailable):
                async with self._database.reading() as connection:
                    self.known = Calendar.read(await read_setting(connection, CALENDAR))
        return self.known

    async def today(self) -> str:
        return (await self.calendar()).day_at(self._clock())

    def described(self) -> str | None:
        """For the operator, as the server starts."""
        if self.known is None:
            return None
        now, zone = self._clock(), self.known.zone_name
        said = f"The day turns at midnight in the time zone {zone}. --time-zone changes that."
        if (today := self.known.day_at(now)) != _Period(zone).day_at(now):
            said += f" The day {today} had begun before the last change, and lasts until it has ended there."
        return said

    async def _settle(self) -> Calendar:
        """Store a new server's zone, or the one that the operator has chosen."""
        async with self._database.reading() as connection:
            stored = await read_setting(connection, CALENDAR)
        if stored and self._chosen in (None, Calendar.read(stored).zone_name):
            return Calendar.read(stored)
        async with self._database.transaction() as connection:
            stored = await lock_setting(connection, CALENDAR, "")
            if stored or await connection.scalar(select(users.c.id).limit(1)):
                before = Calendar.read(stored)
            else:
                before = Calendar((_Period(self._chosen or machine_zone()),))
            after = before.moved_to(self._chosen or before.zone_name, self._clock())
            await write_setting(connection, CALENDAR, msgspec.json.encode(after).decode())
        if after != before:
            log.info("time zone changed", extra={"from": before.zone_name, "to": after.zone_name})
        return after
