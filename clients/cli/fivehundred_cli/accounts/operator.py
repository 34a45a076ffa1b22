"""An operator's commands. They work on the stores themselves, so they need no token."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fivehundred_server.accounts.admin import users_of
from fivehundred_server.accounts.users import Users
from fivehundred_server.config import Config, StartupError
from fivehundred_server.protocol.refusals import Refusal

from ..errors import Problem
from ..text import harmless


async def reset_password(stores: dict[str, Any], player: str) -> None:
    password = "-".join(secrets.token_hex(2) for _ in range(4))
    async with _users(stores) as users:
        user = await users.find(player)
        await users.set_password(user, password)
    print(harmless(f"{user.name} is signed out everywhere. Their new password is {password}"))


async def ban(stores: dict[str, Any], player: str, *, banned: bool) -> None:
    async with _users(stores) as users:
        user = await users.find(player)
        await users.set_banned(user, banned)
    print(harmless(f"{user.name} is {'banned' if banned else 'no longer banned'}."))


@asynccontextmanager
async def _users(stores: dict[str, Any]) -> AsyncIterator[Users]:
    try:
        async with users_of(Config(**stores)) as users:
            yield users
    except (StartupError, Refusal) as error:
        raise Problem(str(error)) from None
