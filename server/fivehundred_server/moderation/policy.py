"""The operator's policy, who is silenced and who is an operator.

They are in SQL. Each process keeps a copy, so that chat costs no query and goes on while SQL is down.
"""

import asyncio
from contextlib import suppress

import msgspec
from sqlalchemy import Table, delete, literal, select, union_all

from fivehundred_words import m

from ..db.database import Database, lock_setting, lock_user, upsert, write_setting
from ..db.schema import operators, settings, silenced_users
from ..logs.bus import Bus, Message, Missed
from ..protocol.operating import Policy
from ..protocol.refusals import Forbidden, Unavailable
from ..protocol.users import Person

_POLICY = "policy"
_EVERYTHING = union_all(
    select(literal(_POLICY), settings.c.value).where(settings.c.name == _POLICY),
    *(select(literal(table.name), table.c.user_id) for table in (operators, silenced_users)),
)


class ModerationChanged(Message, frozen=True):
    pass


class Moderation:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database, self._bus = database, bus
        self.policy = Policy()
        self.operators: set[str] = set()
        self.silenced: set[str] = set()
        self._is_stale, self._reading = True, asyncio.Lock()

    def follow(self) -> None:
        """Keep the copy up to date, as a server does."""
        self._bus.on(ModerationChanged, lambda _: self.refresh())
        self._bus.on(Missed, self._after_a_gap)

    async def refresh(self) -> None:
        async with self._reading:  # Or an earlier answer could replace a later.
            await self._read()

    async def refresh_if_stale(self) -> None:
        """Asking a database that is down would hold up a start, and other jobs find when it is back."""
        if self._is_stale and not self._database.was_down:
            async with self._reading:
                with suppress(Unavailable):
                    if self._is_stale:
                        await self._read()

    async def check_operator(self, user: Person | None) -> None:
        """SQL decides. While it is down the copy does, so that an operator can see that it is down."""
        is_operator = user is not None and user.id in self.operators
        if user and user.username and not self._database.was_down:
            with suppress(Unavailable):
                listed = select(operators).where(operators.c.user_id == user.id)
                is_operator = await self._database.first(listed) is not None
        if not is_operator:
            raise Forbidden(m.operator_refusal.not_operator())

    def check_may_write(self, user: Person) -> None:
        """Before any text of theirs that others would read."""
        if user.id in self.silenced:
            raise Forbidden(m.operator_refusal.silenced())

    async def change_policy(self, changes: dict[str, str | bool]) -> None:
        async with self._database.transaction() as connection:
            stored = msgspec.json.decode(await lock_setting(connection, _POLICY, "{}"))
            await write_setting(connection, _POLICY, msgspec.json.encode(stored | changes).decode())

    async def set_operator(self, user: str, is_operator: bool) -> None:
        await self._set(operators, user, is_operator)

    async def set_silenced(self, user: str, is_silenced: bool) -> None:
        await self._set(silenced_users, user, is_silenced)

    async def transfer(self, guest: Person, account: Person) -> None:
        """A silence follows a guest who signs in."""
        if guest.id in self.silenced:
            await self.set_silenced(account.id, True)
            await self.refresh()
            await self._bus.send(ModerationChanged())

    async def _read(self) -> None:
        self._is_stale = True
        async with self._database.reading() as connection:
            rows = list(await connection.execute(_EVERYTHING))
        stored = next((value for kind, value in rows if kind == _POLICY), "{}")
        self.policy = msgspec.json.decode(stored, type=Policy)
        self.operators = {user for kind, user in rows if kind == operators.name}
        self.silenced = {user for kind, user in rows if kind == silenced_users.name}
        self._is_stale = False

    async def _set(self, table: Table, user: str, is_listed: bool) -> None:
        async with self._database.transaction() as connection:
            if not is_listed:
                await connection.execute(delete(table).where(table.c.user_id == user))
            elif await lock_user(connection, user):
                await connection.execute(
                    upsert(connection, table).values(user_id=user).on_conflict_do_nothing()
                )

    async def _after_a_gap(self, _: Missed) -> None:
        with suppress(Unavailable):  # It must not hold up the other handlers. `refresh_if_stale` tries again.
            await self.refresh()
