"""The entries of a table's log. They are stored: a change to one needs a new format."""

import msgspec
from msgspec import Struct

from fivehundred import Bid, Deal, Discard, Move, Play
from fivehundred.scoring import Result
from fivehundred.seats import ByTeam

from ...protocol.refusals import NewerFormat
from ...protocol.terms import Level, OfferKind
from ...protocol.users import Person
from .table import Settings

FORMAT = 1


class _Change(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Reserved(Struct, frozen=True):
    """A seat that is filled from the outset, as in a rematch."""

    person: Person
    level: Level | None


class Created(_Change, frozen=True):
    host: Person
    settings: Settings
    rematch_id: str
    secret: str
    deals: tuple[Deal, ...] = ()
    quick: bool = False
    earlier_wins: ByTeam = (0, 0)
    reserved: tuple[Reserved, ...] = ()


class Configured(_Change, frozen=True):
    settings: Settings


class Seated(_Change, frozen=True):
    seat: int
    person: Person
    ready: bool = False


class BotsSeated(_Change, frozen=True):
    bots: tuple[tuple[int, Person], ...]
    level: Level


class SeatChanged(_Change, frozen=True):
    seat: int
    to: int


class Readied(_Change, frozen=True):
    seat: int
    entropy: str | None = None


class Renamed(_Change, frozen=True):
    seat: int
    person: Person


class Removed(_Change, frozen=True):
    seat: int


class Left(_Change, frozen=True):
    """A user gives up whatever they have here. In a game that has begun, `bot` holds their seat."""

    user: str
    host: Person | None
    bot: Person | None = None


class Dealt(_Change, frozen=True):
    deal: Deal


class Moved(_Change, frozen=True):
    """One of `bid`, `discard` and `play` is set. A move that ends a hand holds its result."""

    seat: int
    bid: Bid | None = None
    discard: Discard | None = None
    play: Play | None = None
    by_bot: bool = False
    result: Result | None = None

    @property
    def move(self) -> Move:
        move = self.play or self.bid or self.discard
        assert move is not None
        return move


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


class PauseChanged(_Change, frozen=True):
    seat: int
    paused: bool


class SeatPromised(_Change, frozen=True):
    seat: int
    person: Person


class SeatAsked(_Change, frozen=True):
    seat: int
    person: Person


class SeatAnswered(_Change, frozen=True):
    seat: int
    accept: bool


class ClockRestarted(_Change, frozen=True):
    pass


class Expired(_Change, frozen=True):
    pass


class Rematched(_Change, frozen=True):
    seat: int


Change = (
    Created | Configured | Seated | BotsSeated | SeatChanged | Readied | Removed | Left | Dealt | Moved
    | WentOn | Offered | Answered | OfferLapsed | PresenceChanged | AudienceChanged | StandInChanged
    | PauseChanged | SeatPromised | SeatAsked | SeatAnswered | ClockRestarted | Expired | Rematched
    | Renamed
)  # fmt: skip


class Entry(Struct, frozen=True):
    format: int
    at: int
    change: Change


_decoder = msgspec.json.Decoder(Entry)


def encode(entry: Entry) -> bytes:
    return msgspec.json.encode(entry)


def decode(data: bytes) -> Entry:
    try:
        entry = _decoder.decode(data)
    except msgspec.ValidationError:
        raise NewerFormat from None
    if entry.format > FORMAT:
        raise NewerFormat
    return entry
