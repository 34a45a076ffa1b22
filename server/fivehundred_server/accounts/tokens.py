"""Bearer tokens. Only their hashes are kept: in SQL, and cached in the live store for when SQL is down."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from hashlib import sha256

import msgspec
from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..clock import DAY, Clock
from ..db.database import AnyRow, Database
from ..db.schema import accounts, tokens, users
from ..protocol.ids import new_id
from ..protocol.refusals import Forbidden, Unavailable
from ..protocol.users import Person
from ..store.interface import Store
from ..store.memos import change_memo

BANNED = "This server's operator has banned you."
MOST_DEVICES = 20

# Longer than a table can stay paused.
_CACHED_FOR = 45 * DAY
_REVOKED, _BANNED_MARK = "revoked", "banned"
_CHANGES, _CHANGES_KEPT = "changed-users", 100
_MOST_SEEN = 100_000

_TOKEN_ROWS = select(
    users.c.id, users.c.name, users.c.bot, accounts.c.username, users.c.banned, tokens.c.hash
)
_TOKEN_ROWS = _TOKEN_ROWS.select_from(tokens.join(users).outerjoin(accounts))


class Tokens:
    def __init__(self, database: Database, store: Store, clock: Clock) -> None:
        self._database, self._store, self._clock = database, store, clock
        self.seen: set[str] = set()  # Users who were here, until `Retention` has recorded that.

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

    async def identify(self, token: str) -> Person:
        key = f"token:{hashed(token)}"
        if (cached := await self._store.get_memo(key, _CACHED_FOR)) is None:
            rows = await self._token_rows(tokens.c.hash == hashed(token))
            # What a revocation has put there meanwhile stands.
            cached = await self._store.set_memo(key, _as_cached(rows[0]), _CACHED_FOR) if rows else _REVOKED
        if cached in (_REVOKED, _BANNED_MARK):
            raise Forbidden(BANNED if cached == _BANNED_MARK else "This server does not know that token.")
        user = msgspec.json.decode(cached, type=Person)
        self.note_seen(user.id)
        return user

    def note_seen(self, user: str) -> None:
        if len(self.seen) < _MOST_SEEN:
            self.seen.add(user)

    async def revoke(
        self, user: str, *, only: str | None = None, but: str | None = None, keep: int = 0
    ) -> None:
        """Revoke a user's tokens: all, `only` one, all `but` one, or all but the newest `keep`."""
        rows = [row.hash for row in await self._token_rows(users.c.id == user)][keep:]
        revoked = [each for each in rows if each != hashed(but or "") and (not only or each == hashed(only))]
        if not revoked:
            return
        # The cache goes first: it is what is believed, and until the rows go a retry finds them again.
        for each in revoked:
            await self._change(f"token:{each}", lambda _: _REVOKED)
        await self._publish_changes([user])
        async with self._database.transaction() as connection:
            await connection.execute(delete(tokens).where(tokens.c.hash.in_(revoked)))

    async def refresh(self, changed: Collection[str]) -> None:
        """Have every process see these users as the database now has them."""
        for row in await self._token_rows(users.c.id.in_(changed)):
            now = _as_cached(row)
            await self._change(f"token:{row.hash}", lambda held, now=now: held if held == _REVOKED else now)  # type: ignore[misc]
        await self._publish_changes(changed)

    async def changed_users(self, since: str | None) -> tuple[str, set[str] | None]:
        """Poll for users who have changed since the cursor `since`.

        It gives the next cursor and their ids, or None in place of the ids if any user may have changed.
        """
        items = (await self._store.get_memo(_CHANGES, _CACHED_FOR) or "").split()
        mark = items[-1] if items else ""
        if since in items:
            items = items[items.index(since) + 1 :]
        elif since != "" or len(items) >= _CHANGES_KEPT:
            return mark, None
        return mark, {item.partition(":")[2] for item in items}

    async def _publish_changes(self, changed: Collection[str]) -> None:
        """Add users to the short list that every process polls, since a pub/sub notice may be lost."""
        added = [f"{new_id()}:{user}" for user in changed]
        await self._change(_CHANGES, lambda held: " ".join([*held.split(), *added][-_CHANGES_KEPT:]))

    async def _change(self, key: str, change: Callable[[str], str]) -> None:
        await change_memo(self._store, key, change, _CACHED_FOR)

    async def _token_rows(self, which: ColumnElement[bool]) -> list[AnyRow]:
        async with self._database.reading() as connection:
            return list(
                await connection.execute(_TOKEN_ROWS.where(which).order_by(tokens.c.created_at.desc()))
            )


def hashed(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as good as a slow one.
    return sha256(token.encode(errors="replace")).hexdigest()


def _as_cached(row: AnyRow) -> str:
    return _BANNED_MARK if row.banned else msgspec.json.encode(Person(*row[:4])).decode()
