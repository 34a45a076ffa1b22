"""The puzzles, from the lobby."""

from ..errors import Problem
from ..session.puzzles import puzzles
from .exercises import practise
from .registry import Commands
from .screen import PlainScreen, say

PUZZLING = Commands()


@PUZZLING.add("puzzle", "puzzles", arguments="[THEME]")
async def puzzle(screen: PlainScreen, which: str) -> None:
    """Find the one best card or discard: puzzle, puzzle daily, puzzle duck"""
    if screen.update and screen.view["phase"] != "over":
        raise Problem("The puzzles are not for the middle of a game. Type lobby first.")
    await screen.stop_watching()
    await practise(puzzles(screen.session.client, which), screen.keyboard)
    say("You are in the lobby.")
