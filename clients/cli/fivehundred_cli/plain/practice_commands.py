"""The commands for the course and the puzzles, and the course's contents as lines of text."""

from fivehundred_client.protocol import Lesson

from ..errors import Problem
from ..session.course import Learner
from ..session.puzzles import puzzles
from ..words.course import FIRST_GAME, HEADING, READY, about_the_first_game
from .exercises import GO_ON, LEAVE, as_word, practise
from .lobby_commands import go_to
from .registry import Commands
from .screen import PlainScreen, say

PRACTICE = Commands()


@PRACTICE.add("learn", "i'm new", "i’m new", "im new", "lessons", "course")
async def learn(screen: PlainScreen, _: str) -> None:
    """Learn the game in ten minutes, by playing it."""
    if screen.update and screen.view["phase"] != "over":
        raise Problem("The lessons are not for the middle of a game. Type lobby first.")
    await screen.stop_watching()
    if not await teach(screen):
        say("You are in the lobby. Type learn to go on from where you were.")


@PRACTICE.add("puzzle", "puzzles", arguments="[THEME]")
async def puzzle(screen: PlainScreen, which: str) -> None:
    """Find the one best card or discard: puzzle, puzzle daily, puzzle duck"""
    if screen.update and screen.view["phase"] != "over":
        raise Problem("The puzzles are not for the middle of a game. Type lobby first.")
    await screen.stop_watching()
    await practise(puzzles(screen.session.client, which), screen.keyboard)
    say("You are in the lobby.")


async def teach(screen: PlainScreen) -> bool:
    """Whether the player went on to the first game."""
    learner = await Learner.enrol(screen.session)
    _say_contents(learner)
    while (text := await screen.keyboard.next_line()) is not None and (word := as_word(text)) not in LEAVE:
        lesson = _find_lesson(learner, word)
        if not lesson and word not in (*GO_ON, "start", "go on", "play"):
            _say_choices(learner)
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
    if learner.has_finished:
        say(f"{READY}. {about_the_first_game('type hint')}")
    else:
        say(f"{HEADING}. {learner.introduction}")
    lessons = [
        f"{number}. {lesson['title']}" + " (done)" * learner.has_done(lesson)
        for number, lesson in enumerate(learner.lessons, 1)
    ]
    say(f"The lessons: {'; '.join(lessons)}.")
    _say_choices(learner)


def _say_choices(learner: Learner) -> None:
    onward = FIRST_GAME if learner.has_finished else "Go on" if learner.has_begun else "Start"
    say(f"{onward}: press Enter. Or type a lesson's number, from 1 to {len(learner.lessons)}, or quit.")


def _find_lesson(learner: Learner, word: str) -> Lesson | None:
    for number, lesson in enumerate(learner.lessons, 1):
        if word.removeprefix("lesson ") in (str(number), lesson["id"], lesson["title"].casefold()):
            return lesson
    return None
