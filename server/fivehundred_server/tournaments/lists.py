"""Each series' list of people, in SQL.

A member is a user with no token, so their placings, the ladder and their deletion are anyone's. Linking one
to an account is as when a guest signs in.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, and_, case, delete, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..db.database import Database, lock_user, upsert
from ..db.schema import accounts, series_people, tournament_players, tournaments, users
from ..protocol import limits
from ..protocol.ids import MEMBER_PREFIX, is_member_id
from ..protocol.users import DELETED_NAME, Person
from .model.members import Listed, known, spelling
from .model.tournament import Tournament

# A series of online nights may have had any number of people. Its members come first.
_MOST_READ = limits.MEMBERS_OF_A_SERIES + limits.ENTRANTS
_people, _players = series_people, tournament_players
_IS_MEMBER = _people.c.user_id.startswith(MEMBER_PREFIX)


class Lists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(self, t: Tournament) -> None:
        """Put a night's people on the list. It never changes a name that a director gave."""
        people = {each.person.id: each.person.name for each in known(t, ()).values()}
        members = [
            {"id": user, "name": name, "likeness": user, "bot": False, "banned": False}
            for user, name in sorted(people.items())
            if is_member_id(user)
        ]
        named = people if t.director.name == DELETED_NAME else {t.director.id: ""} | people
        present = select(users.c.id).where(users.c.id.in_(named), users.c.merged_into.is_(None))
        async with self._database.transaction() as connection:
            if members:
                new = upsert(connection, users).values(created_at=t.changed_at).on_conflict_do_nothing()
                await connection.execute(new, members)
            ids = await connection.scalars(present.order_by(users.c.id).with_for_update())
            partners = _partners(t)
            if rows := [_row(t, user, named[user], partners.get(user)) for user in ids]:
                await _upsert(connection, rows)
            came = _people.c.user_id.in_([] if t.over else [each.person.id for each in t.people])
            await connection.execute(
                update(_people).where(_people.c.series == t.series, came).values(listed=True)
            )

    async def namesakes(self, series: str, person: Person) -> list[Listed]:
        """Their own row, and those of whoever they must be told from."""
        alike = (_people.c.spelling == spelling(person.name)) | (_people.c.user_id == person.id)
        return await self._read(series, alike, {})

    async def everyone(self, t: Tournament) -> list[Listed]:
        others = (
            (tournaments.c.series == t.series) & (tournaments.c.id != t.id) & _players.c.rank.is_not(None)
        )
        played = select(_players.c.user_id, func.count(), func.max(tournaments.c.finished_at))
        found = await self._database.rows(played.join(tournaments).where(others).group_by(_players.c.user_id))
        latest = max((last for _, _, last in found), default=None)
        return await self._read(t.series, true(), {user: (n, last == latest) for user, n, last in found})

    async def usernames(self, ids: Collection[str]) -> dict[str, str]:
        found = select(accounts.c.user_id, accounts.c.username).where(accounts.c.user_id.in_(ids))
        return {row.user_id: row.username for row in await self._database.rows(found)} if ids else {}

    async def rename(self, member: Person) -> None:
        theirs = update(_people).where(_people.c.user_id == member.id)
        async with self._database.transaction() as connection:
            await connection.execute(update(users).where(users.c.id == member.id).values(name=member.name))
            await connection.execute(theirs.values(name=member.name, spelling=spelling(member.name)))

    async def unlist(self, series: str, user: str) -> None:
        theirs = update(_people).where(_people.c.series == series, _people.c.user_id == user)
        await self._database.write(theirs.values(listed=False))

    async def transfer(self, old: str, new: str, *, keeps_name: bool = False) -> None:
        """One user has become another. Where both are on a list, only `keeps_name` keeps the old one's."""
        async with self._database.transaction() as connection:
            for user in sorted((old, new)):
                await lock_user(connection, user)
            if is_member_id(old):
                await connection.execute(update(users).where(users.c.id == old).values(merged_into=new))
            rows = await connection.execute(select(_people).where(_people.c.user_id == old))
            for row in [each._asdict() for each in rows]:
                added = upsert(connection, _people).values(row | {"user_id": new})
                kept = {name: row[name] for name in ("name", "spelling", "named_by_director") if keeps_name}
                either = {name: _people.c[name] | added.excluded[name] for name in ("listed", "directs")}
                keys = ["series", "user_id"]
                await connection.execute(added.on_conflict_do_update(index_elements=keys, set_=kept | either))
                partnered = (_people.c.series == row["series"]) & (_people.c.partner == old)
                await connection.execute(update(_people).where(partnered).values(partner=new))
            await connection.execute(delete(_people).where(_people.c.user_id == old))

    async def directed_alone(self, director: str) -> list[str]:
        """The series that have had no other director, or none who is still a user."""
        theirs = select(_people.c.series).where(_people.c.user_id == director, _people.c.directs)
        directors = select(_people.c.series).where(_people.c.series.in_(theirs), _people.c.directs)
        alone = directors.group_by(_people.c.series).having(func.count() == 1)
        return [series for (series,) in await self._database.rows(alone)]

    async def erase(self, series: str, only: str | None = None) -> None:
        """Delete a series' members, or one of them. Their placings go with them."""
        which = and_(_people.c.series == series, _IS_MEMBER, _people.c.user_id == only if only else true())
        ids = select(_people.c.user_id).where(which)
        async with self._database.transaction() as connection:
            await connection.execute(delete(users).where(users.c.merged_into.in_(ids)))
            await connection.execute(delete(users).where(users.c.id.in_(ids)))

    async def _read(
        self, series: str, which: ColumnElement[bool], nights: dict[str, tuple[int, bool]]
    ) -> list[Listed]:
        query = select(_people, users.c.bot, accounts.c.username).select_from(
            _people.join(users).outerjoin(accounts)
        )
        query = query.where(_people.c.series == series, _people.c.name != "", ~users.c.banned, which)
        return [
            Listed(
                Person(row.user_id, row.name, row.bot, row.username),
                row.named_by_director,
                row.listed,
                row.partner,
                *nights.get(row.user_id, ()),
            )
            for row in await self._database.rows(query.order_by(_IS_MEMBER.desc()).limit(_MOST_READ))
        ]


def _partners(t: Tournament) -> dict[str, str]:
    pairs = (players for players in t.lines.values() if len(players) == 2)
    return {own: other for one, two in pairs for own, other in ((one, two), (two, one))}


def _row(t: Tournament, user: str, name: str, partner: str | None) -> dict[str, Any]:
    """A director who has never played has no name there."""
    return {
        "series": t.series,
        "user_id": user,
        "name": name,
        "spelling": spelling(name),
        "named_by_director": is_member_id(user),
        "listed": bool(name),
        "directs": user == t.director.id,
        "partner": partner,
    }


async def _upsert(connection: AsyncConnection, rows: list[dict[str, Any]]) -> None:
    added = upsert(connection, _people)
    old, new = _people.c, added.excluded
    stays = old.named_by_director | (new.name == "")
    changes = {
        "name": case((stays, old.name), else_=new.name),
        "spelling": case((stays, old.spelling), else_=new.spelling),
        "directs": old.directs | new.directs,
        "partner": func.coalesce(new.partner, old.partner),
    }
    await connection.execute(
        added.on_conflict_do_update(index_elements=["series", "user_id"], set_=changes), rows
    )
