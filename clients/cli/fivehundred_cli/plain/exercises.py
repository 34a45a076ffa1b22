"""Exercises as lines of text: the position, a typed move, and the verdict."""

import re
from typing import cast

from fivehundred_client import Refused
from fivehundred_client.protocol import Attempt, Verdict
from fivehundred_words import m
from fivehundred_words.typed import terms

from ..console.keyboard import Keyboard
from ..errors import Problem
from ..session.exercises import Exercise, Exercises, describe_so_far, is_settled, update_of, verdict_heading
from ..session.moves import Question
from ..words.language import t
from ..words.narration import narrate
from ..words.text import card_words, spoken
from . import descriptions
from .moves import ask, read_move
from .registry import is_word
from .screen import say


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
