"""The commands for a game that is over: its review, your mistakes, and a hand again."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from ..errors import Problem
from ..session.finished_game import FinishedGame
from ..words.review import review_sections
from ..words.text import spelt_out
from .exercises import practise
from .lobby_commands import go_to
from .registry import Commands
from .screen import PlainScreen, say

AFTER_THE_GAME = Commands()

Answer = TypeVar("Answer")


@AFTER_THE_GAME.add("mistakes", "my mistakes")
async def mistakes(screen: PlainScreen, _: str) -> None:
    """Try your costliest decisions again."""
    game = _finished(screen)
    found = await _unless_stopped(screen, game.mistakes(say))
    say(found["summary"])
    if found["mistakes"]:
        await practise(game.exercises(found), screen.keyboard)
        say(f"Back at the table. Type practise {found['mistakes'][0]['hand']} to play that hand again.")


@AFTER_THE_GAME.add("review", "coach")
async def review(screen: PlainScreen, _: str) -> None:
    """The coach's review of everyone's play."""
    for heading, lines in review_sections(await _unless_stopped(screen, _finished(screen).review(say))):
        say(f"{heading}:", *(f"  {spelt_out(line)}" for line in lines))


@AFTER_THE_GAME.add("practise", "practice", arguments="[HAND]")
async def play_again(screen: PlainScreen, typed: str) -> None:
    """Play a hand again, by its number or else the last, from the same score. It counts in no statistics."""
    game, hands = _finished(screen), len(screen.sheet)
    number = typed.casefold().removeprefix("hand").strip(" .!") or str(hands)
    if number not in map(str, range(1, hands + 1)):
        raise Problem(f"Type practise and a hand's number, from 1 to {hands}.")
    await go_to(screen, game.play_again(int(number), screen.seat or 0))


def _finished(screen: PlainScreen) -> FinishedGame:
    if screen.view["phase"] != "over":
        raise Problem("That is for when the game is over.")
    return FinishedGame(screen.session, screen.shown["table"])


async def _unless_stopped(screen: PlainScreen, work: Coroutine[Any, Any, Answer]) -> Answer:
    """A person stops the wait by typing anything, which is then obeyed. A pipe's lines wait their turn."""
    if not screen.keyboard.is_terminal:
        return await work
    say("Asking the coach. Press Enter to stop waiting.")
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: screen.changed.set())
    try:
        while not task.done():
            if screen.keyboard.lines or screen.keyboard.ended:
                raise Problem("Stopped waiting. Ask again when you like.")
            screen.changed.clear()
            await screen.changed.wait()
        return task.result()
    finally:
        task.cancel()
