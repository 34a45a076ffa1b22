"""Groups and their members in SQL."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..db.database import Database, upsert
from ..db.schema import PEOPLE, groups, users
from ..db.schema import group_members as members
from ..protocol import limits
from ..protocol.ids import is_group_id, new_id
from ..protocol.refusals import NewerFormat, UnknownGroup
from ..protocol.users import Person
from ..tables.entries import Settings
from .model import Group


class GroupArchive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, link: str, name: str, settings: Settings, owner: str) -> None:
        """Make a group, unless it has been made."""
        row = {"id": new_id(), "link": link, "name": name, "settings": msgspec.to_builtins(settings)}
        async with self._database.transaction() as connection:
            new = upsert(connection, groups).values(row).on_conflict_do_nothing()
            if (await connection.execute(new)).rowcount:
                await _add(connection, row["id"], owner)

    async def at(self, link: str) -> Group:
        async with self._database.reading() as connection:
            return await _load(connection, _with_link(link))

    async def with_id(self, group: str) -> Group:
        async with self._database.reading() as connection:
            return await _load(connection, groups.c.id == group)

    async def ids_of(self, user: str, *, removed_too: bool = False) -> list[str]:
        theirs = select(members.c.group_id).where(members.c.user_id == user)
        rows = await self._database.rows(theirs if removed_too else theirs.where(~members.c.removed))
        return [group for (group,) in rows]

    @asynccontextmanager
    async def editing(self, *, link: str = "", group: str = "") -> AsyncIterator["Edit"]:
        """A group, by its link or its id, that nobody else can change until this ends."""
        which = groups.c.id == group if group else _with_link(link)
        async with self._database.transaction() as connection:
            # A write, since SQLite has no FOR UPDATE.
            await connection.execute(update(groups).where(which).values(name=groups.c.name))
            yield Edit(connection, await _load(connection, which))


class Edit:
    """Changes in one transaction. `group` is as it was before them."""

    def __init__(self, connection: AsyncConnection, group: Group) -> None:
        self._connection, self.group = connection, group
        self._ours = members.c.group_id == group.id

    async def set(self, **values: Any) -> None:
        this = update(groups).where(groups.c.id == self.group.id)
        await self._connection.execute(this.values(msgspec.to_builtins(values)))

    async def add(self, user: str) -> None:
        await _add(self._connection, self.group.id, user)

    async def note_gathering(self, user: str, now: int) -> None:
        await self._set_member(user, gathered_at=now)

    async def make_owner(self, user: str) -> None:
        first = await self._connection.scalar(select(func.min(members.c.place)).where(self._ours))
        await self._set_member(user, place=(first or 0) - 1)

    async def remove(self, user: str) -> None:
        await self._set_member(user, removed=True, place=await _next_place(self._connection, self.group.id))
        for earliest in [*self.group.removed, user][: -limits.REMOVED_FROM_A_GROUP]:
            await self.drop(earliest)

    async def drop(self, user: str) -> None:
        """Forget a member, or that someone was removed. The group goes with its last member."""
        await self._connection.execute(delete(members).where(self._ours, members.c.user_id == user))
        has_members = exists().where(self._ours, ~members.c.removed)
        await self._connection.execute(delete(groups).where(groups.c.id == self.group.id, ~has_members))

    async def transfer(self, guest: str, account: str) -> None:
        """If the group knows both, the account stays as it is, but owns what the guest owned."""
        group = self.group
        if account not in group.members | group.removed:
            return await self._set_member(guest, user_id=account)
        if guest == group.owner:
            await self._set_member(account, removed=False)
            await self.make_owner(account)
        return await self.drop(guest)

    async def _set_member(self, user: str, **values: Any) -> None:
        await self._connection.execute(
            update(members).where(self._ours, members.c.user_id == user).values(values)
        )


def _with_link(link: str) -> ColumnElement[bool]:
    if not is_group_id(link):
        raise UnknownGroup
    return groups.c.link == link


async def _load(connection: AsyncConnection, which: ColumnElement[bool]) -> Group:
    if (row := (await connection.execute(select(groups).where(which))).first()) is None:
        raise UnknownGroup
    named = PEOPLE.add_columns(members.c.removed, members.c.gathered_at).join(members)
    ours = named.where(members.c.group_id == row.id, ~users.c.banned).order_by(members.c.place)
    people = list(await connection.execute(ours))
    try:
        settings = msgspec.convert(row.settings, Settings)
    except msgspec.ValidationError:
        raise NewerFormat from None
    return Group(
        id=row.id,
        link=row.link,
        name=row.name,
        settings=settings,
        members={each.id: Person(*each[:4]) for each in people if not each.removed},
        removed={each.id: Person(*each[:4]) for each in people if each.removed},
        gathered_at={each.id: each.gathered_at for each in people},
    )


async def _add(connection: AsyncConnection, group: str, user: str) -> None:
    row = {"group_id": group, "user_id": user, "removed": False, "gathered_at": 0}
    await connection.execute(insert(members).values(**row, place=await _next_place(connection, group)))


async def _next_place(connection: AsyncConnection, group: str) -> int:
    last = await connection.scalar(select(func.max(members.c.place)).where(members.c.group_id == group))
    return (last or 0) + 1
