"""`fivehundred bot`: one of our bots sits at a table from outside, and thinks on this computer."""

from typing import Annotated, cast

import typer

from fivehundred.bots.levels import LEVELS, make_bot
from fivehundred_client import Json, play_as_bot
from fivehundred_client.protocol import View

from ..console.help_pages import h
from ..console.keyboard import interruptible
from ..console.output import print_lines
from ..errors import Problem
from ..options import Table, command
from ..session.addresses import follow_link, is_group, is_tournament
from ..session.choices import Choices
from ..session.connecting import passing_session
from ..session.profile import Profile
from ..session.redirects import reached_url
from ..words.language import language, t
from ..words.parsing import read_level
from ..words.table import describe_ending


@command("server", "code")
async def bot(
    choices: Choices,
    typed: Table,
    level: Annotated[str, typer.Option("--level", metavar="LEVEL", help=h.command.level())] = "expert",
    place: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help=h.command.bot_seat())] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help=h.command.bot_name())] = None,
    rematches: Annotated[bool, typer.Option("--rematches", help=h.command.bot_rematches())] = False,
) -> None:
    level, seat = read_level(level, list(LEVELS)), None
    choices, table = follow_link(choices, typed)
    url = await reached_url(choices.server, Profile())
    name = name or t.lobby.capital(text=t.form.level(value=level))
    if is_tournament(table):
        raise Problem(t.command.bot_in_tournament())
    if is_group(table):
        raise Problem(t.group.join_instead())
    if place is not None:
        # Seats' names depend on the table. A guest of its own looks, so no seat of the user's is touched.
        async with passing_session(url, name, Profile(), bot=True, code=choices.code) as session:
            seat = await session.seat_number(table, place)
    if level == "expert":
        from fivehundred.bots.expert import Expert

        print(t.command.warming_up(), flush=True)
        with interruptible():
            Expert.warm_up()
    print_lines(t.command.bot_going(name=name, table=table))
    await play_as_bot(
        make_bot(level),
        url,
        table,
        name=name,
        seat=seat,
        code=choices.code,
        language=language(),
        rematches=rematches,
        on_game=_print_ending,
    )


def _print_ending(view: Json) -> None:
    print_lines(describe_ending(cast(View, view)))
