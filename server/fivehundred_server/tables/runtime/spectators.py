"""Listing and removing spectators. A table's state has none, so these ask the store and the accounts."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

from ...protocol import commands as c
from ...protocol import limits
from ...protocol.updates import Named
from ...protocol.users import Person
from ...store.interface import Store
from ..model import guards, moderation
from ..model.names import told_apart
from ..model.table import Table
from .tables import Tables

LookUp = Callable[[Collection[str]], Awaitable[list[Person]]]


class Spectators:
    def __init__(self, store: Store, tables: Tables, look_up: LookUp) -> None:
        self._store, self._tables, self._look_up = store, tables, look_up

    async def listed(self, caller: Person, table_id: str) -> list[Named]:
        """Those who have spoken lately come first, as a nuisance is likely to be one of them."""
        table, known = await self._known(caller, table_id, "list_spectators")
        crowd = await self._store.crowd(table_id, limits.SPECTATORS_LISTED + len(table.members))
        spoke = [user for user in known if user not in crowd]
        still_here = (await self._store.attendance(table_id, spoke)).processes
        watching = {u for u in (*crowd, *filter(still_here.get, spoke)) if table.seat_of(u) is None} - {
            caller.id
        }
        people = [person for person in known.values() if person.id in watching]
        for person in await self._look_up(watching - known.keys()):
            people.append(told_apart(person, [*known.values(), *people]))
        return [Named(person.id, person.name) for person in people[: limits.SPECTATORS_LISTED]]

    async def remove(self, caller: Person, command: c.Remove, user: str) -> None:
        _, known = await self._known(caller, command.table, "remove_spectator")
        connected = bool((await self._store.attendance(command.table, [user])).processes[user])
        found = [known[user]] if user in known else await self._look_up([user]) if connected else []
        spectator = moderation.Spectator(found[0], connected) if found else None
        await self._tables.act(caller, command, partial(moderation.remove, spectator=spectator))

    async def _known(self, caller: Person, table_id: str, deed: str) -> tuple[Table, dict[str, Person]]:
        """The table, and by id all whom it or its chat has named."""
        room = await self._tables.look(caller, table_id)
        guards.host(room.state, caller, deed)
        await room.read_chat()
        known: dict[str, Person] = {}
        for person in (*room.audience.chat.authors, *room.state.everyone):
            known.setdefault(person.id, person)
        return room.state, known
