"""The commands for tournaments. Their names are at the end."""

from typing import Annotated

from msgspec import Meta

from . import limits
from .commands import ChosenRules, Command, Key, Seconds
from .ids import tidy_table_id
from .terms import Cards, Format, Level, Movement, Pace, Scoring
from .text import clean_chat, clean_name

Round = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
Hands = Annotated[int, Meta(ge=1, le=limits.HANDS_IN_A_ROUND)]
Minutes = Annotated[float, Meta(ge=0, le=limits.ROUND_MINUTES)]
Score = Annotated[int, Meta(ge=-100_000, le=100_000)]


class Changeable(Command, kw_only=True):
    """The settings that a director can change later. None leaves each as it is, and 0 turns it off."""

    name: str | None = None
    minutes: Minutes | None = None
    break_seconds: Seconds | None = None
    byes: bool | None = None
    accounts_only: bool | None = None
    best: Annotated[int, Meta(ge=1, le=100)] | None = None

    def __post_init__(self) -> None:
        if self.name is not None:
            self.name = clean_name(self.name)


class Create(Changeable, kw_only=True):
    format: Format
    rounds: Round
    hands: Hands
    cards: Cards | None = None
    movement: Movement | None = None
    scoring: Scoring | None = None
    target: int | None = None
    level: Level | None = None
    rules: ChosenRules | None = None
    turn_seconds: Seconds | None = None
    pace: Pace | None = None
    private: bool | None = None
    after: str | None = None
    key: Key | None = None


class List(Command):
    finished: bool = False  # Also give the `finished` nights that the caller directed.


class Configure(Changeable, kw_only=True):
    tournament: str
    rounds: Round | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tournament = tidy_table_id(self.tournament)


class InTournament(Command):
    tournament: str

    def __post_init__(self) -> None:
        self.tournament = tidy_table_id(self.tournament)


class Watch(InTournament):
    changes: bool = False


class Unwatch(InTournament):
    pass


class Enter(InTournament, rename={"partner": "with"}):
    partner: Annotated[str, Meta(max_length=limits.KEY_LENGTH)] | None = None
    changes: bool = False


class Withdraw(InTournament):
    pass


class StartRound(InTournament):
    round: Round


class Pause(InTournament):
    pass


class Resume(InTournament):
    pass


class AddTime(InTournament):
    minutes: Annotated[float, Meta(gt=0, le=60)]
    key: Key | None = None


class Add(InTournament):
    user: str


class AddNames(InTournament):
    """Enters people who have no device. A member's id can stand for a name, and two in a list are a pair.

    The `absent` are only put on the series' list.
    """

    names: list[str | Annotated[list[str], Meta(min_length=1, max_length=2)]]
    absent: Annotated[tuple[str, ...], Meta(max_length=limits.ENTRANTS)] = ()
    key: Key | None = None


class ListMembers(InTournament):
    pass


class Rename(InTournament):
    """Mends a member's name, on every night of the series."""

    user: str
    name: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = clean_name(self.name)


class DropMember(InTournament):
    """Takes someone off the series' list. With `erase`, a member's name goes from past nights too."""

    user: str
    erase: bool = False


class OfferLink(InTournament):
    """Asks the account `to`, a username, whether it is the member `user`. With no `to`, takes that back."""

    user: str
    to: str | None = None


class AcceptLink(InTournament):
    pass


class AddTable(InTournament):
    """Seats four who are sitting out the round. If there are three, the director is the fourth."""

    round: Round
    key: Key | None = None


class Result(InTournament):
    table: str
    scores: tuple[Score, Score]


class VoidRound(InTournament):
    round: Round


class Remove(InTournament):
    user: str


class Substitute(InTournament):
    """With no `by`, a bot takes the place."""

    user: str
    by: str | None = None


class EndTable(InTournament):
    table: str


class Correct(InTournament):
    """In a duplicate, `scores` are the points of one `hand`."""

    table: str
    scores: tuple[Score, Score]
    note: str
    hand: Hands | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.note = clean_chat(self.note, "note")


class Announce(InTournament):
    text: str
    key: Key | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.text = clean_chat(self.text, "announcement")


class HandOver(InTournament):
    user: str


class Finish(InTournament):
    pass


class Repeat(InTournament):
    pass


Existing = InTournament | Configure
TournamentCommand = Existing | Create | List

COMMANDS: dict[str, type[Command]] = {
    "tournament.create": Create,
    "tournament.list": List,
    "tournament.watch": Watch,
    "tournament.unwatch": Unwatch,
    "tournament.enter": Enter,
    "tournament.withdraw": Withdraw,
    "tournament.start_round": StartRound,
    "tournament.configure": Configure,
    "tournament.pause": Pause,
    "tournament.resume": Resume,
    "tournament.add_time": AddTime,
    "tournament.add": Add,
    "tournament.add_names": AddNames,
    "tournament.members": ListMembers,
    "tournament.rename": Rename,
    "tournament.drop_member": DropMember,
    "tournament.offer_link": OfferLink,
    "tournament.accept_link": AcceptLink,
    "tournament.add_table": AddTable,
    "tournament.result": Result,
    "tournament.void_round": VoidRound,
    "tournament.remove": Remove,
    "tournament.substitute": Substitute,
    "tournament.end_table": EndTable,
    "tournament.correct": Correct,
    "tournament.announce": Announce,
    "tournament.hand_over": HandOver,
    "tournament.finish": Finish,
    "tournament.repeat": Repeat,
}
