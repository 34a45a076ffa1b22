"""A table's entries. A decision gives one, it is stored as it is, and `apply` says what it does.

Every name here is stored, and the tests hold a frozen schema of them. To add or change one, raise `FORMAT`,
and upgrade older entries in `codec.py` if they need it. A default is not written.
"""

from typing import Annotated

from msgspec import Meta, Struct

from fivehundred import Bid, Deal, Discard, Move, Play, Rules
from fivehundred.scoring import Result
from fivehundred.variants import BySide

from ..protocol.terms import Level, OfferKind, Pace, SeatNumber
from ..protocol.users import Person

FORMAT = 3


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class _Change(Value, frozen=True, tag=True):
    pass


class Moved(_Change, frozen=True):
    """One of `bid`, `discard` and `play` is set. A move that ends a hand holds its result."""

    seat: SeatNumber
    bid: Bid | None = None
    discard: Discard | None = None
    play: Play | None = None
    by_bot: bool = False
    result: Result | None = None
    by: str | None = None  # Only in a snapshot: who made it, if not whoever began in the seat.
    forced: bool = False  # The only legal card, which its player had asked to have played.

    @classmethod
    def of(cls, seat: int, move: Move, by_bot: bool = False, by: str | None = None) -> "Moved":
        if type(move) is Play:
            return cls(seat, None, None, move, by_bot, None, by)
        if isinstance(move, Bid):
            return cls(seat, move, None, None, by_bot, None, by)
        assert isinstance(move, Discard)
        return cls(seat, None, move, None, by_bot, None, by)

    @property
    def move(self) -> Move:
        move = self.play or self.bid or self.discard
        assert move is not None
        return move


class Settings(Value, frozen=True, kw_only=True):
    name: str
    private: bool
    rules: Rules
    turn_seconds: Annotated[int, Meta(ge=0)] | Annotated[float, Meta(ge=0)]
    pace: Pace
    spectators: bool
    take_backs: bool
    hints: bool | None = None  # None leaves it to who sits where.
    rated: bool = False
    slow: bool = False
    call_link: str = ""


class Reserved(Value, frozen=True):
    """A seat that is filled from the outset, as in a rematch."""

    person: Person
    level: Level | None
    auto_play: bool = False


class Correction(Value, frozen=True):
    """The director's word on a game's final scores."""

    scores: BySide
    note: str


class Fixture(Value, frozen=True, kw_only=True):
    """What a tournament asks of one of its tables. A later `version` replaces an earlier."""

    tournament: str
    round: int
    version: int
    seats: tuple[Reserved, ...]
    starts_by: int
    ends_at: int | None = None
    withdrawn: tuple[SeatNumber, ...] = ()
    paused: bool = False
    stop: bool = False
    shares_deals: bool = False
    sealed: bool = False  # Other tables are still playing these deals.
    counted: bool = False  # The tournament has the result.
    correction: Correction | None = None
    title: str = ""  # The tournament's name, if someone chose one.
    number: int = 0  # The table's, in its round.


class Practice(Value, frozen=True):
    """One hand played again from `scores`. `moves` are how it went, and it starts after `step` of them."""

    scores: BySide
    moves: tuple[Moved, ...]
    step: int


class Created(_Change, frozen=True):
    host: Person | None
    settings: Settings
    rematch_id: str
    secret: str
    deals: tuple[Deal, ...] = ()
    quick: bool = False
    reserved: tuple[Reserved | None, ...] = ()
    personal_wins: tuple[tuple[str, int], ...] = ()
    banned: tuple[Person, ...] = ()
    fixture: Fixture | None = None
    daily: str | None = None
    practice: Practice | None = None
    group: str | None = None


class Directed(_Change, frozen=True):
    fixture: Fixture


class Stopped(_Change, frozen=True):
    """A tournament's time is up."""


class Configured(_Change, frozen=True):
    settings: Settings


class Knocked(_Change, frozen=True):
    """Someone asks for a full table to be made one larger."""

    person: Person


class KnockAnswered(_Change, frozen=True):
    """With `settings`, which have a seat more, they are let in."""

    settings: Settings | None


class Seated(_Change, frozen=True):
    """`withdraws` is a seat that they had asked for, and no longer want."""

    seat: SeatNumber
    person: Person
    ready: bool = False
    withdraws: SeatNumber | None = None


