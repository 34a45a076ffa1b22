"""`fivehundred learn`, `puzzle`, `daily` and `mistakes`: the ways to practise alone."""

import sys
from contextlib import suppress
from functools import partial
from typing import Annotated, cast
from urllib.parse import quote

import typer

from fivehundred_client import Unreachable
from fivehundred_client.protocol import PastGames

from ..console.help_pages import h
from ..console.output import print_lines
from ..errors import Problem
from ..options import Pace, TablePace, command
from ..screens import practise, show
from ..session.addresses import find_puzzle, linked_code
from ..session.choices import DEFAULT_SERVER, Choices
from ..session.connecting import Identity, open_session
from ..session.daily import describe_daily, open_daily, table_of
from ..session.exercises import own_habits, puzzle_progress, puzzles
from ..session.finished_game import FinishedGame
from ..words.habits import describe_habits
from ..words.language import t
from ..words.review import own_stories
from ..words.text import as_lines
from .find_game import find_game, session_of
from .solo import solo_history, solo_session


@command("name", "plain", "code")
async def learn(
    choices: Choices,
    server: Annotated[str | None, typer.Option("--server", metavar="URL", help=h.learn.server_help())] = None,
) -> None:
    at_a_server = server is not None or choices.server != DEFAULT_SERVER
    async with open_session(choices.updated(server)) if at_a_server else solo_session(choices) as session:
        await show(session, None, plain=choices.plain, course=True)


@command("server", "name", "plain", "code")
async def puzzle(
    choices: Choices,
    which: Annotated[list[str] | None, typer.Argument(metavar="THEME", help=h.learn.which_help())] = None,
    themes: Annotated[bool, typer.Option("--themes", help=h.learn.themes_help())] = False,
    solo: Annotated[bool, typer.Option("--solo", help=h.learn.solo_help())] = False,
) -> None:
    server, wanted = find_puzzle(typed := " ".join(which or ()))
    choices = choices.updated(server, code=choices.code or linked_code(typed))
    async with solo_session(choices) if solo else open_session(choices) as session:
        if not themes:
            await practise(puzzles(session.client, wanted), plain=choices.plain)
            return
        found = await puzzle_progress(session.client)
    print_lines(
        t.learn.puzzle_rating(rating=str(found["rating"])), t.learn.daily_puzzle(state=found["daily"] or "")
    )
    for theme in found["themes"]:
        tried = theme["tried"]
        record = t.learn.theme_record(solved=theme["solved"], tried=tried, left=theme["total"] - tried)
        print_lines(t.list.labelled(first=theme["label"], last=record))
    print_lines(found["about"])


@command("server", "name", "plain", "code")
async def daily(
    choices: Choices,
    day: Annotated[str, typer.Argument(metavar="DAY", help=h.daily.day_help(), show_default=False)] = "today",
    pace: TablePace = Pace.NORMAL,
) -> None:
    async with open_session(choices) as session:
        opened = await open_daily(session, day, pace)
        print_lines(*describe_daily(session, opened))
        if table := table_of(opened):
            await show(session, table, plain=choices.plain)


@command("server", "name", "plain")
async def mistakes(
    choices: Choices,
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=h.review.game_help())] = None,
) -> None:
    typed = game or await _last_game(choices)
    table = (await find_game(choices, typed)).record.get("id")
    if not (isinstance(table, str) and table.isalnum()):
        raise Problem(t.review.no_table())
    async with await session_of(choices, typed, table) as session:
        finished = FinishedGame(session, table)
        found = await finished.mistakes(partial(print, file=sys.stderr))
        print_lines(found["summary"])
        if found["mistakes"] and await practise(finished.exercises(found), plain=choices.plain):
            print_lines(t.review.worst_hand(game=typed, hand=found["mistakes"][0]["hand"]))
        if stories := own_stories(found, lambda hand: t.story.line_command(game=typed, hand=hand)):
            print_lines(*as_lines(stories))
        if (habits := await own_habits(session.client))["habits"]:
            print_lines(*describe_habits(habits, session.url if session.invite(table) else None))


async def _last_game(choices: Choices) -> str:
    games = solo.page["games"] if (solo := await solo_history(choices.name)) else []
    me = await Identity.find(choices)
    if me.guest:
        with suppress(*[Unreachable] * bool(games)):
            path = f"/api/players/{quote(me.guest['user']['id'], safe='')}/games?limit=1"
            games += cast(PastGames, await me.look_up(path))["games"]
    if not games:
        raise Problem(t.review.no_game_yet())
    return max(games, key=lambda game: game["finished_at"])["id"]
