"""`fivehundred admin`: an operator's commands. They work on the stores themselves, so they need no token."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

import typer

from fivehundred_server.accounts.admin import users_of
from fivehundred_server.accounts.users import Users
from fivehundred_server.config import Config, StartupError
from fivehundred_server.protocol.refusals import Refusal

from ..errors import Problem
from ..options import run
from ..words.text import harmless
from .serve import DatabaseUrl, DataDir, RedisUrl, stores

admin = typer.Typer(help="Manage the users of a server that you host.", no_args_is_help=True)

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A username, or a user's id.")]


@admin.command()
def reset_password(
    player: Player, data_dir: DataDir = None, redis_url: RedisUrl = None, database_url: DatabaseUrl = None
) -> None:
    """Give a player a new password, and sign them out everywhere."""
    run(_reset_password(stores(data_dir, redis_url, database_url), player))


@admin.command()
def ban(
    player: Player,
    undo: Annotated[bool, typer.Option("--undo", help="Let them back.")] = False,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Disconnect a user and keep them out."""
    run(_ban(stores(data_dir, redis_url, database_url), player, banned=not undo))


async def _reset_password(stores: dict[str, Any], player: str) -> None:
    password = "-".join(secrets.token_hex(2) for _ in range(4))
    async with _users(stores) as users:
        user = await users.find(player)
        await users.set_password(user, password)
    print(harmless(f"{user.name} is signed out everywhere. Their new password is {password}"))


async def _ban(stores: dict[str, Any], player: str, *, banned: bool) -> None:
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
