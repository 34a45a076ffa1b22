"""The operator's orders, and the part of each server process that carries them out.

Only a server writes to tables, and only it has the connections, so a command has to ask over the bus.
"""

import os
import socket
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.json import decode

from fivehundred_words import m

from ..accounts.invitations import Invitations, is_taking_part
from ..accounts.users import Users
from ..clock import DAY, SECOND
from ..logs.bus import Bus, Message, Missed
from ..process import memory, monitor
from ..process.public_address import with_code
from ..protocol.operating import BackupHealth, CertificateHealth, Online, ProcessHealth, StandingAnnouncement
from ..protocol.refusals import Forbidden, NotFound
from ..protocol.updates import Notice
from ..protocol.users import Person
from ..protocol.wording import worded
from ..sockets.connections import Connections
from ..tables.runtime.tables import Tables
from ..tournaments.runtime.tournaments import Tournaments
from .health import VERSION, Check, SelfReport

# The expiring key that holds the standing `Announcement`, for processes that start later.
ANNOUNCEMENT, ANNOUNCEMENT_KEPT = "announcement", 45 * DAY
_MOST_LISTED = 5000
_REMOVED = m.refusal.removed_by_operator()


class RollCall(Message, frozen=True):
    """Say who is connected."""


class CheckHealth(Message, frozen=True):
    pass


class Remove(Message, frozen=True):
    user: Person


class ApplyBan(Message, frozen=True):
    """Free a user's seats, if the database has them as banned."""

    user: Person


class Close(Message, frozen=True):
    table: str


class ReadCode(Message, frozen=True):
    """Read the invitation code again, and answer with the link that admits people."""


class ReadAnnouncement(Message, frozen=True):
    pass


class Announcement(Struct, frozen=True):
    """For all who connect before `until`. Processes that began after `restart_of` say nothing."""

    id: str
    text: str
    until: int
    restart_of: int | None = None


class Agent:
    def __init__(
        self,
        bus: Bus,
        connections: Connections,
        users: Users,
        tables: Tables,
        tournaments: Tournaments,
        invitations: Invitations,
        url: str,
    ) -> None:
        self._store, self._clock, self._connections = bus.runtime.store, bus.runtime.clock, connections
        self._users, self._tables, self._tournaments = users, tables, tournaments
        self._invitations, self._url = invitations, url
        self._started = self._clock()
        self._announcement: Announcement | None = None
        self.checks: list[Check] = []
        self.unkept: Path | None = None
        bus.on(RollCall, self._roll_call)
        bus.on(CheckHealth, self._check_health)
        bus.on(Remove, lambda order: self._remove(order.user))
        bus.on(ApplyBan, lambda order: self._apply_ban(order.user))
        bus.on(Close, lambda order: tables.close(order.table))
        bus.on(ReadCode, self._read_code)
        bus.on(ReadAnnouncement, self.read_announcement)
        bus.on(Missed, self.read_announcement)

    async def apply_bans(self) -> None:
        """Those that were made while no server ran."""
        for user in await self._users.banned():
            if await is_taking_part(self._store, user.id):
                await self._apply_ban(user)

    async def read_announcement(self, _: object = None) -> None:
        held = await self._store.get_key(ANNOUNCEMENT, ANNOUNCEMENT_KEPT)
        self._announcement = decode(held or "null", type=Announcement | None)
        await self.announce()

    async def announce(self) -> None:
        """Tell those who have connected since last time."""
        said = self._news()
        self._connections.announce((said.id, said.text) if said else None)

    def standing_announcement(self) -> StandingAnnouncement | None:
        return StandingAnnouncement(said.text, said.until) if (said := self._news()) else None

    async def invitation(self) -> tuple[str | None, str | None]:
        """The code that is in force, and the link that has it."""
        await self._invitations.refresh()
        code = self._invitations.code
        return code, code and with_code(self._url, code)

    def _news(self) -> Announcement | None:
        said, now = self._announcement, self._clock()
        self._started = min(self._started, now)  # The clock may have gone back.
        is_news = said and now < said.until and (said.restart_of is None or self._started <= said.restart_of)
        return said if is_news else None

    async def _roll_call(self, _: RollCall) -> list[Online]:
        return [self._online(user) for user in islice(self._connections, _MOST_LISTED)]

    async def _check_health(self, _: CheckHealth) -> SelfReport:
        found, users = [await check() for check in self.checks], list(self._connections)
        process = ProcessHealth(
            host=socket.gethostname(),
            pid=os.getpid(),
            version=VERSION,
            started_at=self._started,
            connections=len(self._connections),
            memory=sum(memory.resident().values()) or None,
            memory_limit=memory.limit(),
            lag=round(monitor.recent.lag * SECOND),
            slow=dict(monitor.recent.slow),
            unkept=str(self.unkept) if self.unkept else None,
        )
        return SelfReport(
            process,
            users[:_MOST_LISTED],
            len(users[_MOST_LISTED:]),
            [each for each in found if isinstance(each, BackupHealth)],
            [each for each in found if isinstance(each, CertificateHealth)],
        )

    async def _read_code(self, _: ReadCode) -> str | None:
        link = (await self.invitation())[1]
        await self._connections.review()
        return link

    def _online(self, user: str) -> Online:
        connections = self._connections.of(user)
        tables = {table for connection in connections for table in connection.tables}
        return Online(connections[0].caller, len(connections), sorted(tables))

    async def _remove(self, user: Person) -> None:
        await self._tables.remove_everywhere(user)
        for connection in self._connections.of(user.id):
            if not connection.tables:
                connection.send(b"notice", worded(Notice(_REMOVED), connection.language))
            for table in list(connection.tables):
                with suppress(NotFound):
                    await self._tables.unwatch(connection, table)
                connection.send(
                    b"dismissed",
                    worded({"table": table, **Forbidden(_REMOVED).as_json()}, connection.language),
                )

    async def _apply_ban(self, user: Person) -> None:
        # Their connections go first. Every process does this, so the last frees any seat taken meanwhile.
        await self._connections.review([user.id])
        if await self._users.is_banned(user.id):
            await self._tournaments.remove_everywhere(user)
            await self._tables.forget(user)
