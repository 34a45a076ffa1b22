"""`fivehundred tournament`: making one, and its results. It is directed from either screen."""

import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from ..console.help_pages import h
from ..console.output import print_lines, print_qr_code
from ..errors import Problem
from ..options import Pace, TablePace, command
from ..screens import show
from ..session.addresses import follow_link, is_tournament, normal_id
from ..session.choices import Choices
from ..session.connecting import Identity, open_session
from ..session.tournaments import Results
from ..words.language import t
from ..words.parsing import read_level
from ..words.text import as_lines
from ..words.tournaments import describe_standings

tournament = typer.Typer(no_args_is_help=True)
_help = h.director.flag


class Format(StrEnum):
    PROGRESSIVE = "progressive"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    DUPLICATE = "duplicate"


def _flag(name: str, metavar: str | None = None, **more: Any) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=_help(flag=name.replace("-", "_")), **more)


Link = Annotated[str, typer.Argument(metavar="LINK", help=_help(flag="link"))]
File = Annotated[str | None, _flag("csv", "FILE")]
Round = Annotated[int | None, _flag("round", "N", min=1)]


@tournament.command(help=h.director.command(name="new"))
@command("server", "name", "plain", "rules", "code")
async def new(
    choices: Choices,
    title: Annotated[str | None, typer.Argument(metavar="TITLE", help=_help(flag="title"))] = None,
    kind: Annotated[Format, _flag("format", case_sensitive=False)] = Format.PROGRESSIVE,
    rounds: Annotated[int, _flag("rounds", "N")] = 4,
    hands: Annotated[int, _flag("hands", "N")] = 4,
    minutes: Annotated[float | None, _flag("minutes", "N")] = None,
    break_seconds: Annotated[float | None, _flag("break", "SECONDS")] = None,
    target: Annotated[int | None, _flag("target", "N")] = None,
    byes: Annotated[bool, _flag("byes")] = False,
    level: Annotated[str | None, typer.Option("--level", metavar="LEVEL", help=h.command.level())] = None,
    clock: Annotated[int | None, _flag("clock", "SECONDS")] = None,
    pace: TablePace = Pace.NORMAL,
    private: Annotated[bool, _flag("private")] = False,
    accounts_only: Annotated[bool, _flag("accounts-only")] = False,
    after: Annotated[str | None, _flag("after", "LINK")] = None,
    best: Annotated[int | None, _flag("best", "N")] = None,
    play: Annotated[bool, _flag("play")] = False,
) -> None:
    if after:
        choices, after = _linked(choices, after)
    async with open_session(choices) as session:
        made = await session.client.send(
            "tournament.create", name=title, format=kind.name.lower(), rounds=rounds, hands=hands, best=best,
            minutes=minutes, break_seconds=break_seconds, target=target, byes=byes, turn_seconds=clock,
            pace=pace.value, private=private, accounts_only=accounts_only, after=after or None,
            level=read_level(level, await session.level_names()) if level else None, **session.rules_field,
        )  # fmt: skip
        followed = await session.tournaments.open(made["tournament"])
        if play:
            await followed.send("enter")
        link = session.invite(followed.id) or followed.id
        print_lines(t.night.enter_at(link=link), session.invite_caveat)
        # A screen reader would read out every block.
        if sys.stdout.isatty() and not choices.plain:
            print_qr_code(link)
        await show(session, followed.id, plain=choices.plain)


@tournament.command(help=h.director.command(name="standings"))
@command("server")
async def standings(choices: Choices, link: Link, csv: File = None) -> None:
    results = await _results(choices, link)
    if csv:
        await results.save(csv)
    else:
        whole = await results.part()
        print_lines(whole["name"], *describe_standings(whole))


@tournament.command(help=h.director.command(name="hands"))
@command("server")
async def hands(choices: Choices, link: Link, only: Round = None) -> None:
    print_lines(*as_lines(await (await _results(choices, link)).hands(only)))


@tournament.command(help=h.director.command(name="ladder"))
@command("server")
async def ladder(choices: Choices, link: Link) -> None:
    print_lines(*as_lines(await (await _results(choices, link)).ladder()))


def _linked(choices: Choices, link: str) -> tuple[Choices, str]:
    choices, found = follow_link(choices, link)
    if not is_tournament(found):
        raise Problem(t.night.not_a_link(link=link))
    return choices, normal_id(found)


async def _results(choices: Choices, link: str) -> Results:
    choices, found = _linked(choices, link)
    me = await Identity.find(choices)
    return Results(found, me.look_up, me.download)
