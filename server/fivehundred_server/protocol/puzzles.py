"""Puzzles on the wire. A `Puzzle` has nothing that hints at its answer."""

from typing import Literal

from msgspec import Struct

from .exercises import Position, Verdict
from .wording import Said

Theme = Literal["draw_trumps", "unblock", "duck", "bower", "discard", "misere", "bid"]
FirstTry = Literal["solved", "failed"]


class Puzzle(Struct, frozen=True):
    id: str
    difficulty: int
    prompt: Said
    position: Position


class PuzzleVerdict(Struct, frozen=True):
    """`rating` is the player's, after this try. `change` is null unless this was the try that counts."""

    verdict: Verdict
    rating: int
    change: int | None


class ThemeProgress(Struct, frozen=True):
    theme: Theme
    label: Said
    total: int
    tried: int
    solved: int


class PuzzleProgress(Struct, frozen=True):
    """`daily` is how the player's first try at today's puzzle went, if they have made it."""

    about: Said
    rating: int
    daily: FirstTry | None
    themes: list[ThemeProgress]


class PuzzleTry(Struct, frozen=True):
    """A first try, as it is kept."""

    puzzle: str
    tried_at: int
    difficulty: int
    solved: bool
