"""Guests and their tokens. Only hashes are kept: in SQL, and in the live store for when SQL is down."""

import secrets
from contextlib import suppress
from hashlib import sha256

import msgspec
from sqlalchemy import insert, select

from ..archive.database import Database
from ..archive.schema import tokens, users
from ..clock import DAY, Clock
from ..ids import new_id
from ..refusals import Forbidden, Unavailable
from ..store.interface import Store
from ..tables.table import Person

# Longer than a table can stay paused.
_CACHED_FOR = 45 * DAY


class Guests:
    def __init__(self, database: Database, store: Store, clock: Clock) -> None:
        self._database, self._store, self._clock = database, store, clock

    async def create(self, name: str, bot: bool) -> tuple[str, Person]:
        token, user, now = secrets.token_urlsafe(32), Person(new_id(), name, bot), self._clock()
        async with self._database.transaction() as connection:
            await connection.execute(insert(users).values(id=user.id, name=name, bot=bot, created_at=now))
            await connection.execute(
                insert(tokens).values(hash=_hash(token), user_id=user.id, created_at=now)
            )
        with suppress(Unavailable):
            await self._cache(token, user)
        return token, user

    async def identify(self, token: str) -> Person:
        if cached := await self._store.recall(f"token:{_hash(token)}", _CACHED_FOR):
            return msgspec.json.decode(cached, type=Person)
        query = (
            select(users.c.id, users.c.name, users.c.bot).join(tokens).where(tokens.c.hash == _hash(token))
        )
        async with self._database.transaction() as connection:
            row = (await connection.execute(query)).first()
        if row is None:
            raise Forbidden("This server does not know that token.")
        user = Person(*row)
        await self._cache(token, user)
        return user

    async def _cache(self, token: str, user: Person) -> None:
        await self._store.remember(f"token:{_hash(token)}", msgspec.json.encode(user).decode(), _CACHED_FOR)


def _hash(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as good as a slow one.
    return sha256(token.encode()).hexdigest()
