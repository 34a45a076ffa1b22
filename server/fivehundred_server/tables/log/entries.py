"""The stored entries. They use no type of the model's or the engine's, so no rename there can break old data.

Every name here is stored, and stays. A new entry, field or value needs a new `FORMAT`, and a new field
needs a default that says what older entries meant. A field that has its default is not written.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT = 3

Number = Annotated[int, Meta(ge=0)]
SeatNumber = Annotated[int, Meta(ge=0, le=5)]
Level = Literal["novice", "steady", "seasoned", "expert"]
OfferKind = Literal["claim", "take_back", "concede"]
Outcome = Literal["won", "tied", "conceded", "abandoned"]


class _Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Person(_Value, frozen=True):
    id: str
    name: str
    bot: bool = False
    username: str | None = None


class Settings(_Value, frozen=True):
    name: str
    private: bool
    rules: dict[str, str | int | bool | None]
    turn_seconds: Number | Annotated[float, Meta(ge=0)]
    pace: Literal["normal", "instant", "relaxed"]
    spectators: bool
    take_backs: bool
    hints: bool | None = None
    rated: bool = False


class Deal(_Value, frozen=True):
    dealer: SeatNumber
    hands: tuple[tuple[str, ...], ...]
    kitty: tuple[str, ...]
    piles: tuple[tuple[tuple[str, str], ...], ...] = ()


class Discard(_Value, frozen=True):
    cards: tuple[str, ...]
    joker_suit: str | None = None
    call: str | None = None


class Play(_Value, frozen=True):
    card: str
    suit: str | None = None


class Result(_Value, frozen=True):
    """The first format has `winner`, and later ones `winners`."""

    points: tuple[int, ...]
    scores: tuple[int, ...]
    outcome: Outcome | None = None
    winner: SeatNumber | None = None
    winners: tuple[SeatNumber, ...] = ()


class Reserved(_Value, frozen=True):
    person: Person
    level: Level | None
    protocol: Number = 1  # Only read: earlier releases wrote it.


class Correction(_Value, frozen=True):
    scores: tuple[int, ...]
    note: str


class Fixture(_Value, frozen=True, kw_only=True):
    tournament: str
    round: Number
    version: Number
    seats: tuple[Reserved, ...]
    starts_by: Number
    ends_at: Number | None = None
    withdrawn: tuple[SeatNumber, ...] = ()
    paused: bool = False
    stop: bool = False
    shares_deals: bool = False
    sealed: bool = False
    counted: bool = False
    correction: Correction | None = None


class Move(_Value, frozen=True):
    """One of `bid`, `discard` and `play` is set."""

    seat: SeatNumber
    bid: str | None = None
    discard: Discard | None = None
    play: Play | None = None
    by: str | None = None


class Practice(_Value, frozen=True):
    scores: tuple[int, ...]
    moves: tuple[Move, ...]
    step: Number


class _Change(_Value, frozen=True, tag=True):
    pass


class Created(_Change, frozen=True):
    host: Person | None
    settings: Settings
    rematch_id: str
    secret: str
    deals: tuple[Deal, ...] = ()
    quick: bool = False
    earlier_wins: tuple[int, ...] = (0, 0)
    reserved: tuple[Reserved | None, ...] = ()
    personal_wins: tuple[tuple[str, Number], ...] = ()
    banned: tuple[Person, ...] = ()
    fixture: Fixture | None = None
    daily: str | None = None
    practice: Practice | None = None


class Directed(_Change, frozen=True):
    fixture: Fixture


class Stopped(_Change, frozen=True):
    pass


class Configured(_Change, frozen=True):
    settings: Settings


class Knocked(_Change, frozen=True):
    person: Person


class KnockAnswered(_Change, frozen=True):
    settings: Settings | None


class Seated(_Change, frozen=True):
    seat: SeatNumber
    person: Person
    ready: bool = False
    withdraws: SeatNumber | None = None
    protocol: Number = 1  # Only read: earlier releases wrote it.


class BotsSeated(_Change, frozen=True):
    bots: tuple[tuple[SeatNumber, Person], ...]
    level: Level


class SeatChanged(_Change, frozen=True):
    seat: SeatNumber
    to: SeatNumber
    key: str | None = None
    by_host: bool = False


class Drawn(_Change, frozen=True):
    order: tuple[SeatNumber, ...]
    key: str | None = None


class Readied(_Change, frozen=True):
    seat: SeatNumber
    entropy: str | None = None


class Renamed(_Change, frozen=True):
    seat: SeatNumber
    person: Person


class Removed(_Change, frozen=True):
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
    user: str
    person: Person


class Left(_Change, frozen=True):
    user: str
    host: Person | None
    bot: Person | None = None


class Dealt(_Change, frozen=True):
    deal: Deal


class Moved(_Change, frozen=True):
    """One of `bid`, `discard` and `play` is set."""

    seat: SeatNumber
    bid: str | None = None
    discard: Discard | None = None
    play: Play | None = None
    by_bot: bool = False
    result: Result | None = None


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
    excused_until: Number = 0
    protocol: Number = 1  # Only read: earlier releases wrote it.


class AudienceChanged(_Change, frozen=True):
    watched: bool


class StandInChanged(_Change, frozen=True):
    seat: SeatNumber
    stand_in: bool
    by: Person | None = None


class PauseChanged(_Change, frozen=True):
    seat: SeatNumber | None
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


class Stalled(_Change, frozen=True):
    pass


class Expired(_Change, frozen=True):
    by_operator: bool = False


class Rematched(_Change, frozen=True):
    seat: SeatNumber
    new_partners: bool = False


Change = (
    Created | Configured | Seated | BotsSeated | SeatChanged | Readied | Renamed | Removed | Left | Dealt
    | Moved | WentOn | Offered | Answered | OfferLapsed | PresenceChanged | AudienceChanged | StandInChanged
    | PauseChanged | SeatPromised | SeatAsked | SeatAnswered | ClockRestarted | Stalled | Expired | Rematched
    | Drawn | SpectatorRemoved | Readmitted | Transferred | Knocked | KnockAnswered
    | Directed | Stopped
)  # fmt: skip


class Seat(_Value, frozen=True):
    person: Person
    level: Level | None = None
    ready: bool = False
    entropy: str | None = None
    present: bool = True
    excused_until: Number = 0
    timeouts: Number = 0
    stand_in_since: Number | None = None
    stand_in_asked: bool = False
    since: Number = 0
    away_since: Number | None = None
    kept_waiting: bool = False
    open: bool = False
    successor: Person | None = None
    asked_by: Person | None = None
    protocol: Number = 1  # Only read: earlier releases wrote it.


class Offer(_Value, frozen=True):
    id: Number
    kind: OfferKind
    seat: SeatNumber
    waiting_for: tuple[SeatNumber, ...]
    made_at: Number
    stops_clock: bool


class Hand(_Value, frozen=True):
    deal: Deal
    moves: tuple[Move, ...]
    ended_by: Literal["play", "passes", "claim", "concession", "abandonment"] | None = None
    claimer: SeatNumber | None = None
    result: Result | None = None


class Snapshot(_Value, frozen=True, kw_only=True):
    """A whole table, after which the entries that led to it can be dropped."""

    seq: Number
    created_at: Number
    clock_from: Number
    started_at: Number | None
    finished_at: Number | None
    host: Person | None
    settings: Settings
    set_deals: tuple[Deal, ...]
    secret: str
    entropy: tuple[str | None, ...]
    quick: bool
    rematch_id: str
    rematched: bool
    seats: tuple[Seat | None, ...]
    personal_wins: tuple[tuple[str, Number], ...]
    banned: tuple[Person, ...]
    walked_out: tuple[str, ...]
    watched: bool
    hands: tuple[Hand, ...]
    outcome: Outcome | None
    winners: tuple[SeatNumber, ...]
    knocking: Person | None
    holders: tuple[tuple[SeatNumber, Person], ...]
    turn: Number
    stalled: bool
    deserted: tuple[SeatNumber, ...]
    paused_at: Number | None
    paused_by: str | None
    gone_on: frozenset[SeatNumber]
    offer: Offer | None
    earlier_moves: tuple[Move | None, ...]
    recent_moves: tuple[Move | None, ...]
    recent_offers: tuple[tuple[int, SeatNumber, OfferKind], ...]
    recent_answers: tuple[tuple[int, SeatNumber, bool], ...]
    recent_keys: tuple[str, ...]
    closed_by_operator: bool = False
    daily: str | None = None
    fixture: Fixture | None = None
    practice: Practice | None = None
    stopped: bool = False
    earlier_wins: tuple[int, ...] = ()  # Only read: earlier releases wrote it.


class Entry(_Value, frozen=True):
    """`snapshot` is the table after `change`."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    at: Number
    change: Change
    snapshot: Snapshot | None = None
