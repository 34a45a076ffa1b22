"""`fivehundred tournament`: making one, and its results. It is directed from either screen."""

import sys
from collections.abc import Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast

import typer

from fivehundred_client import Json
from fivehundred_client.protocol import Boards, Ladder, Tournament

from ..console.qr_code import print_qr_code
from ..errors import Problem
from ..options import LEVELS_HELP, Code, Name, Pace, Plain, Rules, Server, TablePace, run
from ..screens import show
from ..session.addresses import follow_link, is_tournament, normal_id
from ..session.choices import Choices
from ..session.connecting import open_session
from ..session.identity import Identity
from ..session.tournaments import save_standings
from ..words.parsing import read_level
from ..words.text import harmless
from ..words.tournaments import describe_boards, describe_ladder, describe_standings, rounds_over

tournament = typer.Typer(help="Run a club night, and see its results.", no_args_is_help=True)

Link = Annotated[str, typer.Argument(metavar="LINK", help="A tournament's link, or its id.")]


class Format(StrEnum):
    PROGRESSIVE = "progressive"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    DUPLICATE = "duplicate"


@tournament.command()
def new(
    context: typer.Context,
    title: Annotated[str | None, typer.Argument(metavar="[TITLE]", help="The tournament's name.")] = None,
    kind: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="All but progressive have fixed pairs.")
    ] = Format.PROGRESSIVE,
    rounds: Annotated[int, typer.Option(metavar="N", help="How many rounds.")] = 4,
    hands: Annotated[int, typer.Option(metavar="N", help="How many hands in each.")] = 4,
    minutes: Annotated[float | None, typer.Option(metavar="N", help="A time limit for each round.")] = None,
    break_seconds: Annotated[
        float | None,
        typer.Option("--break", metavar="SECONDS", help="Later rounds start by themselves, after this long."),
    ] = None,
    target: Annotated[int | None, typer.Option(metavar="SCORE", help="A game also ends at this.")] = None,
    byes: Annotated[bool, typer.Option("--byes", help="Odd numbers sit out, in place of bots.")] = False,
    level: Annotated[str | None, typer.Option("--level", metavar="LEVEL", help=LEVELS_HELP)] = None,
    clock: Annotated[int | None, typer.Option(metavar="SECONDS", help="For each move; 0 for none.")] = None,
    pace: TablePace = Pace.NORMAL,
    private: Annotated[bool, typer.Option("--private", help="Only for those with the link.")] = False,
    accounts_only: Annotated[bool, typer.Option("--accounts-only", help="No guests.")] = False,
    after: Annotated[
        str | None, typer.Option(metavar="LINK", help="An earlier night of yours, whose ladder this joins.")
    ] = None,
    best: Annotated[
        int | None, typer.Option(metavar="N", help="The nights that count on the ladder.")
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Enter it yourself, as well as directing.")] = False,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    rules: Rules = None,
    code: Code = None,
) -> None:
    """Make a tournament, print its link, and direct it."""
    settings = {
        "name": title, "format": kind.name.lower(), "rounds": rounds, "hands": hands, "minutes": minutes,
        "break_seconds": break_seconds, "target": target, "byes": byes, "turn_seconds": clock,
        "pace": pace.value, "private": private, "accounts_only": accounts_only, "best": best,
    }  # fmt: skip
    run(_new(context.obj.updated(server, name, plain, rules, code), settings, level, after, play=play))


async def _new(
    choices: Choices, settings: Mapping[str, object], level: str | None, after: str | None, *, play: bool
) -> None:
    fields = {name: value for name, value in settings.items() if value is not None}
    if after:
        choices, fields["after"] = _linked(choices, after)
    async with open_session(choices) as session:
        if level:
            fields["level"] = read_level(level, await session.level_names())
        made = await session.client.send("tournament.create", **session.rules_field, **fields)
        followed = await session.tournaments.open(made["tournament"])
        if play:
            await followed.send("enter")
        link = session.invite(followed.id) or followed.id
        _print([f"Players enter at {link}", *filter(None, [session.invite_caveat])])
        # A screen reader would read out every block.
        if sys.stdout.isatty() and not choices.plain:
            print_qr_code(link)
        await show(session, followed.id, plain=choices.plain)


@tournament.command()
def standings(
    context: typer.Context,
    link: Link,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Save them as a new file, for a spreadsheet.")
    ] = None,
    server: Server = None,
) -> None:
    """Print the standings, or save them as CSV."""
    run(_standings(context.obj.updated(server), link, csv))


async def _standings(choices: Choices, link: str, csv: Path | None) -> None:
    if csv:
        choices, found = _linked(choices, link)
        await save_standings((await Identity.find(choices)).download, found, csv)
    else:
        whole = cast(Tournament, await _get(choices, link))
        _print([whole["name"], *describe_standings(whole)])


@tournament.command()
def hands(
    context: typer.Context,
    link: Link,
    only: Annotated[int | None, typer.Option("--round", metavar="N", min=1, help="Only this round.")] = None,
    server: Server = None,
) -> None:
    """Print a duplicate's hands, with every table's result."""
    run(_hands(context.obj.updated(server), link, only))


async def _hands(choices: Choices, link: str, only: int | None) -> None:
    whole = cast(Tournament, await _get(choices, link))
    # Where there is nothing to show, the server says why.
    for number in [only] if only else range(1, max(1, rounds_over(whole)) + 1):
        _print(describe_boards(whole, cast(Boards, await _get(choices, link, f"/rounds/{number}"))))


@tournament.command()
def ladder(context: typer.Context, link: Link, server: Server = None) -> None:
    """Print the ladder of the series that a tournament is in."""
    run(_ladder(context.obj.updated(server), link))


async def _ladder(choices: Choices, link: str) -> None:
    _print(describe_ladder(cast(Ladder, await _get(choices, link, "/ladder"))))


def _linked(choices: Choices, link: str) -> tuple[Choices, str]:
    choices, found = follow_link(choices, link)
    if not is_tournament(found):
        raise Problem(f"“{link}” is neither a tournament's id nor its link, which ends in /n/ and the id.")
    return choices, normal_id(found)


async def _get(choices: Choices, link: str, part: str = "") -> Json:
    choices, found = _linked(choices, link)
    return await (await Identity.find(choices)).look_up(f"/api/tournaments/{found}{part}")


def _print(lines: Iterable[str]) -> None:
    print(*map(harmless, lines), sep="\n", flush=True)
