"""A pad's entries.

Every name here is stored, and the tests hold a frozen schema of them. To change one, raise `FORMAT`.
"""

from typing import Literal

from fivehundred import Rules
from fivehundred.scoring import Result, Tally

from ..tables.entries import Value

FORMAT = 1


class Line(Value, frozen=True):
    """A hand has no `result` while a correction leaves it after the end of its game."""

    tally: Tally
    result: Result | None = None


class Game(Value, frozen=True):
    dealer: int  # Of its first hand.
    lines: tuple[Line, ...] = ()
    stopped: bool = False


class Match(Value, frozen=True, kw_only=True):
    """The table of a club night whose score a pad keeps, as of the night's entry number `version`."""

    tournament: str
    table: str
    version: int
    title: str
    round: int
    number: int
    ends_at: int | None
    decided_by: Literal["pad", "director", "void"]


class _Change(Value, frozen=True, tag=True):
    pass


class Created(_Change, frozen=True):
    """The archive keeps a whole pad as one of these."""

    names: tuple[str, ...]
    rules: Rules
    games: tuple[Game, ...]
    match: Match | None = None
    by: str | None = None
    names_fixed: bool = False  # A group counts its games for whoever it has in each seat.


class Edit(_Change, frozen=True, kw_only=True):
    """What someone did. From then on the pad is among their games."""

    by: str
    key: str | None = None


class Written(Edit, frozen=True):
    """`lines` take the place of a game's own from `hand` on: one more, a correction, or none for an undo."""

    game: int
    hand: int
    lines: tuple[Line, ...] = ()


class Configured(Edit, frozen=True):
    names: tuple[str, ...]
    dealer: int  # Of the current game's first hand.


class GameBegun(Edit, frozen=True):
    dealer: int


class GameTakenBack(Edit, frozen=True):
    pass


class Stopped(Edit, frozen=True):
    stopped: bool


class Directed(_Change, frozen=True):
    match: Match
    names: tuple[str, ...]


class Released(_Change, frozen=True):
    """The user no longer keeps it. If they have signed in, the account `to` does."""

    user: str
    to: str | None = None


class Filed(_Change, frozen=True):
    """The archive, and any club night, have it up to the entry of this number."""

    seq: int


class Redated(_Change, frozen=True):
    """Only its date matters: the clock has gone back, or idleness is counted afresh after an outage."""


class Closed(_Change, frozen=True):
    """From now on only the archive has it, and that only if someone keeps it."""

    erased: bool = False  # Its last keeper is being deleted, or its club night has closed.


Change = (
    Created | Written | Configured | GameBegun | GameTakenBack | Stopped | Directed | Released | Filed
    | Redated | Closed
)  # fmt: skip