class BotsSeated(_Change, frozen=True):
    bots: tuple[tuple[SeatNumber, Person], ...]
    level: Level


class SeatChanged(_Change, frozen=True):
    """Whatever is in two seats changes places: by the host's choice, or by that of whoever was in `seat`."""

    seat: SeatNumber
    to: SeatNumber
    key: str | None = None
    by_host: bool = False


class Drawn(_Change, frozen=True):
    """`order[new_seat]` is the old seat."""

    order: tuple[SeatNumber, ...]
    key: str | None = None


class Readied(_Change, frozen=True):
    seat: SeatNumber
    entropy: str | None = None


class Renamed(_Change, frozen=True):
    seat: SeatNumber
    person: Person


class Removed(_Change, frozen=True):
    """`ban` is None in the first format, which banned whoever was present. `by` is None if time did it."""

    seat: SeatNumber
    ban: bool | None = None
    by: str | None = None
    bot: Person | None = None


class SpectatorRemoved(_Change, frozen=True):
    person: Person
    ban: bool


class Readmitted(_Change, frozen=True):
    user: str


class Transferred(_Change, frozen=True):
    """A guest has signed in, and all that they have here passes to their account."""

    user: str
    person: Person


class Left(_Change, frozen=True):
    """A user gives up whatever they have here. In a game that has begun, `bot` holds their seat."""

    user: str
    host: Person | None
    bot: Person | None = None


class Dealt(_Change, frozen=True):
    deal: Deal


class WentOn(_Change, frozen=True):
    seat: SeatNumber


class Offered(_Change, frozen=True):
    seat: SeatNumber
    kind: OfferKind
    waiting_for: tuple[SeatNumber, ...]


class Answered(_Change, frozen=True):
    seat: SeatNumber
    accept: bool
    result: Result | None = None


class OfferLapsed(_Change, frozen=True):
    pass


class PresenceChanged(_Change, frozen=True):
    seat: SeatNumber
    present: bool
    excused_until: int = 0


class AudienceChanged(_Change, frozen=True):
    watched: bool


class StandInChanged(_Change, frozen=True):
    seat: SeatNumber
    stand_in: bool
    by: Person | None = None


class AutoPlayChanged(_Change, frozen=True):
    seat: SeatNumber
    on: bool


class PauseChanged(_Change, frozen=True):
    seat: SeatNumber | None  # None for a host who is not seated.
    paused: bool


class SeatPromised(_Change, frozen=True):
    seat: SeatNumber
    person: Person
    withdraws: SeatNumber | None = None


class SeatAsked(_Change, frozen=True):
    seat: SeatNumber
    person: Person


class SeatAnswered(_Change, frozen=True):
    seat: SeatNumber
    accept: bool


class ClockRestarted(_Change, frozen=True):
    pass


class Reminded(_Change, frozen=True):
    pass


class TimeGivenBack(_Change, frozen=True):
    """The clock did not run between these times, as the server was off."""

    began: int
    ended: int


class Told(_Change, frozen=True):
    """A seat's player has had their notice of this, or has no need of it."""

    seat: SeatNumber
    occasion: str


class Restored(_Change, frozen=True):
    """The game goes on from a backup. Once it has begun, `deal` takes the place of any hand in play."""

    secret: str
    deal: Deal | None


class Stalled(_Change, frozen=True):
    pass


class Abandoned(_Change, frozen=True, tag="Expired"):
    by_operator: bool = False


class Rematched(_Change, frozen=True):
    seat: SeatNumber
    new_partners: bool = False


Change = (
    Created | Configured | Seated | BotsSeated | SeatChanged | Readied | Removed | Left | Dealt | Moved
    | WentOn | Offered | Answered | OfferLapsed | PresenceChanged | AudienceChanged | StandInChanged
    | PauseChanged | SeatPromised | SeatAsked | SeatAnswered | ClockRestarted | Abandoned | Rematched
    | Renamed | Stalled | Drawn | SpectatorRemoved | Readmitted | Transferred | Knocked | KnockAnswered
    | Directed | Stopped | AutoPlayChanged | Reminded | TimeGivenBack | Told | Restored
)  # fmt: skip
