"""The browsers that take notices. Each belongs to the token that subscribed it, and is deleted with that."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred_words import m

from ..db.database import Database, lock_user, upsert
from ..db.schema import push_subscriptions as subscriptions
from ..db.schema import tokens, users
from ..logs.bus import Bus, Message
from ..protocol import limits
from ..protocol.push import ExportedSubscription, PushSubscription
from ..protocol.refusals import BadRequest, Forbidden, Unavailable
from .base64url import from_base64url, to_base64url
from .services import endpoint_at
from .vapid import Vapid

_AUTH_BYTES = 16


class Subscribed(Message, frozen=True):
    """There is a subscription, so every process is to look out for notices that another has left."""


class Subscriptions:
    def __init__(self, database: Database, bus: Bus, vapid: Vapid) -> None:
        self._database, self._bus, self._clock, self._vapid = database, bus, bus.runtime.clock, vapid

    async def add(
        self, user: str, token_hash: str, given: PushSubscription, language: str, site: str
    ) -> None:
        """Add a subscription, or bring one up to date. The page sends its own at every visit."""
        if len(given.endpoint) > limits.ENDPOINT_LENGTH or not (endpoint := endpoint_at(given.endpoint)):
            raise BadRequest(m.push.bad_endpoint(most=limits.ENDPOINT_LENGTH))
        await self._vapid.load()
        from .encryption import is_public_key

        row = {
            "id": _id_of(given.endpoint),
            "token_hash": token_hash,
            "endpoint": given.endpoint,
            "p256dh": _checked("p256dh", given.keys.p256dh, is_public_key),
            "auth": _checked("auth", given.keys.auth, lambda secret: len(secret) == _AUTH_BYTES),
            "language": language,
            "site": site,
            "service": endpoint.service,
        }
        if await self._database.first(select(subscriptions.c.id).filter_by(**row)):
            return
        async with self._database.transaction() as connection:
            await lock_user(connection, user)
            still_good = select(tokens.c.hash).join(users).where(tokens.c.hash == token_hash, ~users.c.banned)
            if not await connection.scalar(still_good):
                raise Forbidden(m.refusal.unknown_token())
            # A browser that has passed to someone else loses what its last user was owed.
            await connection.execute(delete(subscriptions).where(subscriptions.c.id == row["id"], ~_of(user)))
            new = upsert(connection, subscriptions).values(**row, subscribed_at=self._clock(), retry_at=0)
            await connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=row))
            await _trim(connection, user, subscriptions.c.id == row["id"])
        with suppress(Unavailable):
            await self._bus.send(Subscribed())

    async def remove(self, user: str, endpoint: str) -> None:
        await self._database.write(
            delete(subscriptions).where(subscriptions.c.id == _id_of(endpoint), _of(user))
        )

    async def transfer(self, old_hash: str, account: str, new_hash: str) -> None:
        """Keep the subscription of a guest's device, on which they have signed in."""
        moved = (
            update(subscriptions).where(subscriptions.c.token_hash == old_hash).values(token_hash=new_hash)
        )
        async with self._database.transaction() as connection:
            if (await connection.execute(moved)).rowcount:
                await _trim(connection, account, subscriptions.c.token_hash == new_hash)

    async def exported(self, user: str) -> list[ExportedSubscription]:
        """Without their keys, which would let whoever finds the file send to those browsers."""
        fields = select(*(subscriptions.c[name] for name in ExportedSubscription.__struct_fields__))
        rows = await self._database.rows(fields.where(_of(user)).order_by(subscriptions.c.subscribed_at))
        return [ExportedSubscription(*row) for row in rows]


async def end_subscriptions(connection: AsyncConnection, user: str) -> None:
    await connection.execute(delete(subscriptions).where(_of(user)))


def _of(user: str) -> ColumnElement[bool]:
    return subscriptions.c.token_hash.in_(select(tokens.c.hash).where(tokens.c.user_id == user))


def _id_of(endpoint: str) -> str:
    return sha256(endpoint.encode(errors="replace")).hexdigest()


def _checked(name: str, text: str, is_valid: Callable[[bytes], bool]) -> str:
    with suppress(ValueError):
        if is_valid(key := from_base64url(text)):
            return to_base64url(key)
    raise BadRequest(m.push.bad_key(field=f"keys.{name}"))


async def _trim(connection: AsyncConnection, user: str, is_new: ColumnElement[bool]) -> None:
    """The oldest makes room, since a browser whose data was cleared never says that it has gone."""
    newest = (
        select(subscriptions.c.id).where(_of(user)).order_by(~is_new, subscriptions.c.subscribed_at.desc())
    )
    if extra := list(await connection.scalars(newest.offset(limits.SUBSCRIPTIONS_PER_USER))):
        await connection.execute(delete(subscriptions).where(subscriptions.c.id.in_(extra)))
