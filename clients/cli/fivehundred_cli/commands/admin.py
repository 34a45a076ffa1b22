"""`fivehundred admin`: an operator's commands. They work through the server's stores, and need no token."""

import asyncio
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from fivehundred_server.admin.console import MOST_TABLES, AdminError, Console, SeveralMatch, console_of
from fivehundred_server.backup import backups
from fivehundred_server.backup.errors import BackupError, Interrupted
from fivehundred_server.config import Config, StartupError
from fivehundred_server.process.last_stores import with_last_stores
from fivehundred_server.protocol.refusals import Refusal
from fivehundred_server.protocol.users import Person
from fivehundred_server.stores import places
from fivehundred_server.tables.model.table import Table

from ..console.output import print_lines, print_qr_code
from ..errors import Problem
from ..options import Work, failing_on, standing_for
from ..session.addresses import find_table
from ..session.profile import home
from .serve import LAST_DATA_DIR, DatabaseUrl, DataDir, RedisUrl, stores

admin = typer.Typer(
    help="Look after a server that you host. Given no URLs, it uses those that the server last used.",
    no_args_is_help=True,
)

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A username, a guest's name, or an id.")]
_PIPE = Path("-")
_KEEP_HELP = (
    "Let games go on. Only for a move: the server was stopped before the backup, and has not run since."
)


def _config(data_dir: Path | None, redis_url: str | None, database_url: str | None) -> Config:
    """The stores that an operator names, or else those that the server last used."""
    config = Config(**stores(data_dir, redis_url, database_url))
    if not (data_dir or config.redis_url or config.database_url):
        with suppress(OSError):
            last = Path(os.fsdecode((home() / LAST_DATA_DIR).read_bytes()))
            if last != config.data_dir and last.is_dir():
                raise StartupError(
                    f"The last server here ran with --data-dir {last}. "
                    f"Give that, or --data-dir {config.data_dir} for the default."
                )
    return with_last_stores(config)


def _on_stores(work: Work) -> None:
    """Make `async def work(config, …)` one of the commands, with the options that name the stores."""
    options = {"data_dir": DataDir, "redis_url": RedisUrl, "database_url": DatabaseUrl}

    def invoke(context: typer.Context, **given: Any) -> None:
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)  # psycopg cannot use Windows's own.
        with failing_on(StartupError, Refusal, AdminError), runner:
            runner.run(work(_config(*map(given.pop, options)), **given))

    admin.command()(standing_for(work, invoke, options))


def _at_the_console(work: Work) -> None:
    """Likewise `async def work(console, …)`."""

    @_on_stores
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


@_at_the_console
async def tables(console: Console) -> None:
    """List the unfinished tables, private ones too."""
    count = 0
    async for table in console.tables():
        count += 1
        print_lines(*([f"{table}  cannot be read"] if isinstance(table, str) else _table_lines(table)))
    is_cut = count == MOST_TABLES
    print(_counted(count, "table") + (", which is as many as are listed." if is_cut else "."))


@_at_the_console
async def who(console: Console) -> None:
    """List who is connected, and to which tables."""
    everyone = await console.online()
    for each in everyone:
        print_lines(f"{_user(each.user)}, {_counted(each.connections, 'connection')}, {_where(each.tables)}")
    print_lines(f"{_counted(len(everyone), 'user')} connected.")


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


@_on_stores
async def backup(
    config: Config,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it. - writes to a pipe.")],
) -> None:
    """Copy everything into one file. The server may be running."""
    if file == _PIPE and sys.stdout.isatty():
        raise Problem("A backup is not text. Give a file's name, or redirect it; with Compose, add -T.")
    path = file.expanduser()
    opened = nullcontext(sys.stdout.buffer) if file == _PIPE else backups.new_backup_file(path)
    with _explained(file, "No backup was made."), opened as output:
        await backups.back_up(config, output)
        output.flush()
    if file != _PIPE:
        print_lines(f"Backed up to {path}. It holds hands and password hashes, so keep it private.")


@_on_stores
async def restore(
    config: Config,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or what a restore kept. - reads a pipe.")
    ],
    keep_games: Annotated[bool, typer.Option("--keep-games", help=_KEEP_HELP)] = False,
) -> None:
    """Replace everything with a backup, and end its unfinished games. Stop the server first."""
    with _explained(file, "Nothing was restored."), TemporaryDirectory(prefix="fivehundred-") as directory:
        source = _spooled(Path(directory, "backup")) if file == _PIPE else file.expanduser()
        _report(await backups.restore(config, source, keep_games=keep_games), config)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _spooled(path: Path) -> Path:
    if sys.stdin.isatty():
        raise Problem("Give a file's name, or redirect a backup into this command; with Compose, add -T.")
    with path.open("wb") as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
    return path


def _report(restored: backups.Restored, config: Config) -> None:
    closed, taken = restored.closed, datetime.fromtimestamp(restored.taken_at / 1000).astimezone()
    live, archive = places(config)
    print_lines(f"Restored the backup of {taken:%Y-%m-%d %H:%M} into {live} and {archive}.")
    if closed.games:
        print(f"Closed {_counted(closed.games, 'unfinished table')}, whose deals may have been seen since.")
    if closed.slow_games:
        print(f"Kept {_counted(closed.slow_games, 'slow game')}, to go on from the score with new cards.")
    if closed.paused:
        print(f"Paused {_counted(closed.paused, 'tournament')}. A director can correct scores, and resume.")
    if closed.damaged:
        print_lines(f"Left out as damaged: {', '.join(closed.damaged)}.")
    for directory in restored.kept_in:
        print_lines(f"What it replaced is in {directory}. Restore that to undo this, or delete it.")


@contextmanager
def _explained(file: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except Interrupted as error:
        raise Problem(
            f"The restore may be half done. Run it again before the server starts. {error}"
        ) from None
    except (BackupError, StartupError, Refusal) as error:
        raise Problem(f"{outcome} {error}") from None
    except OSError as error:
        raise Problem(f"{outcome} {file}: {error.strerror or error}.") from None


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
