"""The interface that every bot implements, and making a built-in one from the name of its level."""

from typing import Protocol

from fivehundred_words import Message

from ..knowledge import Knowledge
from ..moves import Move
from ..notation import quoted
from .novice import Novice
from .steady import Steady

LEVELS = ("novice", "steady", "seasoned", "expert")


class Bot(Protocol):
    def choose(self, knowledge: Knowledge) -> Move:
        """A legal move for the seat that is to act."""
        ...


def make_bot(
    level: str, *, think: float | None = 1.0, samples: int | None = None, seed: int | None = None
) -> Bot:
    """Make the bot of this level. `think`, in seconds a move, and `samples` limit the search of `expert`."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {quoted(level)}. Choose {', '.join(LEVELS)}.")
    if level in ("novice", "steady"):
        return Novice(seed) if level == "novice" else Steady()
    # Late, so that only those who use them pay for importing NumPy.
    from .expert import Expert, Seasoned

    return Seasoned() if level == "seasoned" else Expert(think=think, samples=samples, seed=seed)


def instant_advice(known: Knowledge) -> tuple[Move, Message]:
    """`expert`'s move and its reason, with no search."""
    from .expert import Expert

    return Expert(think=0).advise(known)
