"""`fivehundred mistakes`: try your costliest decisions again."""

import sys
from contextlib import suppress
from typing import Annotated, cast
from urllib.parse import quote

import typer

from fivehundred_client import Unreachable
from fivehundred_client.protocol import PastGame, PastGames

from ..errors import Problem
from ..options import Name, Plain, Server, run
from ..screens import practise
from ..session.choices import Choices
from ..session.finished_game import FinishedGame
from ..session.http_user import HttpUser
from ..words.text import harmless
from .find_game import find_game
from .game_session import session_of
from .solo_archive import solo_history, solo_player


def mistakes(
    context: typer.Context,
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="An id, a link or a file. The default is your last game."),
    ] = None,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
) -> None:
    """Try your costliest decisions again."""
    run(_mistakes(context.obj.updated(server, name, plain), game))


async def _mistakes(choices: Choices, typed: str | None) -> None:
    typed = typed or await _last_game(choices)
    table = (await find_game(choices, typed)).record.get("id")
    if not (isinstance(table, str) and table.isalnum()):
        raise Problem("That record is of no table's game. For its review: fivehundred review FILE")
    async with await session_of(choices, typed, table) as session:
        game = FinishedGame(session, table)
        found = await game.mistakes(lambda words: print(words, file=sys.stderr))
        print(harmless(found["summary"]), flush=True)
        if found["mistakes"] and await practise(game.exercises(found), plain=choices.plain):
            hand = found["mistakes"][0]["hand"]
            print(f"To play the worst hand again: fivehundred replay {harmless(typed)} --hand {hand} --again")


async def _last_game(choices: Choices) -> str:
    games: list[PastGame] = []
    if player := await solo_player(choices.name):
        games += (await solo_history(player))[1]["games"]
    me = await HttpUser.find(choices)
    if me.guest:
        with suppress(*[Unreachable] * bool(games)):
            path = f"/api/players/{quote(me.guest['user']['id'], safe='')}/games?limit=1"
            games += cast(PastGames, await me.look_up(path))["games"]
    if not games:
        raise Problem("You have finished no game yet. Play one with: fivehundred solo")
    return max(games, key=lambda game: game["finished_at"])["id"]
