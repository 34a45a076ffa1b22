"""The JSON shapes of the API's requests and responses. A `TypedDict` describes what another layer makes."""

from typing import Any, Literal, NotRequired, TypedDict

from msgspec import Struct

from fivehundred import Bid, Card, Suit
from fivehundred.hand import EndedBy
from fivehundred.scoring import Outcome
from fivehundred.variants import BySide
from fivehundred_words.languages import LANGUAGES

from ..archive.shapes import Correction, Player, Profile, Substitute
from ..protocol.commands import Key
from ..protocol.groups import Group
from ..protocol.operating import ExportedReport
from ..protocol.pads import Pad
from ..protocol.push import ExportedSubscription
from ..protocol.puzzles import PuzzleTry
from ..protocol.terms import Level, RecordedRules, Sides
from ..protocol.tournaments import Tournament
from ..protocol.users import Person


class Error(Struct):
    """`id` names the message in this version's catalogue."""

    code: str
    message: str
    id: str


class Failure(Struct):
    error: Error


class Done(Struct):
    ok: bool


class NewGuest(Struct):
    name: str
    bot: bool = False
    code: str = ""


class NewName(Struct):
    name: str


class Credentials(Struct):
    username: str
    password: str


class NewPassword(Struct):
    password: str
    new_password: str


class Confirmation(Struct):
    password: str = ""


class Me(Struct, omit_defaults=True):
    user: Person
    operator: bool = False
    silenced: bool = False


class SignedIn(Struct):
    token: str
    user: Person


class NewGroup(Struct):
    name: str
    key: Key | None = None


class MadeGroup(Struct):
    group: str


class DeviceLink(Struct):
    """The link is `/d#CODE`, so that the code is in no request for a page."""

    code: str
    expires_at: int


class DeviceCode(Struct):
    code: str


class DeviceOffer(Struct):
    """Whose place a link carries. `own` is whoever has this device, unless they have nothing to lose."""

    user: Person
    own: Person | None


class NewDevice(DeviceCode):
    """`merge` says whether the guest who has this device is the same person."""

    merge: bool | None = None


class ServerInfo(Struct):
    """`invite_url` is an address that others can reach, if the server knows one.

    Where `members_only` is true, a new guest needs the invitation code.
    """

    version: str
    invite_url: str | None
    members_only: bool = False
    languages: tuple[str, ...] = LANGUAGES


class RecordedBid(TypedDict):
    seat: int
    bid: Bid
    by: NotRequired[str]


class RecordedCard(TypedDict):
    seat: int
    card: Card
    suit: NotRequired[Suit]
    by: NotRequired[str]


class RecordedHand(TypedDict):
    dealer: int
    hands: list[list[Card]]
    kitty: list[Card]
    bids: list[RecordedBid]
    discards: list[Card]
    plays: list[RecordedCard]
    ended_by: EndedBy
    points: BySide
    discarded_by: NotRequired[str]
    partner_discards: NotRequired[list[Card]]
    partner_discarded_by: NotRequired[str]
    joker_suit: NotRequired[Suit]
    claimer: NotRequired[int]
    piles: NotRequired[list[list[tuple[Card, Card]]]]
    call: NotRequired[Card | None]


class RecordedRestore(TypedDict):
    from_hand: int
    commitment: str
    secret: str


class RecordedShuffle(TypedDict):
    version: int
    commitment: str
    secret: str
    entropy: list[str | None]
    set_hands: int
    restores: NotRequired[list[RecordedRestore]]


class GameRecord(TypedDict):
    format: Literal[1, 2]
    id: str
    rules: RecordedRules
    players: list[Player]
    sides: Sides
    hands: list[RecordedHand]
    outcome: Outcome
    scores: BySide
    winner: int | None
    winners: NotRequired[list[int]]
    substitutes: list[Substitute]
    started_at: int
    finished_at: int
    private: bool
    set: bool
    rated: bool
    leavers: list[int]
    shuffle: RecordedShuffle
    checksums: list[str]
    stopped: NotRequired[bool]
    levels: NotRequired[list[Level | None]]
    practice: NotRequired[bool]
    start: NotRequired[list[int]]
    tournament: NotRequired[str]
    round: NotRequired[int]
    correction: NotRequired[Correction]
    daily: NotRequired[str]


class ExportedTry(TypedDict):
    day: str
    table: str
    started_at: int
    record: GameRecord | None


class Export(TypedDict):
    profile: Profile
    games: list[GameRecord]
    daily: list[ExportedTry]
    tournaments: list[Tournament]
    pads: list[Pad]
    groups: list[Group]
    subscriptions: list[ExportedSubscription]
    reports: list[ExportedReport]
    puzzles: list[PuzzleTry]


OpenApi = dict[str, Any]
