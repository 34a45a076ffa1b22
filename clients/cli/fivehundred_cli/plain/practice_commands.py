"""The commands for the course and the puzzles, and for a game that is over: its review, and trying again."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from fivehundred_client.protocol import Lesson
from fivehundred_words import Message, m

from ..errors import Problem
from ..session.course import Learner
from ..session.exercises import puzzles
from ..session.finished_game import FinishedGame
from ..words.language import t
from ..words.review import review_sections
from ..words.sections import as_lines
from ..words.text import spoken
from .exercises import goes_on, next_line, practise
from .lobby_commands import go_to
from .registry import Commands, fold, is_word
from .screen import PlainScreen, say

PRACTICE, AFTER_THE_GAME = Commands(), Commands()

Answer = TypeVar("Answer")


@PRACTICE.command(m.typed_command.learn(), m.help.learn())
async def learn(screen: PlainScreen, _: str) -> None:
    await _leave_the_table(screen)
    if not await teach(screen):
        say(t.learn.in_lobby(course=True))


@PRACTICE.command(m.typed_command.puzzle(), m.help.puzzle(), m.help.optional_theme())
async def puzzle(screen: PlainScreen, which: str) -> None:
    await _leave_the_table(screen)
    await practise(puzzles(screen.session.client, which), screen.keyboard)
    say(t.learn.in_lobby(course=False))


async def _leave_the_table(screen: PlainScreen) -> None:
    if screen.update and screen.view["phase"] != "over":
        raise Problem(t.learn.not_now())
    await screen.stop_watching()


async def teach(screen: PlainScreen) -> bool:
    """Whether the player went on to the first game."""
    learner = await Learner.enrol(screen.session)
    _say_contents(learner)
    while (typed := await next_line(screen.keyboard)) is not None:
        lesson = _find_lesson(learner, typed)
        if not (lesson or goes_on(typed)):
            say(t.learn.choices(onward=learner.onward, lessons=len(learner.lessons)))
        elif not lesson and learner.has_finished:
            await go_to(screen, learner.first_game())
            return True
        elif await practise(learner.exercises(lesson), screen.keyboard):
            say("")
            _say_contents(learner)
        else:
            break
    return False


def _say_contents(learner: Learner) -> None:
    say(t.learn.heading(finished=learner.has_finished), learner.about("plain"))
    for number, lesson in enumerate(learner.lessons, 1):
        say(t.learn.lesson(number=number, title=lesson["title"], done=learner.has_done(lesson)))
    say(t.learn.choices(onward=learner.onward, lessons=len(learner.lessons)))


def _find_lesson(learner: Learner, typed: str) -> Lesson | None:
    wanted = _without(m.typed_learn.lesson(), typed)
    named = ((each, (str(n), each["id"], fold(each["title"]))) for n, each in enumerate(learner.lessons, 1))
    return next((lesson for lesson, names in named if wanted in names), None)


def _without(word: Message, typed: str) -> str:
    """`3` for `lesson 3`."""
    first, _, rest = fold(typed).partition(" ")
    return rest if is_word(first, word) else fold(typed)


@AFTER_THE_GAME.command(m.typed_command.mistakes(), m.command.mistakes())
async def mistakes(screen: PlainScreen, _: str) -> None:
    game = _finished(screen)
    found = await _unless_stopped(screen, game.mistakes(say))
    say(found["summary"])
    if found["mistakes"]:
        await practise(game.exercises(found), screen.keyboard)
        say(t.review.back_at_table(hand=found["mistakes"][0]["hand"]))


@AFTER_THE_GAME.command(m.typed_command.review(), m.help.review())
async def review(screen: PlainScreen, _: str) -> None:
    found = await _unless_stopped(screen, _finished(screen).review(say))
    say(*map(spoken, as_lines(review_sections(found))))


@AFTER_THE_GAME.command(m.typed_command.practise(), m.help.practise(), m.help.optional_hand())
async def play_again(screen: PlainScreen, typed: str) -> None:
    game, hands = _finished(screen), len(screen.sheet)
    number = _without(m.typed_learn.deal(), typed) or str(hands)
    if number not in map(str, range(1, hands + 1)):
        raise Problem(t.review.no_such_hand(hands=hands))
    await go_to(screen, game.play_again(int(number), screen.seat or 0))


def _finished(screen: PlainScreen) -> FinishedGame:
    if screen.view["phase"] != "over":
        raise Problem(t.review.after_the_game())
    return FinishedGame(screen.session, screen.shown["table"])


async def _unless_stopped(screen: PlainScreen, work: Coroutine[Any, Any, Answer]) -> Answer:
    """A person stops the wait by typing anything, which is then obeyed. A pipe's lines wait their turn."""
    if not screen.keyboard.is_terminal:
        return await work
    say(t.review.waiting())
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: screen.changed.set())
    try:
        while not task.done():
            if screen.keyboard.lines or screen.keyboard.ended:
                raise Problem(t.review.stopped_waiting())
            screen.changed.clear()
            await screen.changed.wait()
        return task.result()
    finally:
        task.cancel()
