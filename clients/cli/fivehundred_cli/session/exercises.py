"""An exercise as both screens are given it: a position, a prompt, and a way to try a move."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

from fivehundred_client.protocol import Attempt, Position, Update, Verdict


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    position: Position
    # None asks for the answer.
    attempt: Callable[[Attempt | None], Awaitable[Verdict]]
    # What going on leads to, as a button's label.
    next_label: str = "Next"


# Each is asked for when the player goes on from the one before.
Exercises = AsyncIterator[Exercise]


def is_settled(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict["result"] in ("right", "shown")


def update_of(position: Position) -> Update:
    """As a live table would send it."""
    view, you, events = position["view"], position["you"], position["events"]
    return Update(table="", seq=0, now=0, events=list(events), view=view, you=you, actions=[])
