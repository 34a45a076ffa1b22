"""What viewers are sent, field by field. A field with a default is left out when it has that value."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fivehundred import Bid, Card, Phase, Suit
from fivehundred.hand import EndedBy
from fivehundred.moves import Source
from fivehundred.scoring import Outcome
from fivehundred.variants import BySide

from .terms import Level, OfferKind, Pace, Partners, RulesJson, Sides
from .wording import Said


class Sent(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Named(Sent, frozen=True):
    id: str
    name: Said


class SeatBid(Sent, frozen=True):
    seat: int
    bid: Bid


class SeatCard(Sent, frozen=True):
    seat: int
    card: Card
    suit: Suit | None = None
    source: Source = "hand"


class PileView(Sent, frozen=True):
    card: Card | None
    covered: bool


class _Event(Sent, frozen=True, tag_field="type"):
    pass


class _News(_Event, frozen=True, kw_only=True):
    """An event that is no ordinary part of a hand, and so comes with its sentence."""

    text: Said | None = None


class Dealt(_Event, frozen=True, tag="dealt"):
    dealer: int


class BidMade(_Event, frozen=True, tag="bid"):
    seat: int
    bid: Bid
    by_bot: bool = False
    timeout: bool = False


class AuctionWon(_Event, frozen=True, tag="auction_won"):
    seat: int
    bid: Bid


class Discarded(_Event, frozen=True, tag="discarded"):
    seat: int
    joker_suit: Suit | None = None
    by_bot: bool = False
    timeout: bool = False
    call: Card | None = None
    alone: bool = False
    to_partner: bool = False


class CardPlayed(_Event, frozen=True, tag="card"):
    seat: int
    card: Card
    suit: Suit | None = None
    by_bot: bool = False
    timeout: bool = False
    source: Source = "hand"


class PartnerShown(_News, frozen=True, tag="partner"):
    seat: int


class NoContract(_News, frozen=True, tag="no_contract"):
    pass


class Turned(_Event, frozen=True, tag="turned"):
    seat: int
    card: Card


class Knocked(_News, frozen=True, tag="knocked"):
    name: str


class KnockRefused(_News, frozen=True, tag="knock_refused"):
    name: str


class KnockLapsed(_News, frozen=True, tag="knock_lapsed"):
    name: str


class TrickWon(_Event, frozen=True, tag="trick_won"):
    seat: int


class Shown(Sent, frozen=True):
    """The weak hand for which a deal was thrown in."""

    seat: int
    cards: tuple[Card, ...]


class HandScored(_Event, frozen=True, tag="hand_scored"):
    contract: SeatBid | None
    tricks: BySide
    points: BySide
    scores: BySide
    made: bool | None
    ended_by: EndedBy | None
    reasons: tuple[Said, ...]
    kitty: tuple[Card, ...]
    discards: tuple[Card, ...]
    headline: Said
    bidder: Said | None = None
    called: Card | None = None
    partner: int | None = None
    shown: Shown | None = None


class GameOver(_News, frozen=True, tag="game_over"):
    winner: int | None
    scores: BySide
    outcome: Outcome
    winners: tuple[int, ...]


class HostChanged(_News, frozen=True, tag="host"):
    name: str


class SettingsChanged(_News, frozen=True, tag="settings"):
    name: str
    changes: list[Said]


class Swapped(_News, frozen=True, tag="swapped"):
    seats: tuple[int, int]
    by: str


class Drawn(_News, frozen=True, tag="drawn"):
    by: str


class SpectatorRemoved(_News, frozen=True, tag="spectator_removed"):
    user: str
    name: str
    by: str
    ban: bool


class Readmitted(_News, frozen=True, tag="readmitted"):
    name: str
    by: str


class HostPaused(_News, frozen=True, tag="host_paused"):
    name: Said


class HostResumed(_News, frozen=True, tag="host_resumed"):
    name: Said


class Closed(_News, frozen=True, tag="closed"):
    pass


class Restored(_News, frozen=True, tag="restored"):
    pass


class OfferAnswered(_News, frozen=True, tag="offer_answered"):
    id: int
    kind: OfferKind
    seat: int
    name: Said
    accept: bool


class Offered(_News, frozen=True, tag="offered"):
    id: int
    kind: OfferKind
    seat: int


class OfferClosed(_News, frozen=True, tag="offer_closed"):
    id: int
    kind: OfferKind
    seat: int
    accepted: bool
    why: Literal["accepted", "declined", "lapsed", "overtaken"]


SeatEventType = Literal[
    "seated", "left", "removed", "ready", "away", "returned", "stand_in", "back", "paused", "resumed",
    "went_on", "rematch", "seat_asked", "seat_given", "seat_refused", "seat_promised",
]  # fmt: skip


class SeatEvent(Sent, frozen=True):
    type: SeatEventType
    seat: int
    name: str
    by: str | None = None
    user: str | None = None
    ban: bool = False
    new_partners: bool = False
    text: Said | None = None


Event = (
    Dealt | BidMade | AuctionWon | Discarded | CardPlayed | TrickWon | HandScored | GameOver
    | HostChanged | SettingsChanged | Offered | OfferAnswered | OfferClosed | SeatEvent
    | Swapped | Drawn | SpectatorRemoved | Readmitted | HostPaused | HostResumed | Closed
    | PartnerShown | Turned | Knocked | KnockRefused | KnockLapsed | NoContract | Restored
)  # fmt: skip


# msgspec cannot describe that union, so a type that the clients' types are made from names it instead.
AnyEvent = Annotated[Any, Meta(title="Event")]


class SeatView(Sent, frozen=True):
    id: str
    name: Said
    bot: bool
    ready: bool
    present: bool
    cards: int
    username: str | None = None
    level: Level | None = None
    stand_in: bool = False
    open: bool = False
    successor: Named | None = None
    asked_by: Named | None = None
    unseat_at: int | None = None


class OfferView(Sent, frozen=True):
    id: int
    kind: OfferKind
    seat: int
    waiting_for: tuple[int, ...]
    deadline: int
    cards: tuple[Card, ...] | None = None


class SettingsView(Sent, frozen=True, kw_only=True):
    name: Said
    private: bool
    rules: RulesJson
    house_rules: tuple[Said, ...]
    changes: tuple[Said, ...]
    turn_seconds: int | float
    pace: Pace
    spectators: bool
    take_backs: bool
    hints: bool
    rated: bool
    slow: bool
    summary: tuple[Said, ...]
    seat_names: tuple[Said, ...]
    hints_auto: bool = False


class TournamentTable(Sent, frozen=True):
    """`starts_by` is when stand-ins begin for those who are not ready. `sealed` holds back its record."""

    id: str
    round: int
    starts_by: int | None = None
    ends_at: int | None = None
    sealed: bool = False


class View(Sent, frozen=True, kw_only=True):
    phase: Phase
    turn: int
    to_act: int | None
    deadline: int | None
    seats: list[SeatView | None]
    sides: Sides
    dealer: int | None
    bids: list[SeatBid]
    contract: SeatBid | None
    trumps: Suit | None
    contract_value: int | None
    needed: int | None
    trick: list[SeatCard]
    last_trick: list[SeatCard]
    last_winner: int | None
    tricks: BySide
    open_hand: tuple[Card, ...] | None
    scores: BySide
    winner: int | None
    winners: tuple[int, ...]
    out: tuple[int, ...]
    called: Card | None
    partner: int | None
    host: str | None
    settings: SettingsView
    set: bool
    commitment: str
    left_bower_suit: Suit | None = None
    joker_suit: Suit | None = None
    summary: HandScored | None = None
    waiting_for: tuple[int, ...] | None = None
    outcome: Outcome | None = None
    offer: OfferView | None = None
    paused: bool = False
    piles: list[list[PileView]] | None = None
    source: Source | None = None
    knocking: Named | None = None
    paused_by: Said | None = None
    offer_bots_at: int | None = None
    wins: list[int] | None = None
    removed: list[Named] | None = None
    unrated: Said | None = None
    result: Said | None = None
    why_over: Said | None = None
    practice: bool = False
    restored: bool = False
    tournament: TournamentTable | None = None
    daily: str | None = None


class Legal(Sent, frozen=True):
    bids: tuple[Bid, ...] | None = None
    bid_values: dict[Bid, int] | None = None
    discard: int | None = None
    cards: tuple[Card, ...] | None = None
    suits: tuple[Suit, ...] | None = None
    calls: tuple[Card, ...] | None = None
    must_discard: tuple[Card, ...] | None = None
    last_raise: bool = False


class JokerWarning(Sent, frozen=True):
    card: Card
    message: Said


class You(Sent, frozen=True):
    seat: int
    hand: tuple[Card, ...]
    legal: Legal | None
    kitty: tuple[Card, ...] | None = None
    discards: tuple[Card, ...] | None = None
    trumps: list[Card] | None = None
    warning: JokerWarning | None = None
    offers: tuple[OfferKind, ...] | None = None
    entropy: str | None = None
    partner: bool = False
    call_link: str | None = None
    auto_play: bool = False


ActionName = Literal[
    "table.join", "table.ready", "table.fill", "table.back", "table.pause", "table.resume", "table.leave",
    "table.rematch", "table.draw", "table.knock", "table.go_on", "table.change_seat", "table.add_bot",
    "table.stand_in", "table.ask_seat", "table.remove", "table.answer_seat", "table.answer_knock",
    "table.readmit", "table.invite", "table.swap", "table.configure", "table.auto_play",
]  # fmt: skip


class Action(Sent, frozen=True):
    """A command that a viewer may send now. `needs` names the fields that are theirs to choose.

    The last three are for a connection that asked for prompts. `caution` is confirmed before sending.
    """

    command: ActionName | Literal["answer"]
    seat: int | None = None
    user: str | None = None
    accept: bool | None = None
    ban: bool | None = None
    turn: int | None = None
    partners: Partners | None = None
    on: bool | None = None
    needs: tuple[str, ...] | None = None
    offer: int | None = None
    label: Said | None = None
    note: Said | None = None
    caution: Said | None = None


PromptKind = Literal[
    "offer", "absent", "knock", "seat_request", "paused", "stand_in", "go_on", "reading", "away", "unseating",
    "starts_by", "offer_bots", "waiting", "asked", "promised", "way_in", "cannot_sit", "full", "over",
    "restored",
]  # fmt: skip


class Prompt(Sent, frozen=True):
    """What a viewer is asked or told. The first of `answers` is the main one.

    A `question` interrupts, a `status` stands in place of whose turn it is, and an `aside` goes beside that.
    It applies only while `to_act` is to act, and from `after`. `until` is a time to count down to.
    """

    kind: PromptKind
    role: Literal["question", "status", "aside"]
    text: Said
    answers: tuple[Action, ...] = ()
    yours: bool = False
    to_act: int | None = None
    after: int | None = None
    until: int | None = None


class ChatMessage(Sent, frozen=True):
    table: str
    id: int
    user: str
    name: str
    text: str
    spectator: bool
    username: str | None = None


class PastTrick(Sent, frozen=True):
    plays: list[SeatCard]
    winner: int


class History(Sent, frozen=True):
    sheet: list[HandScored]
    tricks: list[PastTrick]
    chat: list[ChatMessage]
    played_for_you: tuple[Card, ...] = ()
    missed: list[AnyEvent] | None = None


class PublicUpdate(Sent, frozen=True):
    """An update but for `you`, `actions` and `history`, which differ from viewer to viewer."""

    table: str
    seq: int
    now: int
    events: list[Event]
    view: View


class RecentPartner(Sent, frozen=True):
    id: str
    name: str
    username: str | None
    games: int
    last_played: int
    online: bool


class Invite(Sent, frozen=True):
    """A recent partner asks the user to a table, or its host lets them back. `name` is the table's."""

    table: str
    name: Said
    inviter: Named
    readmitted: bool = False


