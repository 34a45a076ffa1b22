"""`fivehundred solo`: a game with bots on a server that lasts as long as the command, and its archive."""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import filelock
import msgspec
import typer

from fivehundred_client import Json, protocol

from ..console.help_pages import h
from ..errors import Problem
from ..options import Pace, Players, TablePace, command
from ..screens import show
from ..session.bot_games import PARTNER, choose_opponents, start_with_bots
from ..session.choices import Choices
from ..session.connecting import Identity, choose_name, guest_key, resume_seat
from ..session.profile import Profile, home, unusable
from ..session.session import Session
from ..words.language import t, text_of
from ..words.parsing import read_level


@command("name", "plain", "rules")
async def solo(
    choices: Choices,
    players: Players = None,
    pace: TablePace = Pace.NORMAL,
    new: Annotated[bool, typer.Option("--new", help=h.command.new())] = False,
    partner: Annotated[str | None, typer.Option(metavar="LEVEL", help=h.command.partner_level())] = None,
    opponents: Annotated[str | None, typer.Option(metavar="LEVEL", help=h.command.opponents())] = None,
) -> None:
    async with solo_session(choices) as session:
        partner_level = read_level(partner or PARTNER, await session.level_names())
        level = await choose_opponents(session, opponents)
        rules = await session.choose_rules(choices.rules, players)
        for row in await session.own_tables() if new else ():
            await session.client.send("table.leave", table=row["table"])
        if not (table := await resume_seat(session)):
            name = session.profile.name or session.user["name"]
            # Set up through a connection of its own, so that the first thing shown is the game.
            async with Identity(session.url, SOLO_KEY, name, session.profile).connected() as host:
                settings = {"name": t.command.solo_table(), "pace": pace.value, **rules}
                table = await start_with_bots(host.client, settings, opponents=level, partner=partner_level)
                await session.watch(table)
        elif choices.rules is not None or players or partner or opponents:
            print(t.command.unfinished(), file=sys.stderr)
        await show(session, table, plain=choices.plain)


@asynccontextmanager
async def private_server(data_dir: Path) -> AsyncIterator[str]:
    """The URL of a server in this process, which only this computer can reach."""
    from fivehundred_server.app import running
    from fivehundred_server.config import Config, StartupError
    from fivehundred_server.protocol.refusals import Unavailable

    # Its log would write over the table.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        async with running(Config(port=0, data_dir=data_dir, rate_limits=False)) as server:
            try:
                yield server.url
            finally:
                # A game that has only just ended is in the history at once.
                with suppress(Unavailable):
                    await server.runtime.deliver()
    except StartupError as error:
        raise Problem(str(error)) from None


@asynccontextmanager
async def solo_session(choices: Choices) -> AsyncIterator[Session]:
    profile = Profile.load()
    name = choose_name(choices.name, profile, SOLO_KEY, may_ask=True)
    with _only_solo_game():
        async with private_server(solo_directory()) as url:
            await (me := Identity(url, SOLO_KEY, name, profile)).recall()
            async with me.connected() as session:
                profile.keep(name=name)
                yield session


def _only_solo_game() -> AbstractContextManager[object]:
    try:
        home().mkdir(parents=True, exist_ok=True, mode=0o700)
        return filelock.FileLock(home() / "solo.lock", timeout=0).acquire()
    except filelock.Timeout:
        raise Problem(t.command.solo_open()) from None
    except OSError as error:
        raise unusable(home(), error) from None


if TYPE_CHECKING:
    from fivehundred_server.admin.offline import OfflineArchive

# The port changes each time, so the player is remembered under this and not under a URL.
SOLO_KEY = "solo"
_PAGE = 20


class SoloHistory(NamedTuple):
    profile: protocol.Profile
    lost: protocol.PointsLost
    habits: protocol.Habits
    page: protocol.PastGames


def solo_directory() -> Path:
    return home() / "solo"


async def solo_history(name: str | None, before: str | None = None) -> SoloHistory | None:
    """As a server would give it, if this name has begun a solo game."""
    profile = Profile.load()
    guest = profile.guests.get(guest_key(SOLO_KEY, choose_name(name, profile, SOLO_KEY)))
    if not (guest and solo_directory().is_dir()):
        return None
    async with _archive() as archive:
        found = await archive.history_of(guest["user"]["id"], guest["user"]["name"], before, _PAGE)
    return SoloHistory(*msgspec.to_builtins(found, enc_hook=text_of))


async def solo_record(table: str) -> Json | None:
    if not solo_directory().is_dir():
        return None
    async with _archive() as archive:
        return await archive.record(table)


@asynccontextmanager
async def _archive() -> AsyncIterator["OfflineArchive"]:
    # Late, so that those who have never played solo do not wait for SQLAlchemy.
    from fivehundred_server.admin.offline import open_archive
    from fivehundred_server.config import StartupError
    from fivehundred_server.protocol.refusals import Refusal

    try:
        async with open_archive(solo_directory()) as archive:
            yield archive
    except (StartupError, Refusal) as error:
        problem = error.message if isinstance(error, Refusal) else str(error)
        raise Problem(t.history.solo_unreadable(problem=problem)) from None
