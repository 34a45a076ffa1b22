"""Tells a user's connections, on any process, when a slow game begins or ceases to wait for them."""

from contextlib import suppress

from msgspec.json import encode

from ..logs.bus import Bus, Message
from ..protocol.refusals import UNREADABLE, UnknownTable
from ..protocol.updates import Turn
from ..tables.model.waiting import users_awaited
from ..tables.runtime.notifier import Notifier
from ..tables.runtime.tables import Tables
from .connections import Connections


class TurnsChanged(Message, frozen=True):
    """It does not say how, since two processes' messages may come in either order."""

    users: dict[str, list[str]]  # By table.


class Turns:
    def __init__(self, bus: Bus, connections: Connections, tables: Tables, notifier: Notifier) -> None:
        self._bus, self._connections, self._tables, self._notifier = bus, connections, tables, notifier
        bus.on(TurnsChanged, self._deliver)

    async def announce(self) -> None:
        """Send the changes since last time together, so that the bus has a few messages a second at most."""
        if changed := self._notifier.changed:
            self._notifier.changed = {}
            try:
                await self._bus.send(TurnsChanged({table: list(users) for table, users in changed.items()}))
            except BaseException:
                for table, users in changed.items():
                    self._notifier.changed.setdefault(table, set()).update(users)
                raise

    async def _deliver(self, changed: TurnsChanged) -> None:
        for table_id, users in changed.users.items():
            if asking := [each for user in users for each in self._connections.of(user) if each.takes_turns]:
                with suppress(UnknownTable, *UNREADABLE):
                    awaited = users_awaited(await self._tables.load(table_id))
                    for connection in asking:
                        connection.send(b"turn", encode(Turn(table_id, connection.caller.id in awaited)))