class PublicDelta(Sent, frozen=True):
    """The same for a connection that asked for deltas. `set` has the view's new values, by path."""

    table: str
    seq: int
    now: int
    events: list[Event]
    set: dict[str, Any]
    unset: list[str] = []


class Notice(Sent, frozen=True):
    """The operator's announcement."""

    text: Said


class Turn(Sent, frozen=True):
    """A slow game has begun, or ceased, to wait for the user."""

    table: str
    your_turn: bool


class RowSeat(Sent, frozen=True):
    name: str
    bot: bool
    present: bool
    level: Level | None = None
    username: str | None = None


class Row(Sent, frozen=True, kw_only=True):
    table: str
    name: Said
    status: Literal["waiting", "playing"]
    seats: tuple[RowSeat | None, ...]
    sides: Sides
    scores: BySide
    spectators: int
    rules: RulesJson
    house_rules: tuple[Said, ...]
    changes: tuple[Said, ...]
    free_seats: tuple[int, ...]
    turn_seconds: int | float
    pace: Pace
    private: bool
    set: bool
    created_at: int
    summary: tuple[Said, ...]
    place: int
    rated: bool = False
    slow: bool = False
    tournament: str | None = None
    daily: str | None = None
    # These are for `table.mine` alone.
    your_turn: bool | None = None
    waiting_for: tuple[int, ...] | None = None
    deadline: int | None = None
