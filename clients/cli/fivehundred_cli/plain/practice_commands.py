"""Practice in plain mode: the course, puzzles and a finished game, and the exercises that they put."""

import asyncio
import re
from collections.abc import Coroutine
from typing import Any, TypeVar, cast

from fivehundred_client import Refused
from fivehundred_client.protocol import Attempt, Lesson, Verdict
from fivehundred_words import m
from fivehundred_words.typed import terms

from ..console.keyboard import Keyboard
from ..errors import Problem
from ..session.exercises import (
    Exercise,
    Exercises,
    Learner,
    describe_so_far,
    is_settled,
    own_habits,
    puzzles,
    update_of,
    verdict_heading,
)
from ..session.finished_game import FinishedGame
from ..session.moves import Question
from ..words.habits import describe_habit
from ..words.language import t
from ..words.review import own_stories
from ..words.table import narrate
from ..words.text import Section, as_lines, card_words, spoken
from . import descriptions
from .lobby_commands import go_to
from .moves import ask, read_move
from .registry import Commands, after_word, fold, is_word, shown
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
    wanted = after_word(typed, m.typed_learn.lesson())
    named = ((each, (str(n), each["id"], fold(each["title"]))) for n, each in enumerate(learner.lessons, 1))
    return next((lesson for lesson, names in named if wanted in names), None)


@AFTER_THE_GAME.command(m.typed_command.mistakes(), m.command.mistakes())
async def mistakes(screen: PlainScreen, _: str) -> None:
    game = _finished(screen)
    found = await _unless_stopped(screen, game.mistakes(say))
    say(found["summary"])
    if found["mistakes"]:
        await practise(game.exercises(found), screen.keyboard)
    for told in as_lines(own_stories(found, _how_to_see)):
        say(spoken(told))
    if found["mistakes"]:
        say(t.review.back_at_table(hand=found["mistakes"][0]["hand"]))
    for habit in (await own_habits(screen.session.client))["habits"]:
        word = shown(m.typed_command.puzzle())
        say(describe_habit(habit), t.habit.for_puzzles(command=f"{word} {habit['theme']}"))


@AFTER_THE_GAME.command(m.typed_command.review(), m.help.review())
async def review(screen: PlainScreen, _: str) -> None:
    def show(sections: list[Section], _how_far: str) -> None:
        if lines := as_lines(sections):
            say(*map(spoken, lines))

    await _unless_stopped(screen, _finished(screen).review(show, _how_to_see))


@AFTER_THE_GAME.command(m.typed_command.line(), m.help.line(), m.help.optional_hand())
async def line(screen: PlainScreen, typed: str) -> None:
    lines = await _finished(screen).line(_read_hand(screen, typed), cards_each_time=False)
    say(*(spoken(text) for text in lines if text))


def _how_to_see(hand: int) -> str:
    return t.story.type_line(hand=hand)


@AFTER_THE_GAME.command(m.typed_command.practise(), m.help.practise(), m.help.optional_hand())
async def play_again(screen: PlainScreen, typed: str) -> None:
    await go_to(screen, _finished(screen).play_again(_read_hand(screen, typed), screen.seat or 0))


@AFTER_THE_GAME.command(m.typed_command.replay(), m.help.replay(), m.help.optional_hand())
async def replay(screen: PlainScreen, typed: str) -> None:
    lines = await _finished(screen).replay(_read_hand(screen, typed), cards_each_time=False)
    say(*(spoken(line) for line in lines if line))


def _read_hand(screen: PlainScreen, typed: str) -> int:
    hands = len(screen.sheet)
    number = after_word(typed, m.typed_learn.deal()) or str(hands)
    if number not in map(str, range(1, hands + 1)):
        raise Problem(t.review.no_such_hand(hands=hands))
    return int(number)


def _finished(screen: PlainScreen) -> FinishedGame:
    if screen.view["phase"] != "over":
        raise Problem(t.review.after_the_game())
    return FinishedGame(screen.session, screen.table)


