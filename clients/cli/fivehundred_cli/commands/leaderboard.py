"""`fivehundred leaderboard`."""

from typing import cast

import typer

from fivehundred_client.protocol import Leaderboard

from ..options import Server, run
from ..session.choices import Choices
from ..session.http_user import HttpUser
from ..words.narration import describe_rating
from ..words.text import harmless


def leaderboard(context: typer.Context, server: Server = None) -> None:
    """List the highest ratings."""
    run(_leaderboard(context.obj.updated(server)))


async def _leaderboard(choices: Choices) -> None:
    me = await HttpUser.find(choices)
    leaders = cast(Leaderboard, await me.look_up("/api/leaderboard"))["leaders"]
    for place, leader in enumerate(leaders, 1):
        print(harmless(f"{place:>3}. {leader['player']['name']}: {describe_rating(leader)}"))
    if not leaders:
        print("Nobody has played a rated game yet. To start one: fivehundred create --rated")
