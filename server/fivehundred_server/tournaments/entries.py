"""A tournament's entries.

Every name here is stored, and the tests hold a frozen schema of them. To change one, raise `FORMAT`, and give
a new field a default that says what older entries meant.
"""

from ..protocol.terms import Cards, Format, Level, Movement, Pace, Scoring
from ..tables.entries import Value

FORMAT = 2

Four = tuple[int, int, int, int]


class User(Value, frozen=True):
    """It is always stored in a field called `user`, which is how the archive finds the names."""

    id: str
    name: str = ""
    bot: bool = False
    username: str | None = None


class Settings(Value, frozen=True, kw_only=True):
    name: str  # Empty unless someone chose one.
    format: Format
    rounds: int
    rules: dict[str, str | int | bool | None]
    level: Level
    turn_seconds: int | float
    pace: Pace
    private: bool
    minutes: int | float
    break_seconds: int | float
    byes: bool
    accounts_only: bool
    best: int
    cards: Cards = "online"
    movement: Movement = "planned"
    scoring: Scoring = "wins"


class Seating(Value, frozen=True):
    """A table of a round. `lines` says whose scores each seat plays for."""

    table: str
    secret: str
    seats: tuple[str, str, str, str]
    lines: Four
    pad: str | None = None  # With real cards.


class HandResult(Value, frozen=True):
    points: tuple[int, int]
    tricks: tuple[int, int]
    bid: str | None = None
    bidder: int | None = None


class Progress(Value, frozen=True):
    table: str
    hands: tuple[HandResult, ...] = ()
    started: bool = False
    over: bool = False
    stopped: bool = False
    absent: tuple[int, ...] = ()  # At its end, the seats in which no person took part.
    version: int = 0  # It grows with each edit of a pad, whose result, unlike a table's, can change.


class _Change(Value, frozen=True, tag=True):
    pass


class Created(_Change, frozen=True):
    user: User
    settings: Settings
    series: str
    next_id: str


class Configured(_Change, frozen=True):
    settings: Settings


class Entered(_Change, frozen=True):
    user: User
    partner: str | None = None
    by_director: bool = False


class NamesAdded(_Change, frozen=True):
    entrants: tuple[Entered, ...]
    key: str


class LinkOffered(_Change, frozen=True):
    """The account `to` may take over the member `user`."""

    user: User
    to: str | None = None


class MembersErased(_Change, frozen=True):
    """The last of the series' directors has been deleted."""


class Invited(_Change, frozen=True):
    id: str


class Withdrew(_Change, frozen=True):
    """Whom the director has `removed` cannot enter again, and `bot` takes any seat that they are in."""

    id: str
    removed: bool = False
    bot: str | None = None


class Substituted(_Change, frozen=True):
    """`user` takes over the place and the score of the entrant `id`, and the seat that `bot` has for them."""

    id: str
    user: User
    bot: str | None = None


class SignedIn(_Change, frozen=True):
    """The user `id` is now `user`. If both have entered, the guest's place is given up, unless it `stays`."""

    id: str
    user: User
    stays: bool = False


class Deleted(_Change, frozen=True):
    id: str


class Gone(_Change, frozen=True):
    """A user can no longer come: they were banned, or were a guest and signed out."""

    id: str


class RoundStarted(_Change, frozen=True):
    """`lines` are those that are new or changed, by number.

    `plan` has the lines of this round and of those planned after it, in the order of their tables. A pair
    that is to sit out faces -1, and in a progressive whoever is to sit out comes last.
    """

    tables: tuple[Seating, ...]
    lines: dict[int, tuple[str, ...]]
    byes: tuple[int, ...] = ()
    plan: tuple[tuple[int, ...], ...] = ()


class TableAdded(_Change, frozen=True):
    """`user` enters in order to fill it."""

    table: Seating
    lines: dict[int, tuple[str, ...]]
    user: User | None = None
    key: str | None = None


class RoundVoided(_Change, frozen=True):
    round: int


class Reported(_Change, frozen=True):
    tables: tuple[Progress, ...]


class Synced(_Change, frozen=True):
    """Every table has been brought up to the entry of this number."""

    seq: int


class PauseChanged(_Change, frozen=True):
    paused: bool


class TimeAdded(_Change, frozen=True):
    milliseconds: int
    key: str | None = None


class TableEnded(_Change, frozen=True):
    table: str


class ResultGiven(_Change, frozen=True):
    table: str
    scores: tuple[int, int]


class Corrected(_Change, frozen=True):
    table: str
    scores: tuple[int, int]
    note: str
    hand: int | None = None


class Announced(_Change, frozen=True):
    text: str
    key: str | None = None


class HandedOver(_Change, frozen=True):
    user: User


class Ended(_Change, frozen=True):
    pass


class Repeated(_Change, frozen=True):
    pass


class Filed(_Change, frozen=True):
    """The archive has it up to the entry of this number."""

    seq: int


class Closed(_Change, frozen=True):
    pass


class Redated(_Change, frozen=True):
    """Only its date matters: the clock has gone back, or idleness is counted afresh after an outage."""


class Interrupted(_Change, frozen=True):
    """No server was running between these times, which the round in play does not count."""

    since: int
    until: int


class Restored(_Change, frozen=True):
    """The server was restored from a backup, and everyone is told."""


Change = (
    Created | Configured | Entered | Withdrew | Substituted | SignedIn | Deleted | RoundStarted | Reported
    | Synced | PauseChanged | TimeAdded | TableEnded | Corrected | Announced | HandedOver | Ended | Repeated
    | Filed | Closed | Redated | Invited | Gone | Interrupted | Restored | NamesAdded | LinkOffered
    | MembersErased | TableAdded | RoundVoided | ResultGiven
)  # fmt: skip
