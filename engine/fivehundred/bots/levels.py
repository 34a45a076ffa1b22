"""Making a built-in bot from the name of its level."""

from ..notation import quoted
from .bot import Bot
from .novice import Novice
from .steady import Steady

LEVELS = ("novice", "steady", "expert")


def make_bot(
    level: str, *, think: float | None = 1.0, samples: int | None = None, seed: int | None = None
) -> Bot:
    """Make the bot of this level. `think`, in seconds a move, and `samples` limit the search of `expert`."""
    if level == "novice":
        return Novice(seed)
    if level == "steady":
        return Steady()
    if level == "expert":
        # Late, so that only those who search pay for importing Numba.
        from .expert import Expert

        return Expert(think=think, samples=samples, seed=seed)
    raise ValueError(f"There is no level {quoted(level)}. Choose {', '.join(LEVELS)}.")
