"""`fivehundred admin`: an operator's commands. They work through the server's stores, and need no token."""

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from enum import StrEnum
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from fivehundred_server.admin.console import AdminError, Console, SeveralMatch, console_of, log_copying
from fivehundred_server.backup import backups
from fivehundred_server.backup.errors import BackupError, Interrupted
from fivehundred_server.config import Config, StartupError
from fivehundred_server.process.last_stores import with_last_stores
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.operating import AbuseReport, PolicyChange
from fivehundred_server.protocol.refusals import Refusal
from fivehundred_server.service.access import adopt_service, as_operator, as_service
from fivehundred_server.service.layout import Layout
from fivehundred_server.stores import places

from ..console.output import print_lines, print_qr_code
from ..errors import Problem
from ..options import Work, failing_on, standing_for
from ..session.addresses import find_table
from ..session.profile import home
from . import admin_lines as lines
from .admin_lines import counted
from .serve import LAST_DATA_DIR, DatabaseUrl, DataDir, RedisUrl, stores

admin = typer.Typer(
    help="Look after a server that you host. Given no URLs, it uses those that the server last used.",
    no_args_is_help=True,
)

Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A username, a guest's name, or an id.")]
AsJson = Annotated[bool, typer.Option("--json", help="As JSON, for a program.")]
SERVICE = Layout()
_PIPE = Path("-")
_KEEP_HELP = (
    "Let games go on. Only for a move: the server was stopped before the backup, and has not run since."
)


class NeedsAccount(StrEnum):
    TABLES = "tables"
    CHAT = "chat"


def _config(data_dir: Path | None, redis_url: str | None, database_url: str | None) -> Config:
    """The stores that an operator names, or else those that the server last used."""
    if data_dir or not os.getenv("FIVEHUNDRED_HOME"):
        data_dir = adopt_service(SERVICE, data_dir) or data_dir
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
            config = _config(*map(given.pop, options))
            with as_service(config.data_dir):
                runner.run(work(config, **given))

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
                since = f"since {lines.when(created_at)}"
                print_lines(f"{lines.person(user)}, {since}, {lines.where(at)}", file=sys.stderr)
            raise typer.Exit(1) from None


@_at_the_console
async def health(console: Console, as_json: AsJson = False) -> None:
    """Show the server at a glance. The status is 1 if anything needs you."""
    found = await console.health()
    print_lines(*([lines.as_json(found)] if as_json else lines.health(found)))
    if found.problems:
        raise typer.Exit(1)


@_at_the_console
async def tables(console: Console) -> None:
    """List the unfinished tables, private ones too."""
    found = await console.tables()
    for table in found.tables:
        print_lines(*lines.table(table))
    print_lines(*(f"{table}  cannot be read" for table in found.unreadable))
    count = counted(len(found.tables) + len(found.unreadable), "table")
    print(count + (", which is as many as are listed." if found.more else "."))


@_at_the_console
async def who(console: Console) -> None:
    """List who is connected, and to which tables."""
    everyone = await console.online()
    print_lines(*map(lines.online, everyone), f"{counted(len(everyone), 'user')} connected.")


@_at_the_console
async def users(
    console: Console,
    name: Annotated[str, typer.Argument(metavar="PLAYER", help="A name or an id.", show_default=False)] = "",
) -> None:
    """Find users by name, or list all who are banned, silenced or operators."""
    found = await console.search(name)
    print_lines(*map(lines.status, found), f"{counted(len(found), 'user')}.")


@_at_the_console
async def reports(
    console: Console,
    only_open: Annotated[bool, typer.Option("--open", help="Leave out those that are closed.")] = False,
    chat: Annotated[bool, typer.Option("--chat", help="Show each one's chat.")] = False,
    as_json: AsJson = False,
) -> None:
    """List players' reports, newest first."""
    found, before = list[AbuseReport](), None
    while True:
        page = await console.reports.page(before, False if only_open else None)
        found += page.reports
        if page.next is None:
            break
        before = int(page.next)
    if as_json:
        print(lines.as_json(found))
        return
    for report in found:
        print_lines(*lines.report(report, chat))
    print(f"{counted(len(found), 'report')}.")


@_at_the_console
async def close_report(
    console: Console,
    number: Annotated[int, typer.Argument(metavar="NUMBER", min=1, max=999_999_999, help="As it is listed.")],
    undo: Annotated[bool, typer.Option("--undo", help="Open it again.")] = False,
) -> None:
    """Mark a report as dealt with."""
    await console.close_report(number, not undo)
    print(f"Report {number} is {'open' if undo else 'closed'}.")


