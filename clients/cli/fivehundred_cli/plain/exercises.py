"""Exercises as lines of text: the position, a typed move, and the verdict."""

import re
from typing import cast

from fivehundred_client import Refused
from fivehundred_client.protocol import Attempt, Position, Verdict

from ..console.keyboard import Keyboard
from ..errors import Problem
from ..session.exercises import Exercise, Exercises, is_settled, update_of
from ..words.exercises import describe_so_far, verdict_heading
from ..words.narration import narrate
from ..words.text import bid_words, card_words, spelt_out
from . import descriptions
from .moves import Question, read_move, terms
from .screen import say

LEAVE = ("quit", "exit", "stop", "leave", "lobby")
_SHOW = ("show", "show me", "answer", "hint")
GO_ON = ("", "next", "n", "go", "yes", "y", "ok")
_HELP = (
    "Type a card (10h, jack of diamonds, joker), a bid (7 hearts, misere, pass), or the cards to discard.",
    "Or type show for the answer, again to repeat this, hand, bids, so far for the earlier tricks, or quit.",
)


async def practise(exercises: Exercises, keyboard: Keyboard) -> bool:
    """Whether the player went through them all."""
    is_first = True
    async for exercise in exercises:
        say(None if is_first else "")
        _present(exercise)
        say("Type your move, or show for the answer, or help." if is_first else None)
        is_first = False
        if not (await _solve(exercise, keyboard) and await _goes_on(exercise, keyboard)):
            return False
    return True


def _present(exercise: Exercise) -> None:
    position = exercise.position
    view, you = position["view"], position["you"]
    say(f"{exercise.title}.", *descriptions.describe_play(view)[0 if any(view["scores"]) else 1 :])
    *table, turn = descriptions.describe_turn(update_of(position), you, you["legal"] or {})
    say(*table, _spoken(exercise.prompt), turn)


async def _solve(exercise: Exercise, keyboard: Keyboard) -> bool:
    asked: Question | None = None
    while (text := await keyboard.next_line()) is not None and (word := as_word(text)) not in LEAVE:
        if _look(exercise, word):
            continue
        try:
            if word in _SHOW:
                verdict = await exercise.attempt(None)
            elif not (asked or terms(text)):
                raise Problem(f"“{text.strip()[:60]}” is not a move. Type help.")
            elif isinstance(move := read_move(text, exercise.position["you"], asked), Question):
                asked = move
                say(move.text)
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
    if word in ("help", "?"):
        say(*_HELP)
    elif word in ("again", "repeat", "look"):
        _present(exercise)
    elif word in ("hand", "cards"):
        say(descriptions.describe_my_hand(you))
    elif word == "bids" and you["legal"] and "bids" in you["legal"]:
        say(descriptions.describe_bids(you["legal"]))
    elif word in ("so far", "bids", "tricks", "last", "auction", "score"):
        say(*describe_so_far(exercise.position, bid_words, card_words))
    else:
        return not word
    return True


def _tell(verdict: Verdict) -> None:
    for position in verdict.get("then", ()):
        _narrate(position)
    say(f"{verdict_heading(verdict, bid_words, card_words)} {_spoken(verdict['reason'])}")


def _spoken(text: str) -> str:
    """A symbol that only illustrates its word, as in “a club (♣)”, is left out."""
    return spelt_out(re.sub(r" \([♠♣♦♥]\)", "", text))


def _narrate(position: Position) -> None:
    for event in position["events"]:
        say(narrate(event, position["view"]))
        if event["type"] == "hand_scored":
            say(*descriptions.describe_points(event, position["view"]))


async def _goes_on(exercise: Exercise, keyboard: Keyboard) -> bool:
    while True:
        say(f"{exercise.next_label}: press Enter. Or type quit.")
        if (text := await keyboard.next_line()) is None or as_word(text) in LEAVE:
            return False
        if as_word(text) in GO_ON:
            return True


def as_word(text: str) -> str:
    return " ".join(text.casefold().split()).strip("/.!")
