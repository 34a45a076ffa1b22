"""Users as an operator sees them: whether each is banned, silenced or an operator."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, exists, func, select

from ..db.database import Database
from ..db.schema import PEOPLE, operators, silenced_users, users
from ..protocol.operating import UserStatus
from ..protocol.users import Person

MOST_LISTED = 1000

_SILENCED = exists().where(silenced_users.c.user_id == users.c.id)
_OPERATOR = exists().where(operators.c.user_id == users.c.id)


async def present_ids(database: Database, ids: Collection[str]) -> dict[str, str]:
    """Who each of these is now, as a guest may have signed in. The deleted are left out."""
    now = select(users.c.id, func.coalesce(users.c.merged_into, users.c.id)).where(users.c.id.in_(ids))
    return {row[0]: row[1] for row in await database.rows(now)}


async def statuses_of(database: Database, ids: Collection[str]) -> dict[str, UserStatus]:
    """By each id given, as `present_ids` has them."""
    present = await present_ids(database, ids)
    found = {each.user.id: each for each in await _statuses(database, users.c.id.in_(present.values()))}
    return {then: found[now] for then, now in present.items() if now in found}


async def singled_out(database: Database) -> list[UserStatus]:
    """Those who are banned, silenced or operators."""
    return await _statuses(database, (users.c.banned | _SILENCED | _OPERATOR) & users.c.merged_into.is_(None))


async def _statuses(database: Database, which: ColumnElement[bool]) -> list[UserStatus]:
    query = PEOPLE.add_columns(users.c.created_at, users.c.banned, _SILENCED, _OPERATOR).where(which)
    rows = await database.rows(query.order_by(_OPERATOR.desc(), users.c.created_at.desc()).limit(MOST_LISTED))
    return [
        UserStatus(user=Person(*row[:4]), created_at=row[4], banned=row[5], silenced=row[6], operator=row[7])
        for row in rows
    ]
