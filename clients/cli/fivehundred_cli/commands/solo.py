"""`fivehundred solo`: a game with bots, on a server that lasts as long as the command."""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated

import filelock
import typer

from ..errors import Problem
from ..options import LEVELS_HELP, Name, Pace, Plain, Players, Rules, TablePace, run
from ..screens import show
from ..session.bot_games import PARTNER, choose_opponents, start_with_bots
from ..session.choices import Choices
from ..session.connecting import resume_seat
from ..session.identity import choose_name, signed_in
from ..session.profile import Profile, home, unusable
from ..session.session import Session
from ..words.parsing import read_level
from .solo_archive import SOLO_KEY, solo_directory


def solo(
    context: typer.Context,
    players: Players = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    pace: TablePace = Pace.NORMAL,
    new: Annotated[bool, typer.Option("--new", help="Give up an unfinished game and start another.")] = False,
    partner: Annotated[str | None, typer.Option(metavar="LEVEL", help=LEVELS_HELP)] = None,
    opponents: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Likewise, and remembered. [default: steady]")
    ] = None,
) -> None:
    """Play with bots, with no server to start."""
    run(
        _play_solo(
            context.obj.updated(None, name, plain, rules), players, pace.value, new, partner, opponents
        )
    )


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
    name = await choose_name(choices.name, profile, SOLO_KEY)
    async with AsyncExitStack() as stack:
        stack.enter_context(_only_solo_game())
        url = await stack.enter_async_context(private_server(solo_directory()))
        client, user = await stack.enter_async_context(signed_in(url, SOLO_KEY, name, profile))
        profile.name = name
        profile.save()
        yield Session(client, user, profile, url, lambda _: None)


async def _play_solo(
    choices: Choices, players: int | None, pace: str, new: bool, partner: str | None, opponents: str | None
) -> None:
    async with solo_session(choices) as session:
        client = session.client
        partner_level = read_level(partner or PARTNER, await session.level_names())
        level = await choose_opponents(session, opponents)
        rules = await session.choose_rules(choices.rules, players)
        if new:
            for row in await session.own_tables():
                await client.send("table.leave", table=row["table"])
        table = await resume_seat(session)
        if table and (choices.rules is not None or players):
            print("Your unfinished game keeps its rules. Add --new to start another.", file=sys.stderr)
        if table and (partner or opponents):
            print("Your unfinished game keeps its bots. Add --new to start another.", file=sys.stderr)
        if table is None:
            name = session.profile.name or session.user["name"]
            # Set up through a connection of its own, so that the first thing shown is the game.
            async with signed_in(session.url, SOLO_KEY, name, session.profile) as (host, _):
                settings = {"name": "Solo", "pace": pace, **rules}
                table = await start_with_bots(host, settings, opponents=level, partner=partner_level)
                await client.send("table.watch", table=table)
        await show(session, table, plain=choices.plain)


def _only_solo_game() -> AbstractContextManager[object]:
    try:
        home().mkdir(parents=True, exist_ok=True, mode=0o700)
        return filelock.FileLock(home() / "solo.lock", timeout=0).acquire()
    except filelock.Timeout:
        raise Problem("A solo game is already open in another terminal. Play there, or quit it.") from None
    except OSError as error:
        raise unusable(home(), error) from None
