"""The commands for score pads, and what is sent about one."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fivehundred import Bid
from fivehundred.variants import BySide

from . import limits
from .commands import Command, Key
from .ids import tidy_table_id
from .terms import RulesJson, SeatNumber, Sides
from .text import clean_name
from .wording import Said

Names = Annotated[tuple[str, ...], Meta(max_length=limits.MOST_PLAYERS)]
HandNumber = Annotated[int, Meta(ge=1)]
GameNumber = Annotated[int, Meta(ge=1)]
Tricks = Annotated[tuple[Annotated[int, Meta(ge=0, le=10)], ...], Meta(max_length=limits.MOST_PLAYERS)]


class GivenRules:
    """A preset and options, which cannot be checked until the names have been counted."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options


class Create(Command):
    names: Names
    rules: GivenRules | None = None
    dealer: SeatNumber = 0
    key: Key | None = None

    def __post_init__(self) -> None:
        self.names = tuple(map(clean_name, self.names))


class ListMine(Command):
    pass


class OnPad(Command):
    pad: str

    def __post_init__(self) -> None:
        self.pad = tidy_table_id(self.pad)


class Watch(OnPad):
    pass


class Unwatch(OnPad):
    pass


class Forget(OnPad):
    pass


class Configure(OnPad):
    """`dealer` is whose deal it is now."""

    names: Names | None = None
    dealer: SeatNumber | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names = self.names and tuple(map(clean_name, self.names))


class InGame(OnPad, kw_only=True):
    """`game` is the one that the sender was looking at, so that what comes late cannot land in the next."""

    game: GameNumber | None = None
    key: Key | None = None


class Score(InGame):
    hand: HandNumber
    bid: Bid
    seat: SeatNumber | None = None
    tricks: Tricks | None = None
    partner: SeatNumber | None = None
    correct: bool = False


class Undo(InGame):
    hand: HandNumber


class Next(InGame):
    pass


class Back(InGame):
    pass


class Stop(OnPad):
    """Ends a club night's game before its last hand, as when time is up, or with `false` takes that back."""

    stopped: bool = True


PadCommand = OnPad | Create | ListMine

COMMANDS: dict[str, type[Command]] = {
    "pad.create": Create,
    "pad.mine": ListMine,
    "pad.watch": Watch,
    "pad.unwatch": Unwatch,
    "pad.forget": Forget,
    "pad.configure": Configure,
    "pad.score": Score,
    "pad.undo": Undo,
    "pad.next": Next,
    "pad.back": Back,
    "pad.stop": Stop,
}


class PadHand(Struct, frozen=True, kw_only=True):
    """With no contract, `bid` is `PASS`."""

    seat: int | None
    bid: Bid
    tricks: BySide
    partner: int | None
    headline: Said


class PadLine(PadHand, frozen=True, kw_only=True):
    points: BySide
    scores: BySide
    why: tuple[Said, ...]


class PadRung(Struct, frozen=True):
    """`partner` says whether a called one may be named."""

    bid: Bid
    value: int
    misere: bool
    partner: bool


class PadGame(Struct, frozen=True):
    scores: BySide
    winners: tuple[int, ...]


class PadNight(Struct, frozen=True, kw_only=True):
    """The club night's table that a pad is for. `note` says what becomes of its result."""

    tournament: str
    heading: Said
    note: Said
    ends_at: int | None
    stopped: bool


class Pad(Struct, frozen=True, kw_only=True):
    """`uncounted` are the hands that a correction has left after the end of the game.

    `no_contract` says what becomes of a hand without one, and is null if there can be none.
    """

    id: str
    seq: int
    names: tuple[str, ...]
    sides: Sides
    rules: RulesJson
    changes: tuple[Said, ...]
    ladder: tuple[PadRung, ...]
    no_contract: Literal["thrown_in", "played", "either"] | None
    game: int
    sheet: tuple[PadLine, ...]
    uncounted: tuple[PadHand, ...]
    scores: BySide
    needs: tuple[Said, ...]
    dealer: int
    over: bool
    winners: tuple[int, ...]
    result: Said | None
    why_over: Said | None
    wins: BySide
    earlier: tuple[PadGame, ...]
    closed: bool
    names_fixed: bool = False
    night: PadNight | None = None


class PadRow(Struct, frozen=True, kw_only=True):
    id: str
    names: tuple[str, ...]
    sides: Sides
    scores: BySide
    wins: BySide
    over: bool
    changed_at: int
