"""The `report` command: who may report whom. No answer tells anyone what they could not see already."""

import logging

from fivehundred_words import m

from ..accounts.users import Users
from ..protocol import commands as c
from ..protocol.refusals import BadRequest, NotFound, UnknownTable
from ..protocol.updates import ChatMessage
from ..protocol.users import Person
from ..quotas import Quotas
from ..tables.model.house_bots import is_house_bot
from ..tables.model.table import Table
from ..tables.runtime.chat import is_withheld
from ..tables.runtime.tables import Tables, repeat_key
from .reports import NewReport, Reports

log = logging.getLogger(__name__)


class Reporting:
    def __init__(self, reports: Reports, tables: Tables, users: Users, quotas: Quotas) -> None:
        self._reports, self._tables, self._users, self._quotas = reports, tables, users, quotas
        self._store = tables.rooms.runtime.store

    async def report(self, caller: Person, address: str, command: c.Report) -> None:
        room, user = await self._tables.look(caller, command.table), command.user
        await room.read_chat()
        table, chat = room.state, room.audience.chat
        is_here = not table.is_onlooker(caller.id) or await self._is_connected(table, caller.id)
        if not (is_here or caller.id in _ids_named(table, chat.lines)):
            raise UnknownTable
        if user == caller.id or is_house_bot(user):
            raise BadRequest(m.operator_refusal.cannot_report(own=user == caller.id))

        seated = table.seat_of(caller.id) is not None
        seen = [line for line in chat.lines if is_here and not (seated and is_withheld(table, line))]
        # Whoever has gone may name anyone, since a refusal would tell them who is here now.
        if is_here and not await self._knows_of(caller, user, table, seen):
            raise NotFound(m.operator_refusal.not_at_table())
        about = await self._as_shown(user, [*table.everyone, *table.banned, *chat.authors])

        last_said = max((line.id for line in seen if line.user == user), default=0)
        key = repeat_key(caller, f"{table.id} {user} {last_said} {command.text}")
        if await self._reports.has(key):
            return
        self._quotas.address_reports.check(address)
        self._quotas.reports.spend(caller.id)
        self._quotas.address_reports.spend(address)
        new = NewReport(key, caller.id, table.id, table.settings.name, about, command.text, chat.lines)
        if number := await self._reports.add(new):
            log.info("player reported", extra={"report": number})

    async def _knows_of(self, caller: Person, user: str, table: Table, seen: list[ChatMessage]) -> bool:
        """Only a host is told of spectators who say nothing."""
        if user in _ids_named(table, seen):
            return True
        return table.is_host(caller.id) and user.isalnum() and await self._is_connected(table, user)

    async def _as_shown(self, user: str, named: list[Person]) -> Person:
        found = [each for each in named if each.id == user]
        if not found and user.isalnum():
            found = await self._users.with_ids([user])
        if not found:
            raise NotFound(m.refusal.no_such_player())
        return found[0]

    async def _is_connected(self, table: Table, user: str) -> bool:
        return bool((await self._store.attendance(table.id, [user])).processes[user])


def _ids_named(table: Table, chat: list[ChatMessage]) -> set[str]:
    """All who are at a table, and those who have been and left a trace."""
    people = (person.id for person in (*table.everyone, *table.banned))
    return {*people, *table.walked_out, *dict(table.unseated), *(line.user for line in chat)}
