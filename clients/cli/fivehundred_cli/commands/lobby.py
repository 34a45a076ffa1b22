"""The commands that lead to a table on a running server, and the one that lists them."""

from collections.abc import Awaitable
from typing import Annotated

import typer

from fivehundred_client import Refused

from ..console.help_pages import h
from ..errors import Problem
from ..options import Pace, Place, Players, TablePace, command
from ..screens import show
from ..session.addresses import follow_link, is_tournament
from ..session.choices import Choices
from ..session.connecting import find_place, open_session
from ..words.language import t
from ..words.lobby import describe_places, describe_refusal
from ..words.parsing import read_clock
from ..words.text import harmless

_QuickRules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help=h.command.quick_rules())]


async def open_lobby(choices: Choices) -> None:
    """With no command: back to the player's seat or tournament, or else the lobby."""
    async with open_session(choices) as session:
        await show(session, await find_place(session), plain=choices.plain)


@command("server", "name", "plain", "code", rules=_QuickRules)
async def quick(choices: Choices, players: Players = None) -> None:
    async with open_session(choices._replace(rules=None)) as session:
        await show(session, await session.quick_play(choices.rules, players), plain=choices.plain)


@command("server", "name", "plain", "rules", "code")
async def create(
    choices: Choices,
    title: Annotated[str | None, typer.Argument(metavar="TITLE", help=h.command.title())] = None,
    players: Players = None,
    private: Annotated[bool, typer.Option("--private", help=h.command.private())] = False,
    rated: Annotated[bool, typer.Option("--rated", help=h.command.rated())] = False,
    slow: Annotated[bool, typer.Option("--slow", help=h.command.slow())] = False,
    clock: Annotated[str | None, typer.Option(metavar="TIME", help=h.command.clock())] = None,
    pace: TablePace = Pace.NORMAL,
    hints: Annotated[bool | None, typer.Option("--hints/--no-hints", help=h.command.hints())] = None,
    call_link: Annotated[str | None, typer.Option(metavar="LINK", help=h.command.call_link())] = None,
) -> None:
    given: dict[str, object] = {
        "name": title,
        "private": private,
        "rated": rated,
        "hints": hints,
        "call_link": call_link,
    }
    given |= {"slow": slow or None} | ({} if clock is None else read_clock(clock))
    settings = {"pace": pace.value} | {field: value for field, value in given.items() if value is not None}
    async with open_session(choices._replace(rules=None)) as session:
        rules = await session.choose_rules(choices.rules, players)
        table = await session.create(settings | rules)
        await show(session, table, plain=choices.plain)


@command("server", "name", "plain", "code")
async def join(
    choices: Choices,
    typed: Place,
    seat: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help=h.command.seat())] = None,
    partner: Annotated[str | None, typer.Option(metavar="NAME", help=h.command.partner())] = None,
) -> None:
    choices, place = follow_link(choices, typed)
    if seat and is_tournament(place):
        raise Problem(t.command.seat_in_tournament())
    if partner and not is_tournament(place):
        raise Problem(t.command.partner_at_table())
    async with open_session(choices) as session:
        await show(session, await _explained(session.enter(place, seat, partner), typed), plain=choices.plain)


@command("server", "name", "plain", "code")
async def watch(choices: Choices, typed: Place) -> None:
    choices, place = follow_link(choices, typed)
    async with open_session(choices) as session:
        await show(session, await _explained(session.look_at(place), typed), plain=choices.plain)


@command("server", "name", "plain", "code")
async def tables(choices: Choices) -> None:
    async with open_session(choices, playing=False) as session:
        places = describe_places(await session.all_tables(), await session.tournaments.listed())
    print(*map(harmless, places.values() or [t.command.no_tables()]), sep="\n")


async def _explained(entering: Awaitable[str], typed: str) -> str:
    try:
        return await entering
    except Refused as refusal:
        join, watch = f"fivehundred join {typed} --seat", f"fivehundred watch {typed}"
        raise Problem(describe_refusal(refusal, join, watch)) from None
