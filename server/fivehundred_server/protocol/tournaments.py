"""What is sent about tournaments. A field that has its default is left out."""

from typing import Literal

from msgspec import Struct

from fivehundred import Bid

from .terms import Format, Level, Pace, RulesJson
from .updates import Named, Sent

Status = Literal["entering", "playing", "between", "over"]
How = Literal["played", "bye", "missed", "void"]


class Entrant(Sent, frozen=True, kw_only=True):
    """`partner` is whom they have asked for, until pairs are made."""

    id: str
    name: str
    bot: bool
    username: str | None = None
    level: Level | None = None
    partner: str | None = None
    withdrawn: bool = False


class RoundTable(Sent, frozen=True, kw_only=True):
    """`hands` counts those scored so far. `scores` are by side, and are held back in a duplicate's round."""

    table: str
    round: int
    number: int
    seats: tuple[str, ...]
    over: bool
    started: bool
    hands: int
    scores: tuple[int, ...] | None = None
    stopped: bool = False
    note: str | None = None


class Standing(Sent, frozen=True, kw_only=True):
    """A row of bots has the rank that it would have had, and takes none from a person.

    `rounds` has each finished round's score, and `how` says whether it was played.
    A `void` one counts for nobody.
    """

    rank: int
    players: tuple[str, ...]
    score: int | float
    rounds: tuple[int | float, ...]
    how: tuple[How, ...]
    difference: int | float | None = None
    bot: bool = False


class Announcement(Sent, frozen=True, kw_only=True):
    id: int
    at: int
    text: str


class TournamentSettings(Sent, frozen=True, kw_only=True):
    hands: int
    minutes: int | float
    break_seconds: int | float
    byes: bool
    accounts_only: bool
    best: int
    level: Level
    rules: RulesJson
    turn_seconds: int | float
    pace: Pace
    private: bool
    pairs: bool
    summary: tuple[str, ...]
    scoring: str


class Tournament(Sent, frozen=True, kw_only=True):
    """`ends_at` is when this round's time is up, and `starts_at` when the next begins by itself."""

    id: str
    name: str
    format: Format
    status: Status
    round: int
    rounds: int
    entrants: list[Entrant]
    tables: list[RoundTable]
    standings: list[Standing]
    director: Named
    settings: TournamentSettings
    series: str
    byes: list[str]
    paused: bool
    ends_at: int | None
    starts_at: int | None
    sealed: bool
    announcements: list[Announcement]
    next: str | None


class YourTable(Sent, frozen=True, kw_only=True):
    table: str
    seat: int


TournamentCommandName = Literal[
    "tournament.enter", "tournament.withdraw", "tournament.start_round", "tournament.configure",
    "tournament.pause", "tournament.resume", "tournament.add_time", "tournament.add", "tournament.remove",
    "tournament.substitute", "tournament.end_table", "tournament.correct", "tournament.announce",
    "tournament.hand_over", "tournament.finish", "tournament.repeat",
]  # fmt: skip


class TournamentAction(Sent, frozen=True, kw_only=True):
    """A command that a watcher may send now, once `tournament` and what it `needs` are added."""

    command: TournamentCommandName
    round: int | None = None
    needs: tuple[str, ...] | None = None


class OwnPart(Sent, frozen=True, kw_only=True):
    """What a `tournament` message has for one watcher. `standing` is their position in a sentence."""

    you: YourTable | None
    actions: list[TournamentAction]
    standing: str


class TournamentRow(Sent, frozen=True, kw_only=True):
    id: str
    name: str
    format: Format
    status: Status
    round: int
    rounds: int
    entrants: int
    director: str
    yours: bool
    invited: bool = False


class Listing(Struct, frozen=True):
    row: TournamentRow
    changed_at: int


class BoardResult(Sent, frozen=True, kw_only=True):
    """One table's result on a hand. `tricks`, `points` and `matchpoints` are by side."""

    table: str
    number: int
    seats: tuple[str, ...]
    bid: Bid | None
    bidder: int | None
    tricks: tuple[int, ...]
    points: tuple[int, ...]
    matchpoints: tuple[int, ...]


class Board(Sent, frozen=True, kw_only=True):
    hand: int
    top: int
    results: list[BoardResult]


class Boards(Sent, frozen=True, kw_only=True):
    """A duplicate's round, hand by hand."""

    round: int
    commitment: str
    secret: str
    boards: list[Board]


class Night(Sent, frozen=True, kw_only=True):
    id: str
    name: str
    finished_at: int


class LadderRow(Sent, frozen=True, kw_only=True):
    """`nights` has the player's points for each of the ladder's nights, or null."""

    rank: int
    player: Named
    points: int
    nights: list[int | None]


class Ladder(Sent, frozen=True, kw_only=True):
    id: str
    name: str
    best: int
    nights: list[Night]
    ladder: list[LadderRow]


class Placing(Night, frozen=True, kw_only=True):
    format: Format
    series: str
    rank: int
    out_of: int
    score: int | float


class Placings(Sent, frozen=True, kw_only=True):
    tournaments: list[Placing]


class FormatChoice(Sent, frozen=True, kw_only=True):
    name: Format
    label: str
    description: str
    scoring: str
    pairs: bool


FORMATS: dict[Format, FormatChoice] = {
    each.name: each
    for each in (
        FormatChoice(
            name="progressive",
            label="Progressive",
            description="A new partner every round.",
            scoring="The sum of your side's scores.",
            pairs=False,
        ),
        FormatChoice(
            name="round_robin",
            label="Round robin",
            description="Fixed pairs, who meet each other in turn.",
            scoring="2 for a win and 1 for a tie. Points difference breaks ties.",
            pairs=True,
        ),
        FormatChoice(
            name="swiss",
            label="Swiss",
            description="Fixed pairs, who meet those on a like score.",
            scoring="2 for a win and 1 for a tie. Points difference breaks ties.",
            pairs=True,
        ),
        FormatChoice(
            name="duplicate",
            label="Duplicate",
            description="Fixed pairs, and the same deals at every table, so that luck drops out.",
            scoring="A percentage: 2 for each pair that did worse with your cards, and 1 for each tie.",
            pairs=True,
        ),
    )
}


class Formats(Sent, frozen=True, kw_only=True):
    formats: list[FormatChoice]