async def _unless_stopped(screen: PlainScreen, work: Coroutine[Any, Any, Answer]) -> Answer:
    """A person stops the wait by typing anything, which is then obeyed. A pipe's lines wait their turn."""
    if not screen.keyboard.is_terminal:
        return await work
    say(t.review.waiting())
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: screen.changed.set())
    try:
        await screen.keyboard.until(lambda: task.done() or screen.keyboard.lines or screen.keyboard.ended)
        if not task.done():
            raise Problem(t.review.stopped_waiting())
        return task.result()
    finally:
        task.cancel()


async def practise(exercises: Exercises, keyboard: Keyboard) -> bool:
    """Whether the player went through them all."""
    is_first = True
    async for exercise in exercises:
        say(None if is_first else "")
        _present(exercise)
        say(t.learn.type_a_move() if is_first else None)
        is_first = False
        if not (await _solve(exercise, keyboard) and await _wait_to_go_on(exercise, keyboard)):
            return False
    return True


def _present(exercise: Exercise) -> None:
    position = exercise.position
    view, you = position["view"], position["you"]
    say(exercise.title, *descriptions.describe_play(view)[0 if any(view["scores"]) else 1 :])
    *table, turn = descriptions.describe_turn(update_of(position), you, you["legal"] or {})
    say(*table, _spoken(exercise.prompt), turn)


async def _solve(exercise: Exercise, keyboard: Keyboard) -> bool:
    asked: Question | None = None
    while (text := await next_line(keyboard)) is not None:
        if _look(exercise, text):
            continue
        try:
            if is_word(text, m.typed_learn.show()):
                verdict = await exercise.attempt(None)
            elif not (asked or terms(text)):
                raise Problem(t.learn.not_a_move(typed=text[:60]))
            elif isinstance(move := read_move(text, exercise.position["you"], asked), Question):
                asked = move
                say(ask(move, exercise.position["you"]))
                continue
            else:
                verdict = await exercise.attempt(cast(Attempt, {"command": move.command, **move.fields}))
        except (Problem, Refused) as error:
            say(str(error))
        else:
            _tell(verdict)
            if is_settled(verdict):
                return True
        asked = None
    return False


def _look(exercise: Exercise, word: str) -> bool:
    """Answer a word that asks about the position. False if it is no such word."""
    you = exercise.position["you"]
    if is_word(word, m.typed_command.help()):
        say(*t.learn.help().splitlines())
    elif is_word(word, m.typed_learn.again()):
        _present(exercise)
    elif is_word(word, m.typed_command.hand()):
        say(descriptions.describe_my_hand(you))
    elif is_word(word, m.typed_learn.bids()) and you["legal"] and "bids" in you["legal"]:
        say(descriptions.describe_bids(you["legal"]))
    elif is_word(word, m.typed_learn.bids()) or is_word(word, m.typed_learn.so_far()):
        say(*describe_so_far(exercise.position, card_words))
    else:
        return not word
    return True


def _tell(verdict: Verdict) -> None:
    for position in verdict.get("then", ()):
        for event in position["events"]:
            say((told := narrate(event, position["view"])) and spoken(told))
            if event["type"] == "hand_scored":
                say(*descriptions.describe_points(event, position["view"]))
    say(t.list.sentences(first=verdict_heading(verdict), last=_spoken(verdict["reason"])))


def _spoken(text: str) -> str:
    """A symbol that only illustrates its word, as in “a club (♣)”, is left out."""
    return spoken(re.sub(r" \([♠♣♦♥]\)", "", text))


async def _wait_to_go_on(exercise: Exercise, keyboard: Keyboard) -> bool:
    while True:
        say(t.learn.go_on(onward=exercise.next_label))
        if (typed := await next_line(keyboard)) is None or goes_on(typed):
            return typed is not None


def goes_on(typed: str) -> bool:
    return not typed or is_word(typed, m.typed_learn.go_on())


async def next_line(keyboard: Keyboard) -> str | None:
    """None if the player leaves."""
    typed = await keyboard.next_line()
    typed = typed and typed.strip().removeprefix("/")
    return None if typed is None or is_word(typed, m.typed_learn.leave()) else typed
