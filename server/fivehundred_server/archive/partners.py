"""The people with whom a user has lately played, on either side."""

from sqlalchemy import func, select

from ..db.database import Database
from ..db.schema import accounts, results, users
from ..protocol.updates import RecentPartner
from .history import TOOK_PART

_GAMES, _MOST_LISTED = 200, 12


async def recent_partners(database: Database, user: str) -> list[RecentPartner]:
    """From their last games, the latest first. Programs and banned users are left out."""
    own = select(results.c.game_id).where(results.c.user_id == user, TOOK_PART)
    latest = own.order_by(results.c.finished_at.desc()).limit(_GAMES).subquery()
    person, last = (users.c.id, users.c.name, accounts.c.username), func.max(results.c.finished_at)
    shared = latest.join(results, results.c.game_id == latest.c.game_id).join(users).outerjoin(accounts)
    query = (
        select(*person, func.count(), last)
        .select_from(shared)
        .where(users.c.id != user, TOOK_PART, ~users.c.bot, ~users.c.banned)
        .group_by(*person)
        .order_by(last.desc(), func.count().desc(), users.c.name, users.c.id)
    )
    async with database.reading() as connection:
        return [RecentPartner(*row, False) for row in await connection.execute(query.limit(_MOST_LISTED))]
