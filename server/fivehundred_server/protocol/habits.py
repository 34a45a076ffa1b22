"""A player's habits on the wire. Only the player is ever sent them."""

from typing import Literal

from msgspec import Struct

from .puzzles import Theme
from .wording import Said

HabitName = Literal["overbidding", "underbidding", "not_drawing_trumps", "discarding"]


class HabitHand(Struct, frozen=True):
    """The mistake is move number `step` of a game's `hand`."""

    game: str
    finished_at: int
    hand: int
    step: int
    text: Said


class Habit(Struct, frozen=True):
    """It showed in `count` of the hands that gave it a chance. `hands` are the latest, newest first.

    `theme` has puzzles on it, and `offer` names them.
    """

    habit: HabitName
    label: Said
    evidence: Said
    count: int
    chances: int
    hands: list[HabitHand]
    theme: Theme
    offer: Said


class Habits(Struct, frozen=True):
    """Over the latest reviewed `games`. The surest is first."""

    games: int
    summary: Said
    habits: list[Habit]
