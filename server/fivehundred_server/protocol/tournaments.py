"""What is sent about tournaments. A field that has its default is left out."""

from typing import Literal

from msgspec import Struct

from fivehundred import Bid

from .catalogue import Option
from .terms import Cards, Format, Level, Movement, Pace, RulesJson, Scoring
from .updates import Named, Sent
from .wording import Said

Status = Literal["entering", "playing", "between", "over"]
How = Literal["played", "bye", "missed", "void"]


class Entrant(Sent, frozen=True, kw_only=True):
    """`partner` is whom they have asked for, until pairs are made.

    Whoever is `placed` has a score or a seat, which a substitute could take over. A `member` has no
    device, so the director can rename them, or link them to an account.
    """

    id: str
    name: Said
    bot: bool
    username: str | None = None
    level: Level | None = None
    partner: str | None = None
    withdrawn: bool = False
    placed: bool = False
    member: bool = False
    note: Said | None = None


class RoundTable(Sent, frozen=True, kw_only=True):
    """`hands` counts those scored so far. `scores` are by side, and are held back in a duplicate's round.

    With real cards there are no `scores` until it has a result or its pad has a hand. `result_by` says who
    gave the result, if no live table did. `pad_scores` are its pad's, where the director's differ.
    Only the director is sent `pad`. It is `void` if its round was made to count for nobody.
    """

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
    void: bool = False
    result_by: Literal["director", "pad"] | None = None
    pad: str | None = None
    pad_scores: tuple[int, ...] | None = None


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
    text: Said


class TournamentSettings(Sent, frozen=True, kw_only=True):
    """`name` is empty unless someone chose one. `ranked_by` is the `scoring` that it was made with."""

    name: str
    cards: Cards
    movement: Movement
    ranked_by: Scoring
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
    summary: tuple[Said, ...]
    scoring: Said


class Tournament(Sent, frozen=True, kw_only=True):
    """`ends_at` is when this round's time is up, and `starts_at` when the next begins by itself.

    While it is paused, `time_left` has the round's milliseconds in place of `ends_at`.
    `rounds_needed` is what `rounds` must be for each pair to meet every other, or for a full whist.
    """

    id: str
    name: Said
    format: Format
    status: Status
    round: int
    rounds: int
    rounds_needed: int | None
    entrants: list[Entrant]
    tables: list[RoundTable]
    standings: list[Standing]
    director: Named
    settings: TournamentSettings
    series: str
    byes: list[str]
    paused: bool
    ends_at: int | None
    time_left: int | None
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
    "tournament.hand_over", "tournament.finish", "tournament.repeat", "tournament.add_names",
    "tournament.rename", "tournament.drop_member", "tournament.offer_link", "tournament.accept_link",
    "tournament.add_table", "tournament.result", "tournament.void_round",
]  # fmt: skip


class TournamentAction(Sent, frozen=True, kw_only=True):
    """A command that a watcher may send now, once `tournament` and what it `needs` are added.

    `note` explains it, and `caution` is for the user to confirm first. Before a round, `rounds_needed`
    is how many the night takes for all its pairs to meet.
    """

    command: TournamentCommandName
    label: Said
    round: int | None = None
    rounds_needed: int | None = None
    needs: tuple[str, ...] | None = None
    note: Said | None = None
    caution: Said | None = None


class OwnPart(Sent, frozen=True, kw_only=True):
    """What a `tournament` message has for one watcher. The last three are sentences."""

    you: YourTable | None
    actions: list[TournamentAction]
    standing: Said
    place: Said | None
    pairing: Said | None


class TournamentRow(Sent, frozen=True, kw_only=True):
    id: str
    name: Said
    format: Format
    status: Status
    round: int
    rounds: int
    entrants: int
    director: str
    yours: bool
    invited: bool = False
    cards: Cards = "online"


class Member(Sent, frozen=True, kw_only=True):
    """Someone on a series' list, as its director is told. A `member` has no device.

    `nights` counts the finished ones that they played. `partner` is whom they last had as a fixed partner.
    `offered_to` is the username that has been asked whether it is theirs.
    """

    id: str
    name: str
    nights: int
    came_last: bool = False
    member: bool = False
    username: str | None = None
    partner: str | None = None
    offered_to: str | None = None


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
    name: Said
    finished_at: int


class LadderRow(Sent, frozen=True, kw_only=True):
    """`nights` has the player's points for each of the ladder's nights, or null."""

    rank: int
    player: Named
    points: int
    nights: list[int | None]


class Ladder(Sent, frozen=True, kw_only=True):
    id: str
    name: Said
    best: int
    nights: list[Night]
    ladder: list[LadderRow]


class FinishedNight(Night, frozen=True, kw_only=True):
    format: Format
    series: str


class Placing(FinishedNight, frozen=True, kw_only=True):
    rank: int
    out_of: int
    score: int | float


class Placings(Sent, frozen=True, kw_only=True):
    tournaments: list[Placing]


class FormatChoice(Sent, frozen=True, kw_only=True):
    name: Format
    label: Said
    description: Said
    scoring: Said
    pairs: bool


class Formats(Sent, frozen=True, kw_only=True):
    """`settings` are `cards`, `movement` and `scoring`. Their `unless` names the formats that lack them."""

    formats: list[FormatChoice]
    settings: list[Option]
