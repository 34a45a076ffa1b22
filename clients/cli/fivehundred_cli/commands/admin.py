"""`fivehundred admin`: an operator's commands. They work through the server's stores, and need no token."""

import secrets
import sys
from datetime import datetime
from functools import wraps
from typing import Annotated

import typer

from fivehundred_server.admin.console import MOST_TABLES, AdminError, Console, SeveralMatch, console_of
from fivehundred_server.config import Config
from fivehundred_server.protocol.users import Person
from fivehundred_server.tables.model.table import Table

from ..console.output import print_lines, print_qr_code
from ..errors import Problem
from ..options import Work
from ..session.addresses import find_table
from .backups import backup, counted, restore
from .serve import on_stores

admin = typer.Typer(
    help="Look after a server that you host. Given no URLs, it uses those that the server last used.",
    no_args_is_help=True,
)

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A username, a guest's name, or an id.")]


def _at_the_console(work: Work) -> None:
    """Make `async def work(console, …)` one of the commands."""

    @wraps(work)
    async def opened(config: Config, **given: object) -> None:
        try:
            async with console_of(config) as console:
                await work(console, **given)
        except SeveralMatch as several:
            print_lines(str(several), file=sys.stderr)
            for user, created_at, at in several.candidates:
                since = datetime.fromtimestamp(created_at / 1000).astimezone()
                print_lines(f"{_user(user)}, since {since:%Y-%m-%d %H:%M}, {_where(at)}", file=sys.stderr)
            raise typer.Exit(1) from None
        except AdminError as error:
            raise Problem(str(error)) from None

    admin.command()(on_stores(opened))


@_at_the_console
async def tables(console: Console) -> None:
    """List the unfinished tables, private ones too."""
    count = 0
    async for table in console.tables():
        count += 1
        print_lines(*([f"{table}  cannot be read"] if isinstance(table, str) else _table_lines(table)))
    print_lines(
        counted(count, "table") + (", which is as many as are listed." if count == MOST_TABLES else ".")
    )


@_at_the_console
async def who(console: Console) -> None:
    """List who is connected, and to which tables."""
    everyone = await console.online()
    for each in everyone:
        print_lines(f"{_user(each.user)}, {counted(each.connections, 'connection')}, {_where(each.tables)}")
    print_lines(f"{counted(len(everyone), 'user')} connected.")


@_at_the_console
async def remove(console: Console, player: Player) -> None:
    """Take a user off every table. They may come back."""
    user = await console.find(player)
    await console.remove(user)
    print_lines(f"{user.name} is off every table, and may come back.")


@_at_the_console
async def ban(
    console: Console,
    player: Player,
    undo: Annotated[bool, typer.Option("--undo", help="Let them back.")] = False,
) -> None:
    """Disconnect a user, free their seats and keep them out."""
    user = await console.find(player, banned=undo)
    seen_to = await console.set_banned(user, not undo)
    print_lines(f"{user.name} is {'no longer banned' if undo else 'banned'}.")
    if not (seen_to or undo):
        print_lines("Their seats will be freed as soon as the server is running.")


@_at_the_console
async def close(
    console: Console,
    table: Annotated[str, typer.Argument(metavar="TABLE", help="Its id, or an invite link.")],
) -> None:
    """Close a table. Its game is abandoned."""
    await console.close_table(find_table(table)[1])
    print_lines("The table is closed.")


@_at_the_console
async def announce(
    console: Console,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="By default, news of a restart.")] = None,
    minutes: Annotated[
        int, typer.Option(metavar="N", min=1, max=24 * 60, help="How long newcomers are told too.")
    ] = 5,
    undo: Annotated[bool, typer.Option("--undo", help="Tell no more newcomers.")] = False,
) -> None:
    """Tell everyone of a restart, or of anything else."""
    if undo:
        await console.withdraw_announcement()
        print_lines("No announcement stands.")
    else:
        print_lines(f"Everyone has been told: {await console.announce(text, minutes)}")


@_at_the_console
async def members_only(
    console: Console,
    code: Annotated[str | None, typer.Argument(metavar="CODE", help="By default, a new one.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let anyone in again.")] = False,
) -> None:
    """Ask newcomers for an invitation code. Those who are here already stay."""
    if undo:
        await console.drop_code()
        if link := await console.members_link():
            raise Problem(f"The server was started with --invitation-code, so it still needs this: {link}")
        print_lines("Anyone may come in.")
        return
    print_lines(f"Newcomers now need the invitation code {await console.require_code(code)}")
    if link := await console.members_link():
        print_lines(f"This link has it: {link}")
        if sys.stdout.isatty():
            print_qr_code(link)


@_at_the_console
async def reset_password(console: Console, player: Player) -> None:
    """Give a player a new password, and sign them out everywhere."""
    user, password = await console.find(player), "-".join(secrets.token_hex(2) for _ in range(4))
    await console.users.set_password(user, password)
    print_lines(f"{user.name} is signed out everywhere. Their new password is {password}")


admin.command()(on_stores(backup))
admin.command()(on_stores(restore))


def _user(user: Person) -> str:
    return f"{user.id}  {user.name}: {'registered' if user.username else 'guest'}{' program' * user.bot}"


def _where(table_ids: list[str]) -> str:
    return f"at {', '.join(table_ids)}" if table_ids else "at no table"


def _table_lines(table: Table) -> list[str]:
    scores = " to ".join(map(str, table.game.scores))
    facts = [
        "private" if table.settings.private else "public",
        *(["rated"] if table.settings.rated else []),
        f"{'paused' if table.paused else 'playing'} at {scores}" if table.started else "waiting",
        f"hosted by {table.host.name}" if table.host else "with no host",
    ]
    seats = (f"    {_user(seat.person)}{'' if seat.present else ', away'}" for seat in table.people.values())
    return [f"{table.id}  {table.name}: {', '.join(facts)}", *seats]
