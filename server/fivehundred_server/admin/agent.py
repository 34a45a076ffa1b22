"""The part of each server process that carries out the operator's orders."""

from contextlib import suppress
from itertools import islice
from typing import assert_never

from msgspec.json import encode

from ..accounts.invitations import Invitations
from ..accounts.users import Users
from ..clock import Clock
from ..process.public_address import with_code
from ..protocol.refusals import NewerFormat, NotFound, Refusal, Unavailable
from ..protocol.updates import Notice
from ..protocol.users import Person
from ..sockets.connections import Connections
from ..tables.runtime.lease import Lease
from ..tables.runtime.tables import Tables
from ..tournaments.runtime.tournaments import Tournaments
from . import orders as o

_MOST_LISTED = 5000
_REMOVED = "This server's operator has removed you from your tables."


class Agent:
    def __init__(
        self,
        orders: o.Orders,
        clock: Clock,
        lease: Lease,
        connections: Connections,
        users: Users,
        tables: Tables,
        tournaments: Tournaments,
        invitations: Invitations,
        url: str,
    ) -> None:
        self._orders, self._lease, self._connections = orders, lease, connections
        self._users, self._tables, self._invitations, self._url = users, tables, invitations, url
        self._tournaments = tournaments
        self._clock, self._started = clock, clock()
        self._answered: set[tuple[str, str]] = set()

    async def poll(self) -> None:
        self._started = min(self._started, self._clock())  # The clock may have gone back.
        standing, process = await self._orders.standing(), self._lease.process
        self._answered &= {(order.id, process) for order in standing}
        notices = (order for order in standing if isinstance(order, o.Announce) and self._is_news(order))
        self._connections.announce(next(((order.id, order.text) for order in notices), None))
        for order in standing:
            if (order.id, process) not in self._answered:
                # One that cannot be done just now is tried again, and holds up no other.
                with suppress(Unavailable):
                    await self._orders.answer(order, process, await self._answer(order))
                    self._answered.add((order.id, process))

    async def _answer(self, order: o.AnyOrder) -> o.Answer:
        try:
            return await self._carry_out(order) or o.Answer()
        except Refusal as refusal:
            if isinstance(refusal, Unavailable) and not isinstance(refusal, NewerFormat):
                raise
            return o.Answer(refusal=str(refusal))

    async def _carry_out(self, order: o.AnyOrder) -> o.Answer | None:
        match order:
            case o.RollCall():
                return o.Answer(
                    online=[self._online(user) for user in islice(self._connections, _MOST_LISTED)]
                )
            case o.Remove():
                await self._remove(order.user)
            case o.ApplyBan():
                await self._apply_ban(order.user)
            case o.Close():
                await self._tables.close(order.table)
            case o.ReadCode():
                await self._invitations.refresh()
                await self._connections.review(everyone=True)
                code = self._invitations.code
                return o.Answer(link=with_code(self._url, code) if code else None)
            case o.Announce():
                pass
            case _:
                assert_never(order)
        return None

    def _is_news(self, order: o.Announce) -> bool:
        return order.restart_of is None or self._started <= order.restart_of

    def _online(self, user: str) -> o.Online:
        connections = self._connections.of(user)
        tables = {table for connection in connections for table in connection.tables}
        return o.Online(connections[0].caller.person, len(connections), sorted(tables))

    async def _remove(self, user: Person) -> None:
        await self._tables.remove_everywhere(user)
        for connection in self._connections.of(user.id):
            if not connection.tables:
                connection.send(b"notice", encode(Notice(_REMOVED)))
            for table in list(connection.tables):
                with suppress(NotFound):
                    await self._tables.unwatch(connection, table)
                connection.send(
                    b"dismissed", encode({"table": table, "code": "forbidden", "message": _REMOVED})
                )

    async def _apply_ban(self, user: Person) -> None:
        # Their connections go first. Every process does this, so the last frees any seat taken meanwhile.
        await self._connections.review()
        if (banned := await self._users.is_banned(user.id)) is not None:
            if banned:
                await self._tournaments.remove_everywhere(user)
            await (self._tables.forget if banned else self._tables.unforget)(user)
