"""One-time links by which a guest, who has no password, carries their place to another device."""

import secrets

from sqlalchemy import ColumnElement, delete, select

from fivehundred_words import m

from ..clock import MINUTE, Clock
from ..db.database import Database, upsert
from ..db.schema import HAS_NOTHING, PEOPLE, tokens, users
from ..db.schema import device_links as links
from ..protocol.refusals import Forbidden, UnknownDeviceLink
from ..protocol.users import Person
from ..store.interface import Store
from .invitations import is_taking_part
from .tokens import MOST_DEVICES, Tokens, hashed

LIFE = 10 * MINUTE


class DeviceLinks:
    """Only a code's hash is kept, and it goes with the token that made it."""

    def __init__(self, database: Database, store: Store, tokens: Tokens, clock: Clock) -> None:
        self._database, self._store, self._tokens, self._clock = database, store, tokens, clock

    async def make(self, user: Person, token: str) -> tuple[str, int]:
        """A code, and when it expires. It replaces any that this token made before."""
        if user.username:
            raise Forbidden(m.device_refusal.has_account())
        code, now = secrets.token_hex(16), self._clock()
        row = {"hash": hashed(code), "made_at": now}
        async with self._database.transaction() as connection:
            new = upsert(connection, links).values(token_hash=hashed(token), **row)
            await connection.execute(new.on_conflict_do_update(index_elements=["token_hash"], set_=row))
        return code, now + LIFE

    async def whose(self, code: str) -> Person:
        owner = PEOPLE.join(tokens).join(links).where(self._is_live(code), ~users.c.banned)
        row = await self._database.first(owner.where(users.c.merged_into.is_(None)))
        if row is None or Person(*row).username:
            raise UnknownDeviceLink
        return Person(*row)

    async def spend(self, code: str, user: Person) -> str:
        """A new token. Of two who race, only the one whose statement deletes the link gets one."""
        async with self._database.transaction() as connection:
            if not (await connection.execute(delete(links).where(self._is_live(code)))).rowcount:
                raise UnknownDeviceLink
            token = await self._tokens.issue(connection, user.id)
            await self._tokens.revoke(user.id, but=token, keep=MOST_DEVICES, within=connection)
        await self._tokens.warm(token)
        return token

    async def has_anything(self, user: Person) -> bool:
        """Whether a device would lose something by ceasing to be this user's."""
        nothing = select(users.c.id).where(users.c.id == user.id, HAS_NOTHING)
        return not await self._database.first(nothing) or await is_taking_part(self._store, user.id)

    def _is_live(self, code: str) -> ColumnElement[bool]:
        """A link may come with a sentence's punctuation, and a clock that went back must not prolong it."""
        digest, now = hashed("".join(filter(str.isalnum, code.rpartition("#")[2])).lower()), self._clock()
        return (links.c.hash == digest) & links.c.made_at.between(now - LIFE + 1, now + MINUTE)
