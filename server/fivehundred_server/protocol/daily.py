"""The public shapes of the daily deal."""

from typing import Literal

from msgspec import Struct

from fivehundred import Bid

from .terms import Pace
from .wording import Said


class DailyResult(Struct, frozen=True):
    """How a hand went. `points` are the player's side's less the other's, and `tricks` the contractors'."""

    points: int
    bid: Bid | None
    seat: int | None
    tricks: int | None


class DailyHand(Struct):
    """`matchpoints` are the viewer's, out of `top`. `best` and `average` are of the ranked and `expert`.

    `yours_text` and `expert_text` say how the contracts went.
    """

    yours: DailyResult | None
    expert: DailyResult
    matchpoints: int | None
    top: int
    best: int
    average: int
    yours_text: Said | None
    expert_text: Said


class DailyRow(Struct):
    """`score` is a percentage. `expert`, and a viewer who is not ranked, have no `rank`."""

    rank: int | None
    name: Said
    username: str | None
    score: int | float
    table: str | None
    you: bool


class DailyTry(Struct):
    table: str
    status: Literal["playing", "finished", "abandoned"]


class Daily(Struct):
    """A day's deal. `hands` and `standings` are empty for whoever may not see them yet.

    `standing` says where the viewer is, in words, and `share` is their result with nothing given away.
    Days now turn at midnight in `time_zone`.
    """

    day: str
    today: bool
    ends_at: int
    time_zone: str
    previous: str | None
    about: Said
    standing: Said
    finished: int
    you: DailyTry | None
    seat: int
    hands: list[DailyHand]
    standings: list[DailyRow]
    share: Said | None


class DailyStart(Struct):
    pace: Pace = "normal"
