"""`fivehundred bot`: one of our bots sits at a table from outside, and thinks on this computer."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, cast

import typer

from fivehundred.bots.levels import LEVELS, make_bot
from fivehundred_client import Client, create_guest, play_as_bot
from fivehundred_client.protocol import View

from ..errors import Problem
from ..options import LEVELS_HELP, Code, Server, Table, run
from ..session.addresses import follow_link, is_tournament, server_url
from ..session.choices import Choices
from ..session.profile import Profile
from ..session.session import PROTOCOL, Session
from ..words.language import language
from ..words.narration import describe_ending
from ..words.parsing import read_level
from ..words.text import harmless


def bot(
    context: typer.Context,
    table: Table,
    server: Server = None,
    level: Annotated[str, typer.Option("--level", metavar="LEVEL", help=LEVELS_HELP)] = "expert",
    seat: Annotated[
        str | None, typer.Option("--seat", metavar="SEAT", help="Such as south-east, or 3.")
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="What it is called.")] = None,
    code: Code = None,
) -> None:
    """Seat a bot at a table for one game. It thinks on this computer."""
    run(_seat_bot(context.obj.updated(server, code=code), table, level, name, seat))


async def _seat_bot(choices: Choices, typed: str, level: str, name: str | None, place: str | None) -> None:
    level = read_level(level, list(LEVELS))
    choices, table = follow_link(choices, typed)
    url, name = server_url(choices.server), name or level.capitalize()
    if is_tournament(table):
        raise Problem("That is a tournament, and the server's own bots make up its numbers.")
    seat = None if place is None else await _seat_number(url, table, place, name, choices.code)
    if level == "expert":
        from fivehundred.bots.expert import Expert

        print("Warming up. The first time, this can take a minute.", flush=True)
        with _interruptible():
            Expert.warm_up()
    print(harmless(f"{name} is going to table {table}. Ctrl+C gives up its seat."), flush=True)
    view = cast(
        View,
        await play_as_bot(
            make_bot(level), url, table, name=name, seat=seat, code=choices.code, language=language()
        ),
    )
    print(harmless(describe_ending(view)))


async def _seat_number(url: str, table: str, place: str, name: str, code: str | None) -> int:
    """Seats' names depend on the table. A guest of its own looks, so no seat of the user's is touched."""
    guest = await create_guest(url, name, bot=True, code=code, language=language())
    async with Client(url, guest["token"], protocol=PROTOCOL, language=language()) as client:
        return await Session(client, guest["user"], Profile(), url, lambda _: None).seat_number(table, place)


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio would keep Ctrl+C waiting until the next await."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
