"""Bearer tokens. Only their hashes are kept: in SQL, and cached in the live store for when SQL is down.

A token works only if neither store says otherwise. A revocation reaches the cache before SQL commits it, so
no crash leaves the cache behind. Both stores count the changes, so a cache that has lost one is abandoned.
"""

import secrets
from collections.abc import Collection, Mapping
from contextlib import nullcontext, suppress
from functools import partial
from hashlib import sha256

import msgspec
from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_words import m

from ..clock import DAY
from ..db.database import AnyRow, Database, next_number, read_setting
from ..db.schema import accounts, tokens, users
from ..logs.bus import Bus, Message
from ..protocol.ids import new_id
from ..protocol.refusals import Forbidden, Unavailable
from ..protocol.users import Person
from ..store.interface import update_key

BANNED = m.refusal.banned_from_server()
MOST_DEVICES = 20

# Longer than a table can stay paused.
_CACHED_FOR = 45 * DAY
_REVOKED, _BANNED_MARK = "revoked", "banned"
_MOST_SEEN = 100_000
# A setting with the count of changes, and an expiring key with the cache's generation and its own count.
_COUNT, _GENERATION = "token_changes", "token:generation"

_TOKEN_ROWS = select(
    users.c.id, users.c.name, users.c.bot, accounts.c.username, users.c.banned, tokens.c.hash
)
_TOKEN_ROWS = _TOKEN_ROWS.select_from(tokens.join(users).outerjoin(accounts))


class UsersChanged(Message, frozen=True):
    """It is sent once the cache has the change, which SQL may have yet to commit."""

    users: list[str]


class Tokens:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database, self._bus, self._store, self._clock = (
            database,
            bus,
            bus.runtime.store,
            bus.runtime.clock,
        )
        self.seen: set[str] = set()  # Users who were here, until `Retention` has recorded that.
        self._count = 0  # The most changes that this process knows to have been made.
        self._count_in_doubt = False

    async def issue(self, connection: AsyncConnection, user: str) -> str:
        token = secrets.token_urlsafe(32)
        await connection.execute(
            insert(tokens).values(hash=hashed(token), user_id=user, created_at=self._clock())
        )
        return token

    async def warm(self, token: str) -> None:
        """Put a new token in the cache, if the stores are up."""
        with suppress(Unavailable):
            await self.identify(token)

    async def identify(self, token: str, just_changed: bool = False) -> Person:
        cached = await self._look_up(hashed(token), just_changed)
        if cached in (_REVOKED, _BANNED_MARK):
            raise Forbidden(BANNED if cached == _BANNED_MARK else m.refusal.unknown_token())
        user = msgspec.json.decode(cached, type=Person)
        self.note_seen(user.id)
        return user

    async def count(self, user: str) -> int:
        async with self._database.reading() as connection:
            return len(await _token_rows(connection, users.c.id == user))

    def note_seen(self, user: str) -> None:
        if len(self.seen) < _MOST_SEEN:
            self.seen.add(user)

    async def revoke(
        self,
        user: str,
        *,
        only: str | None = None,
        but: str | None = None,
        keep: int = 0,
        within: AsyncConnection | None = None,
    ) -> None:
        """Revoke a user's tokens: all, `only` one, all `but` one, or all but the newest `keep`.

        `within` is the transaction of the change that calls for it, so that no crash comes between the two.
        """
        async with nullcontext(within) if within else self._database.transaction() as connection:
            held = [row.hash for row in await _token_rows(connection, users.c.id == user)][keep:]
            chosen = [
                each for each in held if each != hashed(but or "") and (not only or each == hashed(only))
            ]
            if chosen:
                count = await _count_change(connection)
                await connection.execute(delete(tokens).where(tokens.c.hash.in_(chosen)))
                await self._write_through(count, [user], dict.fromkeys(chosen, _REVOKED))

    async def refresh(self, changed: Collection[str], within: AsyncConnection | None = None) -> None:
        """Have every process see these users as the database now has them. `within` is as for `revoke`."""
        async with nullcontext(within) if within else self._database.transaction() as connection:
            count = await _count_change(connection)
            rows = await _token_rows(connection, users.c.id.in_(changed))
            await self._write_through(count, changed, {row.hash: _as_cached(row) for row in rows})

    async def learn_count(self, from_archive: bool = False) -> None:
        """Learn how many changes there have been. Only SQL knows, if the live store lost its last writes."""
        self._count_in_doubt |= from_archive
        await self.settle_count()
        await self._generation()

    async def settle_count(self) -> None:
        if self._count_in_doubt and not self._database.was_down:
            with suppress(Unavailable):
                async with self._database.reading() as connection:
                    count = int(await read_setting(connection, _COUNT) or 0)
                self._count, self._count_in_doubt = max(self._count, count), False
                await self._generation()

    async def _look_up(self, digest: str, prefer_cache: bool) -> str:
        """What a token stands for, in the cache's form."""
        key = f"token:{await self._generation()}{digest}"
        cached = await self._store.get_key(key, _CACHED_FOR)
        # Asking a database that is down would cost each caller a timeout.
        if cached and (cached in (_REVOKED, _BANNED_MARK) or prefer_cache or self._database.was_down):
            return cached
        try:
            async with self._database.reading() as connection:
                rows = await _token_rows(connection, tokens.c.hash == digest)
        except Unavailable:
            if cached is None:
                raise
            return cached
        if not rows:
            return _REVOKED
        # What a revocation has put there meanwhile stands.
        stored = _as_cached(rows[0])
        return stored if cached else await self._store.set_key(key, stored, _CACHED_FOR)

    async def _generation(self) -> str:
        """What the cache's keys begin with. It changes if the cache lacks a change that we know of."""
        known = self._count
        held = await self._store.get_key(_GENERATION, _CACHED_FOR) or ""
        if int(held.partition(" ")[2] or 0) < known:
            held = await self._store.set_key(_GENERATION, f"{new_id()} {known}", _CACHED_FOR, replacing=held)
        generation, _, count = held.partition(" ")
        self._count = max(self._count, int(count or 0))
        return generation

    async def _write_through(self, count: int, changed: Collection[str], values: Mapping[str, str]) -> None:
        """Put the change with this number in the cache, and tell every process."""
        self._count = max(self._count, count - 1)
        generation = await self._generation()
        for digest, value in values.items():
            key = f"token:{generation}{digest}"
            await update_key(self._store, key, partial(_unless_revoked, value), _CACHED_FOR)
        count = max(count, self._count)
        await update_key(self._store, _GENERATION, lambda _: f"{generation} {count}", _CACHED_FOR)
        self._count = max(self._count, count)
        await self._bus.send(UsersChanged(list(changed)))


async def _count_change(connection: AsyncConnection) -> int:
    """The number of this change. Its lock makes changes reach the cache in that order."""
    return await next_number(connection, _COUNT)


async def _token_rows(connection: AsyncConnection, which: ColumnElement[bool]) -> list[AnyRow]:
    return list(await connection.execute(_TOKEN_ROWS.where(which).order_by(tokens.c.created_at.desc())))


def _unless_revoked(value: str, held: str) -> str:
    return held if held == _REVOKED else value


def hashed(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as good as a slow one.
    return sha256(token.encode(errors="replace")).hexdigest()


def _as_cached(row: AnyRow) -> str:
    return _BANNED_MARK if row.banned else msgspec.json.encode(Person(*row[:4])).decode()
