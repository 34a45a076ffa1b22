"""The changes that can be made to a table. A decision gives one, and `log/` stores it as an entry."""

from msgspec import Struct

from fivehundred import Deal, Move
from fivehundred.scoring import Result
from fivehundred.variants import BySide

from ...protocol.terms import Level, OfferKind
from ...protocol.users import Person
from .table import Fixture, Practice, Reserved, Settings


class _Change(Struct, frozen=True):
    pass


class Created(_Change, frozen=True):
    host: Person | None
    settings: Settings
    rematch_id: str
    secret: str
    deals: tuple[Deal, ...] = ()
    quick: bool = False
    earlier_wins: BySide = (0, 0)
    reserved: tuple[Reserved | None, ...] = ()
    personal_wins: tuple[tuple[str, int], ...] = ()
    banned: tuple[Person, ...] = ()
    fixture: Fixture | None = None
    daily: str | None = None
    practice: Practice | None = None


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

    seat: int
    person: Person
    ready: bool = False
    withdraws: int | None = None


class BotsSeated(_Change, frozen=True):
    bots: tuple[tuple[int, Person], ...]
    level: Level


class SeatChanged(_Change, frozen=True):
    """Whatever is in two seats changes places: by the host's choice, or by that of whoever was in `seat`."""

    seat: int
    to: int
    key: str | None = None
    by_host: bool = False


class Drawn(_Change, frozen=True):
    """By seat, the one whose occupant now has it."""

    order: tuple[int, ...]
    key: str | None = None


class Readied(_Change, frozen=True):
    seat: int
    entropy: str | None = None


class Renamed(_Change, frozen=True):
    seat: int
    person: Person


class Removed(_Change, frozen=True):
    """`ban` is None in the first format, which banned whoever was present. `by` is None if time did it."""

    seat: int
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


class Moved(_Change, frozen=True):
    """A move that ends a hand holds its result."""

    seat: int
    move: Move
    by_bot: bool = False
    result: Result | None = None


class WentOn(_Change, frozen=True):
    seat: int


class Offered(_Change, frozen=True):
    seat: int
    kind: OfferKind
    waiting_for: tuple[int, ...]


class Answered(_Change, frozen=True):
    seat: int
    accept: bool
    result: Result | None = None


class OfferLapsed(_Change, frozen=True):
    pass


class PresenceChanged(_Change, frozen=True):
    seat: int
    present: bool
    excused_until: int = 0


class AudienceChanged(_Change, frozen=True):
    watched: bool


class StandInChanged(_Change, frozen=True):
    seat: int
    stand_in: bool
    by: Person | None = None


class PauseChanged(_Change, frozen=True):
    seat: int | None  # None for a host who is not seated.
    paused: bool


class SeatPromised(_Change, frozen=True):
    seat: int
    person: Person
    withdraws: int | None = None


class SeatAsked(_Change, frozen=True):
    seat: int
    person: Person


class SeatAnswered(_Change, frozen=True):
    seat: int
    accept: bool


class ClockRestarted(_Change, frozen=True):
    pass


class Stalled(_Change, frozen=True):
    pass


class Abandoned(_Change, frozen=True):
    by_operator: bool = False


class Rematched(_Change, frozen=True):
    seat: int
    new_partners: bool = False


Change = (
    Created | Configured | Seated | BotsSeated | SeatChanged | Readied | Removed | Left | Dealt | Moved
    | WentOn | Offered | Answered | OfferLapsed | PresenceChanged | AudienceChanged | StandInChanged
    | PauseChanged | SeatPromised | SeatAsked | SeatAnswered | ClockRestarted | Abandoned | Rematched
    | Renamed | Stalled | Drawn | SpectatorRemoved | Readmitted | Transferred | Knocked | KnockAnswered
    | Directed | Stopped
)  # fmt: skip
