"""`fivehundred account`, for players, and `fivehundred admin`, for operators."""

from typing import Annotated

import typer

from ..options import Name, Server, run
from ..serve import DatabaseUrl, DataDir, RedisUrl, stores

account = typer.Typer(help="Keep your games under a username, and play on any device.", no_args_is_help=True)
admin = typer.Typer(help="Manage the users of a server that you host.", no_args_is_help=True)

Username = Annotated[str, typer.Argument(metavar="USERNAME")]
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A username, or a user's id.")]


@account.command()
def register(context: typer.Context, username: Username, server: Server = None, name: Name = None) -> None:
    """Add a username and password to the guest that you are. Your games stay yours."""
    from . import player

    run(player.register(context.obj.updated(server, name, False), username))


@account.command()
def sign_in(context: typer.Context, username: Username, server: Server = None) -> None:
    """Sign in on this computer."""
    from . import player

    run(player.sign_in_here(context.obj.updated(server, None, False), username))


@account.command()
def sign_out(context: typer.Context, server: Server = None, name: Name = None) -> None:
    """Sign out on this computer."""
    from . import player

    run(player.sign_out(context.obj.updated(server, name, False)))


@account.command()
def password(context: typer.Context, server: Server = None, name: Name = None) -> None:
    """Change your password, and sign out everywhere else."""
    from . import player

    run(player.change_password(context.obj.updated(server, name, False)))


@account.command()
def delete(context: typer.Context, server: Server = None, name: Name = None) -> None:
    """Delete your account for good. Others keep the games that you played with them."""
    from . import player

    run(player.delete(context.obj.updated(server, name, False)))


@admin.command()
def reset_password(
    player: Player, data_dir: DataDir = None, redis_url: RedisUrl = None, database_url: DatabaseUrl = None
) -> None:
    """Give a player a new password, and sign them out everywhere."""
    from . import operator

    run(operator.reset_password(stores(data_dir, redis_url, database_url), player))


@admin.command()
def ban(
    player: Player,
    undo: Annotated[bool, typer.Option("--undo", help="Let them back.")] = False,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Disconnect a user and keep them out."""
    from . import operator

    run(operator.ban(stores(data_dir, redis_url, database_url), player, banned=not undo))
