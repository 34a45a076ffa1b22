"""Naming a player's habits: the kinds of mistake that they make clearly more often than a sound player."""

from collections.abc import Sequence
from math import exp, lgamma, log
from typing import Any, NamedTuple

from fivehundred.records.review import HandReview, move_made, read_move
from fivehundred_words import m

from ..archive.tallies import Tallied, tallies_of
from ..db.database import Database
from ..protocol.habits import Habit, HabitHand, HabitName, Habits
from ..protocol.puzzles import Theme
from .puzzle_book import THEMES
from .slips import Slip, tallies_in


class Kind(NamedTuple):
    """`usual` is about how often `steady` errs, as a share of the chances. `bench.habits` measures it."""

    theme: Theme
    usual: float


KINDS: dict[HabitName, Kind] = {
    "overbidding": Kind("bid", 0.03),
    "underbidding": Kind("bid", 0.04),
    "not_drawing_trumps": Kind("draw_trumps", 0.07),
    "discarding": Kind("discard", 0.06),
}
LEAST_GAMES, _LEAST_SLIPS, _HANDS_SHOWN = 3, 4, 10
# How seldom a sound player may do as badly by luck. It is small since every kind is tried after every game.
_LUCK = 0.005
# A habit is over once the hands since it last showed would be this unlikely, had it lasted.
_CURED = 0.005
# Of the cached tallies. Change it when the kinds change.
_KEY = "habits"


async def habits_of(database: Database, user: str) -> Habits:
    return habits_in(await tallies_of(database, user, True, _KEY, tally))


def tally(record: dict[str, Any], hands: Sequence[HandReview], user: str) -> dict[str, Any]:
    return {_KEY: tallies_in(record, hands, user)}


def habits_in(reviewed: Sequence[Tallied]) -> Habits:
    """From games in the order that they were played."""
    games = [game for game in reviewed if game.tally[_KEY]]
    if len(games) < LEAST_GAMES:
        return Habits(len(games), m.habit.too_few_games(least=LEAST_GAMES), [])
    found = [habit for name in KINDS if (habit := _habit(name, games))]
    found.sort(key=lambda habit: _luck(habit.count, habit.chances, KINDS[habit.habit].usual))
    return Habits(len(games), (m.habit.found if found else m.habit.none)(games=len(games)), found)


def _habit(name: HabitName, games: Sequence[Tallied]) -> Habit | None:
    (theme, usual), slips = KINDS[name], list[tuple[Tallied, Slip]]()
    chances = since = 0
    for game in games:
        if counted := game.tally[_KEY].get(name):
            slips += ((game, slip) for slip in counted["slips"])
            slipped = {slip["hand"] for slip in counted["slips"]}
            for hand in counted["chances"]:
                chances, since = chances + 1, 0 if hand in slipped else since + 1
    count = len(slips)
    if count < _LEAST_SLIPS or len({game.game for game, _ in slips}) < LEAST_GAMES:
        return None
    if _luck(count, chances, usual) > _LUCK or (1 - count / (chances - since + 1)) ** since < _CURED:
        return None
    return Habit(
        habit=name,
        label=m.habit.name(habit=name),
        evidence=m.habit.evidence(habit=name, count=count, chances=chances),
        count=count,
        chances=chances,
        hands=[_shown(*each) for each in reversed(slips[-_HANDS_SHOWN:])],
        theme=theme,
        offer=m.habit.puzzles(theme=THEMES[theme]),
    )


def _luck(count: int, chances: int, rate: float) -> float:
    """The binomial chance of `count` or more. In logarithms, since a thousand hands would overflow."""
    return sum(
        exp(
            lgamma(chances + 1)
            - lgamma(slips + 1)
            - lgamma(chances - slips + 1)
            + slips * log(rate)
            + (chances - slips) * log(1 - rate)
        )
        for slips in range(count, chances + 1)
    )


def _shown(game: Tallied, slip: Slip) -> HabitHand:
    made, better = (move_made(read_move(move))["label"] for move in (slip["move"], slip["better"]))
    text = m.habit.slip(hand=slip["hand"], made=made, better=better)
    return HabitHand(game.game, game.finished_at, slip["hand"], slip["step"], text)
