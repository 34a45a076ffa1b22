"""The key by which push services know this server. Every subscription is bound to it, so it is kept."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from ..clock import HOUR, SECOND, Clock
from ..db.database import Database, lock_setting, read_setting
from .base64url import to_base64url

if TYPE_CHECKING:
    from .encryption import Key

_SETTING = "push_key"
# A token may last a day at most, and Apple wants a new one no more than once an hour.
_LASTS, _RENEWED = 12 * HOUR, 6 * HOUR
_MOST_TOKENS = 1000


class Vapid:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._key: Key | None = None
        self._tokens: dict[tuple[str, str, int], str] = {}

    async def public_key(self) -> str:
        return to_base64url((await self.load()).public)

    async def authorization(self, audience: str, subject: str) -> str:
        key, period = await self.load(), self._clock() // _RENEWED
        if (claims := (audience, subject, period)) not in self._tokens:
            if len(self._tokens) >= _MOST_TOKENS:
                self._tokens.clear()
            self._tokens[claims] = key.authorization(
                audience, subject, (period * _RENEWED + _LASTS) // SECOND
            )
        return self._tokens[claims]

    async def load(self) -> "Key":
        """The key, which is made if there is none. After this, importing `encryption` holds up nobody."""
        if self._key is None:
            await asyncio.to_thread(import_module, ".encryption", __package__)
            from .encryption import Key

            async with self._database.reading() as connection:
                secret = await read_setting(connection, _SETTING)
            if secret is None:
                async with self._database.transaction() as connection:
                    secret = await lock_setting(connection, _SETTING, Key().secret)
            self._key = Key(secret)
        return self._key
