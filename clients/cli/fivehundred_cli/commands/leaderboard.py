"""`fivehundred leaderboard`."""

from typing import Annotated, cast

import typer

from fivehundred_client.protocol import Leaderboard

from ..options import Server, run
from ..session.choices import Choices
from ..session.http_user import HttpUser
from ..words.narration import describe_rating
from ..words.text import harmless


def leaderboard(
    context: typer.Context,
    server: Server = None,
    players: Annotated[
        int, typer.Option(metavar="N", help="Each number of players has its own ratings.")
    ] = 4,
) -> None:
    """List the highest ratings."""
    run(_leaderboard(context.obj.updated(server), players))


async def _leaderboard(choices: Choices, players: int) -> None:
    me = await HttpUser.find(choices)
    leaders = cast(Leaderboard, await me.look_up(f"/api/leaderboard?players={players}"))["leaders"]
    for place, leader in enumerate(leaders, 1):
        print(harmless(f"{place:>3}. {leader['player']['name']}: {describe_rating(leader)}"))
    if not leaders:
        number, rules = ("", "") if players == 4 else (f" for {players}", f" --rules players={players}")
        print(f"Nobody has played a rated game{number} yet. To start one: fivehundred create --rated{rules}")