@_at_the_console
async def log(
    console: Console,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=limits.ACTIONS_LOGGED, help="How many.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List what operators have done, newest first."""
    found = (await console.actions.page(size=limit)).actions
    if as_json:
        print(lines.as_json(found))
    else:
        print_lines(*map(lines.action, found), f"{counted(len(found), 'action')}.")


@_at_the_console
async def operator(
    console: Console,
    player: Player,
    undo: Annotated[bool, typer.Option("--undo", help="Take the page away from them.")] = False,
) -> None:
    """Give an account the operator's page."""
    await console.set_operator(user := await console.find(player), not undo)
    print_lines(
        f"{user.name} is {'not an operator.' if undo else 'an operator. Their page is at /operator.'}"
    )


@_at_the_console
async def silence(
    console: Console,
    player: Player,
    undo: Annotated[bool, typer.Option("--undo", help="Let them write again.")] = False,
) -> None:
    """Stop a user from chatting, inviting or naming anything. They can still play."""
    await console.set_silenced(user := await console.find(player), not undo)
    print_lines(f"{user.name} is {'no longer silenced' if undo else 'silenced'}.")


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
        int,
        typer.Option(
            metavar="N", min=1, max=limits.ANNOUNCEMENT_MINUTES, help="How long newcomers are told too."
        ),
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
async def require_account(
    console: Console,
    only: Annotated[NeedsAccount | None, typer.Argument(help="By default, both.", show_default=False)] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let guests again.")] = False,
) -> None:
    """Keep guests from public tables and from chat."""
    for_tables, for_chat = (not undo if only in (None, each) else None for each in NeedsAccount)
    await console.change_policy(PolicyChange(account_for_public_tables=for_tables, account_for_chat=for_chat))
    print_lines(*lines.needs_account(await console.policy()))


@_at_the_console
async def contact(
    console: Console,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="Such as an e-mail address.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Show none.")] = False,
) -> None:
    """Set or show how players can reach you."""
    if undo or text is not None:
        await console.change_policy(PolicyChange(contact="" if undo else text))
    print_lines((await console.policy()).contact or "Players are shown no contact.")


@_at_the_console
async def house_rules(
    console: Console,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="Plain text. - reads a pipe.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Show none.")] = False,
) -> None:
    """Set or show the rules of conduct that players are shown."""
    if text == "-":
        text = (await asyncio.to_thread(sys.stdin.buffer.read)).decode("utf-8-sig", errors="replace")
    if undo or text is not None:
        await console.change_policy(PolicyChange(house_rules="" if undo else text))
    print_lines(*(await console.policy()).house_rules.splitlines() or ["Players are shown no house rules."])


@_at_the_console
async def reset_password(console: Console, player: Player) -> None:
    """Give a player a new password, and sign them out everywhere."""
    password = await console.reset_password(user := await console.find(player))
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
    with (
        _explained(file, "No backup was made."),
        as_operator(),
        opened as output,
        as_service(config.data_dir),
    ):
        await backups.back_up(config, output)
        output.flush()
    await log_copying(config, "backup")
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
        source = _readable(file, Path(directory, "backup"))
        _report(await backups.restore(config, source, keep_games=keep_games), config)
    await log_copying(config, "restore")


def _readable(file: Path, spool: Path) -> Path:
    """A pipe is copied first, as is a file that only root can read, and not the service's user."""
    if file == _PIPE and sys.stdin.isatty():
        raise Problem("Give a file's name, or redirect a backup into this command; with Compose, add -T.")
    if file != _PIPE:
        try:
            os.close(os.open(file := file.expanduser(), os.O_RDONLY))
            return file
        except PermissionError:
            if os.name == "nt":  # It says this of any directory.
                return file
    with as_operator():
        source = nullcontext(sys.stdin.buffer) if file == _PIPE else file.open("rb")
    with source as opened, spool.open("wb") as copy:
        shutil.copyfileobj(opened, copy)
    return spool


def _report(restored: backups.Restored, config: Config) -> None:
    closed, taken = restored.closed, datetime.fromtimestamp(restored.taken_at / 1000).astimezone()
    live, archive = places(config)
    print_lines(f"Restored the backup of {taken:%Y-%m-%d %H:%M} into {live} and {archive}.")
    if closed.games:
        print(f"Closed {counted(closed.games, 'unfinished table')}, whose deals may have been seen since.")
    if closed.slow_games:
        print(f"Kept {counted(closed.slow_games, 'slow game')}, to go on from the score with new cards.")
    if closed.paused:
        print(f"Paused {counted(closed.paused, 'tournament')}. A director can correct scores, and resume.")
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
