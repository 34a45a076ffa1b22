"""What must be settled between choosing cards and sending the move. Each screen asks it in its own way."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fivehundred_client.protocol import You

from ..words.text import JOKERS, by_suit

# The answers that are no suit or card.
NO_SUIT, KEEP, ALONE = "NT", "KEEP", "ALONE"


class Move(NamedTuple):
    command: str
    fields: Mapping[str, object]


class Question(NamedTuple):
    """`answers` has what follows from each, by its short notation."""

    about: Literal["lead", "joker", "warning", "call", "bid", "card"]
    answers: Mapping[str, "Move | Question"]


def playing(card: str, you: You) -> Move | Question:
    legal = you["legal"] or {}
    if card in JOKERS and card in legal["cards"] and (suits := legal.get("suits")):
        return Question("lead", {suit: Move("play", {"card": card, "suit": suit}) for suit in suits})
    return Move("play", {"card": card})


def discarding(cards: list[str], you: You) -> Move | Question:
    """The joker's suit, then the warning against keeping it, and then the call."""
    legal = you["legal"] or {}

    def calling(**fields: object) -> Move | Question:
        move = Move("discard", {"cards": cards, **fields})
        calls = {
            card: Move("discard", {**move.fields, "call": card}) for card in by_suit(legal.get("calls", []))
        }
        return Question("call", {**calls, ALONE: move}) if calls else move

    plainly = calling()
    if (warning := you.get("warning")) and warning["card"] not in cards:
        plainly = Question("warning", {KEEP: plainly})
    if (suits := legal.get("suits")) and JOKERS[0] not in cards:
        return Question("joker", {**{suit: calling(joker_suit=suit) for suit in suits}, NO_SUIT: plainly})
    return plainly
