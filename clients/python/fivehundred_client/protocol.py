"""The types of what a server sends. At run time each is a plain dict, list or string.

Written by scripts/wire_types.py from the server's types. Do not edit it.
"""

from typing import Literal, NotRequired, TypedDict


class Dealt(TypedDict):
    type: Literal["dealt"]
    dealer: int


Bid = str


class BidMade(TypedDict):
    type: Literal["bid"]
    seat: int
    bid: Bid
    by_bot: NotRequired[bool]
    timeout: NotRequired[bool]


class AuctionWon(TypedDict):
    type: Literal["auction_won"]
    seat: int
    bid: Bid


Suit = str
Card = str


class Discarded(TypedDict):
    type: Literal["discarded"]
    seat: int
    joker_suit: NotRequired[Suit]
    by_bot: NotRequired[bool]
    timeout: NotRequired[bool]
    call: NotRequired[Card]
    alone: NotRequired[bool]
    to_partner: NotRequired[bool]


class CardPlayed(TypedDict):
    type: Literal["card"]
    seat: int
    card: Card
    suit: NotRequired[Suit]
    by_bot: NotRequired[bool]
    timeout: NotRequired[bool]
    source: NotRequired[Literal["hand", "piles"]]


class TrickWon(TypedDict):
    type: Literal["trick_won"]
    seat: int


class SeatBid(TypedDict):
    seat: int
    bid: Bid


class Shown(TypedDict):
    seat: int
    cards: list[Card]


class HandScored(TypedDict):
    type: Literal["hand_scored"]
    contract: SeatBid | None
    tricks: list[int]
    points: list[int]
    scores: list[int]
    made: bool | None
    ended_by: Literal["abandonment", "claim", "concession", "passes", "play"] | None
    reasons: list[str]
    kitty: list[Card]
    discards: list[Card]
    headline: str
    bidder: NotRequired[str]
    called: NotRequired[Card]
    partner: NotRequired[int]
    shown: NotRequired[Shown]


class GameOver(TypedDict):
    type: Literal["game_over"]
    winner: int | None
    scores: list[int]
    outcome: Literal["abandoned", "conceded", "tied", "won"]
    winners: list[int]
    text: NotRequired[str]


class HostChanged(TypedDict):
    type: Literal["host"]
    name: str
    text: NotRequired[str]


class SettingsChanged(TypedDict):
    type: Literal["settings"]
    name: str
    changes: list[str]
    text: NotRequired[str]


class Offered(TypedDict):
    type: Literal["offered"]
    id: int
    kind: Literal["claim", "concede", "take_back"]
    seat: int
    text: NotRequired[str]


class OfferAnswered(TypedDict):
    type: Literal["offer_answered"]
    id: int
    kind: Literal["claim", "concede", "take_back"]
    seat: int
    name: str
    accept: bool
    text: NotRequired[str]


class OfferClosed(TypedDict):
    type: Literal["offer_closed"]
    id: int
    kind: Literal["claim", "concede", "take_back"]
    seat: int
    accepted: bool
    why: Literal["accepted", "declined", "lapsed", "overtaken"]
    text: NotRequired[str]


class SeatEvent(TypedDict):
    type: Literal[
        "away",
        "back",
        "left",
        "paused",
        "ready",
        "rematch",
        "removed",
        "resumed",
        "returned",
        "seat_asked",
        "seat_given",
        "seat_promised",
        "seat_refused",
        "seated",
        "stand_in",
        "went_on",
    ]
    seat: int
    name: str
    by: NotRequired[str]
    user: NotRequired[str]
    ban: NotRequired[bool]
    new_partners: NotRequired[bool]
    text: NotRequired[str]


class Swapped(TypedDict):
    type: Literal["swapped"]
    seats: list[int]
    by: str
    text: NotRequired[str]


class Drawn(TypedDict):
    type: Literal["drawn"]
    by: str
    text: NotRequired[str]


class SpectatorRemoved(TypedDict):
    type: Literal["spectator_removed"]
    user: str
    name: str
    by: str
    ban: bool
    text: NotRequired[str]


class Readmitted(TypedDict):
    type: Literal["readmitted"]
    name: str
    by: str
    text: NotRequired[str]


class HostPaused(TypedDict):
    type: Literal["host_paused"]
    name: str
    text: NotRequired[str]


class HostResumed(TypedDict):
    type: Literal["host_resumed"]
    name: str
    text: NotRequired[str]


class Closed(TypedDict):
    type: Literal["closed"]
    text: NotRequired[str]


class PartnerShown(TypedDict):
    type: Literal["partner"]
    seat: int
    text: NotRequired[str]


class Turned(TypedDict):
    type: Literal["turned"]
    seat: int
    card: Card


class Knocked(TypedDict):
    type: Literal["knocked"]
    name: str
    text: NotRequired[str]


class KnockRefused(TypedDict):
    type: Literal["knock_refused"]
    name: str
    text: NotRequired[str]


class KnockLapsed(TypedDict):
    type: Literal["knock_lapsed"]
    name: str
    text: NotRequired[str]


class NoContract(TypedDict):
    type: Literal["no_contract"]
    text: NotRequired[str]


class Restored(TypedDict):
    type: Literal["restored"]
    text: NotRequired[str]


Event = (
    Dealt
    | BidMade
    | AuctionWon
    | Discarded
    | CardPlayed
    | TrickWon
    | HandScored
    | GameOver
    | HostChanged
    | SettingsChanged
    | Offered
    | OfferAnswered
    | OfferClosed
    | SeatEvent
    | Swapped
    | Drawn
    | SpectatorRemoved
    | Readmitted
    | HostPaused
    | HostResumed
    | Closed
    | PartnerShown
    | Turned
    | Knocked
    | KnockRefused
    | KnockLapsed
    | NoContract
    | Restored
)
Phase = Literal["waiting", "auction", "exchange", "play", "scored", "over"]


class Named(TypedDict):
    id: str
    name: str


class SeatView(TypedDict):
    id: str
    name: str
    bot: bool
    ready: bool
    present: bool
    cards: int
    username: NotRequired[str]
    level: NotRequired[Literal["expert", "novice", "seasoned", "steady"]]
    stand_in: NotRequired[bool]
    open: NotRequired[bool]
    successor: NotRequired[Named]
    asked_by: NotRequired[Named]
    unseat_at: NotRequired[int]


class SeatCard(TypedDict):
    seat: int
    card: Card
    suit: NotRequired[Suit]
    source: NotRequired[Literal["hand", "piles"]]


class Rules(TypedDict):
    all_pass: Literal["dealer_bids", "no_trumps", "redeal"]
    auction: Literal["one_round", "open", "reentry", "suit_change"]
    double_misere: bool
    failed: Literal["subtract", "to_defenders"]
    hands: int | None
    inkles: bool
    joker_follow: Literal["any", "not_renounced", "void"]
    joker_forced: bool
    joker_lead: Literal["any", "led", "not_renounced", "unled"]
    joker_nomination: bool
    kitty: int
    last_raise: bool
    minimum_bid: int
    misere: Literal["after_seven", "any", "off"]
    misere_joker: Literal["discarded", "kept"]
    misere_kitty: bool
    misere_rank: Literal["below_eight", "by_points"]
    misere_value: int
    no_trumps: bool
    open_hand: Literal["after_first_trick", "before_lead"]
    open_misere: Literal[
        "below_nine", "below_ten", "below_ten_hearts", "below_ten_no_trumps", "by_points", "highest", "off"
    ]
    open_misere_after: Literal["any", "seven"]
    open_misere_value: int
    players: int
    preset: str
    raise_to: Literal["any", "same_suit"]
    redealer: Literal["next", "same"]
    slam: bool
    slam_score: Literal["at_least_250", "plus_100"]
    target: int | Literal["none"]
    teams: int
    thrown_in: Literal["counts", "free"]
    trick_points: bool
    weak_hand: Literal["played", "redeal"]
    win: Literal["any", "contract", "contract_capped"]


class SettingsView(TypedDict):
    name: str
    private: bool
    rules: Rules
    house_rules: list[str]
    changes: list[str]
    turn_seconds: int | float
    pace: Literal["instant", "normal", "relaxed"]
    spectators: bool
    take_backs: bool
    hints: bool
    rated: bool
    slow: bool
    summary: list[str]
    seat_names: list[str]
    hints_auto: NotRequired[bool]


class OfferView(TypedDict):
    id: int
    kind: Literal["claim", "concede", "take_back"]
    seat: int
    waiting_for: list[int]
    deadline: int
    cards: NotRequired[list[Card]]


class PileView(TypedDict):
    card: Card | None
    covered: bool


class TournamentTable(TypedDict):
    id: str
    round: int
    starts_by: NotRequired[int]
    ends_at: NotRequired[int]
    sealed: NotRequired[bool]


class View(TypedDict):
    phase: Phase
    turn: int
    to_act: int | None
    deadline: int | None
    seats: list[SeatView | None]
    sides: list[list[int]]
    dealer: int | None
    bids: list[SeatBid]
    contract: SeatBid | None
    trumps: Suit | None
    contract_value: int | None
    needed: int | None
    trick: list[SeatCard]
    last_trick: list[SeatCard]
    last_winner: int | None
    tricks: list[int]
    open_hand: list[Card] | None
    scores: list[int]
    winner: int | None
    winners: list[int]
    out: list[int]
    called: Card | None
    partner: int | None
    host: str | None
    settings: SettingsView
    set: bool
    commitment: str
    left_bower_suit: NotRequired[Suit]
    joker_suit: NotRequired[Suit]
    summary: NotRequired[HandScored]
    waiting_for: NotRequired[list[int]]
    outcome: NotRequired[Literal["abandoned", "conceded", "tied", "won"]]
    offer: NotRequired[OfferView]
    paused: NotRequired[bool]
    piles: NotRequired[list[list[PileView]]]
    source: NotRequired[Literal["hand", "piles"]]
    knocking: NotRequired[Named]
    paused_by: NotRequired[str]
    offer_bots_at: NotRequired[int]
    wins: NotRequired[list[int]]
    removed: NotRequired[list[Named]]
    unrated: NotRequired[str]
    result: NotRequired[str]
    why_over: NotRequired[str]
    practice: NotRequired[bool]
    restored: NotRequired[bool]
    tournament: NotRequired[TournamentTable]
    daily: NotRequired[str]


class PublicUpdate(TypedDict):
    table: str
    seq: int
    now: int
    events: list[Event]
    view: View


class Legal(TypedDict):
    bids: NotRequired[list[Bid]]
    bid_values: NotRequired[dict[Bid, int]]
    discard: NotRequired[int]
    cards: NotRequired[list[Card]]
    suits: NotRequired[list[Suit]]
    calls: NotRequired[list[Card]]
    must_discard: NotRequired[list[Card]]
    last_raise: NotRequired[bool]


class JokerWarning(TypedDict):
    card: Card
    message: str


class You(TypedDict):
    seat: int
    hand: list[Card]
    legal: Legal | None
    kitty: NotRequired[list[Card]]
    discards: NotRequired[list[Card]]
    trumps: NotRequired[list[Card]]
    warning: NotRequired[JokerWarning]
    offers: NotRequired[list[Literal["claim", "concede", "take_back"]]]
    entropy: NotRequired[str]
    partner: NotRequired[bool]
    call_link: NotRequired[str]
    auto_play: NotRequired[bool]


class PastTrick(TypedDict):
    plays: list[SeatCard]
    winner: int


class ChatMessage(TypedDict):
    table: str
    id: int
    user: str
    name: str
    text: str
    spectator: bool
    username: NotRequired[str]


class History(TypedDict):
    sheet: list[HandScored]
    tricks: list[PastTrick]
    chat: list[ChatMessage]
    played_for_you: NotRequired[list[Card]]
    missed: NotRequired[list[Event]]


class RowSeat(TypedDict):
    name: str
    bot: bool
    present: bool
    level: NotRequired[Literal["expert", "novice", "seasoned", "steady"]]
    username: NotRequired[str]


class Row(TypedDict):
    table: str
    name: str
    status: Literal["playing", "waiting"]
    seats: list[RowSeat | None]
    sides: list[list[int]]
    scores: list[int]
    spectators: int
    rules: Rules
    house_rules: list[str]
    changes: list[str]
    free_seats: list[int]
    turn_seconds: int | float
    pace: Literal["instant", "normal", "relaxed"]
    private: bool
    set: bool
    created_at: int
    summary: list[str]
    place: int
    rated: NotRequired[bool]
    slow: NotRequired[bool]
    tournament: NotRequired[str]
    daily: NotRequired[str]
    your_turn: NotRequired[bool]
    waiting_for: NotRequired[list[int]]
    deadline: NotRequired[int]


ActionName = Literal[
    "table.add_bot",
    "table.answer_knock",
    "table.answer_seat",
    "table.ask_seat",
    "table.auto_play",
    "table.back",
    "table.change_seat",
    "table.configure",
    "table.draw",
    "table.fill",
    "table.go_on",
    "table.invite",
    "table.join",
    "table.knock",
    "table.leave",
    "table.pause",
    "table.readmit",
    "table.ready",
    "table.rematch",
    "table.remove",
    "table.resume",
    "table.stand_in",
    "table.swap",
]


class Action(TypedDict):
    command: ActionName | Literal["answer"]
    seat: NotRequired[int]
    user: NotRequired[str]
    accept: NotRequired[bool]
    ban: NotRequired[bool]
    turn: NotRequired[int]
    partners: NotRequired[Literal["keep", "rotate"]]
    on: NotRequired[bool]
    needs: NotRequired[list[str]]
    offer: NotRequired[int]
    label: NotRequired[str]
    note: NotRequired[str]
    caution: NotRequired[str]


class Prompt(TypedDict):
    kind: Literal[
        "absent",
        "asked",
        "away",
        "cannot_sit",
        "full",
        "go_on",
        "knock",
        "offer",
        "offer_bots",
        "over",
        "paused",
        "promised",
        "reading",
        "restored",
        "seat_request",
        "stand_in",
        "starts_by",
        "unseating",
        "waiting",
        "way_in",
    ]
    role: Literal["aside", "question", "status"]
    text: str
    answers: NotRequired[list[Action]]
    yours: NotRequired[bool]
    to_act: NotRequired[int]
    after: NotRequired[int]
    until: NotRequired[int]


class Notice(TypedDict):
    text: str


class MoveMade(TypedDict):
    bid: NotRequired[Bid]
    call: NotRequired[Card]
    card: NotRequired[Card]
    cards: NotRequired[list[Card]]
    label: str
    suit: NotRequired[Suit]


class WinChance(TypedDict):
    better: float
    made: float
    noise: float


class Decision(TypedDict):
    as_good: NotRequired[list[MoveMade]]
    better: NotRequired[MoveMade]
    cost: int
    deals: int
    grade: Literal["blunder", "forced", "mistake", "sound"]
    hand: int
    move: MoveMade
    name: NotRequired[str]
    noise: int
    reason: str
    seat: int
    seen: NotRequired[str]
    step: int
    verdict: NotRequired[str]
    win_chance: NotRequired[WinChance]


class OpenCards(TypedDict):
    points: list[int]
    summary: str


class Chance(TypedDict):
    at: Literal["card", "discard", "end"]
    line: list[MoveMade]
    shown: Literal["after_a_slip", "against_bots", "always"]
    step: int
    trick: int


class Story(TypedDict):
    chance: NotRequired[Chance]
    deals: int
    kind: Literal["lost", "overbid", "unlucky"]
    made: int
    solved: bool
    step: int


class ToldStory(TypedDict):
    blame: NotRequired[str]
    hand: int
    headline: str
    line_from: NotRequired[int]
    step: int
    text: str


class HandReview(TypedDict):
    coach: NotRequired[int]
    decisions: list[Decision]
    early: NotRequired[bool]
    hand: int
    open_cards: OpenCards | None
    story: NotRequired[Story]
    told: NotRequired[ToldStory]


class Review(TypedDict):
    costliest: list[Decision]
    course: list[list[int]]
    done: int
    failed: list[int]
    hands: list[HandReview]
    lost: list[int]
    outdated: list[int]
    total: int


class Player(TypedDict):
    id: str
    name: str
    bot: bool
    username: NotRequired[str]
    absence: NotRequired[Literal["left", "missed"]]


class Contracts(TypedDict):
    kind: Literal["misere", "no_trumps", "open_misere", "suit"]
    bid: int
    made: int


class Partnership(TypedDict):
    partner: Player
    games: int
    won: int


class Rating(TypedDict):
    rating: int
    games: int
    provisional: bool


class RatingPoint(TypedDict):
    at: int
    rating: int


class RatingForPlayers(TypedDict):
    rating: int
    games: int
    provisional: bool
    players: int
    graph: list[RatingPoint]


class Profile(TypedDict):
    player: Player
    games: int
    won: int
    slams: int
    contracts: list[Contracts]
    partners: list[Partnership]
    rating: Rating | None
    graph: list[RatingPoint]
    ratings: list[RatingForPlayers]


class Substitute(TypedDict):
    id: str
    name: str
    bot: bool
    username: NotRequired[str]
    absence: NotRequired[Literal["left", "missed"]]
    seat: int


class PastGame(TypedDict):
    id: str
    finished_at: int
    players: list[Player]
    substitutes: list[Substitute]
    sides: list[list[int]]
    scores: list[int]
    winner: int | None
    winners: list[int]
    outcome: Literal["abandoned", "conceded", "tied", "won"]
    hands: int
    private: bool
    rated: bool
    seat: int
    result: Literal["abandoned", "left", "lost", "missed", "tied", "won"]
    heading: str
    text: str
    notes: list[str]
    rating_change: NotRequired[int]
    note: NotRequired[str]


class PastGames(TypedDict):
    games: list[PastGame]
    next: str | None


class Leader(TypedDict):
    rating: int
    games: int
    provisional: bool
    player: Player


class Leaderboard(TypedDict):
    leaders: list[Leader]


class Step(TypedDict):
    text: str
    held: list[list[Card]]
    aside: list[Card]
    trick: list[SeatCard]
    tricks: list[int]
    contract: SeatBid | None
    trumps: Suit | None
    left_bower_suit: Suit | None
    to_act: int | None
    out: list[int]
    piles: NotRequired[list[list[PileView]]]
    called: NotRequired[Card]
    partner: NotRequired[int]
    seat: NotRequired[int]
    name: NotRequired[str]
    move: NotRequired[MoveMade]
    winner: NotRequired[int]


class SetDeal(TypedDict):
    dealer: int
    hands: list[list[Card]]
    kitty: list[Card]
    piles: list[list[list[Card]]]


class SetMove(TypedDict):
    bid: NotRequired[Bid]
    cards: NotRequired[list[Card]]
    card: NotRequired[Card]
    suit: NotRequired[Suit]
    call: NotRequired[Card]


class Practice(TypedDict):
    scores: list[int]
    moves: list[SetMove]
    step: int
    levels: list[Literal["expert", "novice", "seasoned", "steady"] | None]


class Again(TypedDict):
    name: str
    rules: Rules
    deals: list[SetDeal]
    practice: Practice


class Replay(TypedDict):
    steps: list[Step]
    summary: HandScored
    sides: list[list[int]]
    seat_names: list[str]
    again: Again
    outcome: NotRequired[Literal["abandoned", "conceded", "tied", "won"]]
    ending: NotRequired[str]
    winner: NotRequired[int]
    winners: NotRequired[list[int]]
    line_from: NotRequired[int]


class RatingChange(TypedDict):
    rating: int
    change: int


class GameResult(TypedDict):
    headline: str
    notes: list[str]
    sides: list[str]
    holders: list[list[str]]
    names: dict[str, str]
    ratings: dict[str, RatingChange]


class ReviewProgress(TypedDict):
    done: int
    total: int
    early: int


class Person(TypedDict):
    id: str
    name: str
    bot: bool
    username: str | None


class Me(TypedDict):
    user: Person
    operator: NotRequired[bool]
    silenced: NotRequired[bool]


class SignedIn(TypedDict):
    token: str
    user: Person


class ServerInfo(TypedDict):
    version: str
    invite_url: str | None
    members_only: bool
    languages: list[str]


class OptionGroup(TypedDict):
    name: str
    options: list[str]
    title: str


class BotLevel(TypedDict):
    default: bool
    description: str
    label: str
    name: Literal["expert", "novice", "seasoned", "steady"]


class Choice(TypedDict):
    description: str
    label: str
    requires: NotRequired[dict[str, str | int | bool | None]]
    suggests: NotRequired[dict[str, str | int | bool | None]]
    value: str | int | bool | None


class Numbers(TypedDict):
    least: int
    most: int
    step: int


class Option(TypedDict):
    choices: list[Choice]
    name: str
    numbers: NotRequired[Numbers]
    slow_choices: NotRequired[list[Choice]]
    title: str
    unless: NotRequired[list[dict[str, list[str | int | bool | None]]]]


class Preset(TypedDict):
    description: str
    label: str
    name: str
    rules: Rules


class Catalogue(TypedDict):
    default: Rules
    groups: list[OptionGroup]
    levels: list[BotLevel]
    options: list[Option]
    presets: list[Preset]
    settings: list[Option]


class Rung(TypedDict):
    bid: Bid
    value: int


class Section(TypedDict):
    text: str
    title: str


class Rulebook(TypedDict):
    bids: list[Rung]
    glossary: list[Section]
    house_rules: list[str]
    notes: dict[str, str]
    rules: Rules
    sections: list[Section]
    text: str


class Correction(TypedDict):
    scores: list[int]
    outcome: Literal["abandoned", "conceded", "tied", "won"]
    winner: int | None
    winners: list[int]
    note: str


class RecordedBid(TypedDict):
    bid: Bid
    by: NotRequired[str]
    seat: int


class RecordedCard(TypedDict):
    by: NotRequired[str]
    card: Card
    seat: int
    suit: NotRequired[Suit]


class RecordedHand(TypedDict):
    bids: list[RecordedBid]
    call: NotRequired[Card]
    claimer: NotRequired[int]
    dealer: int
    discarded_by: NotRequired[str]
    discards: list[Card]
    ended_by: Literal["abandonment", "claim", "concession", "passes", "play"]
    hands: list[list[Card]]
    joker_suit: NotRequired[Suit]
    kitty: list[Card]
    partner_discarded_by: NotRequired[str]
    partner_discards: NotRequired[list[Card]]
    piles: NotRequired[list[list[list[Card]]]]
    plays: list[RecordedCard]
    points: list[int]


class RecordedRules(TypedDict):
    all_pass: NotRequired[Literal["dealer_bids", "no_trumps", "redeal"]]
    auction: NotRequired[Literal["one_round", "open", "reentry", "suit_change"]]
    double_misere: NotRequired[bool]
    failed: NotRequired[Literal["subtract", "to_defenders"]]
    hands: NotRequired[int]
    inkles: NotRequired[bool]
    joker_follow: NotRequired[Literal["any", "not_renounced", "void"]]
    joker_forced: NotRequired[bool]
    joker_lead: NotRequired[Literal["any", "led", "not_renounced", "unled"]]
    joker_nomination: NotRequired[bool]
    kitty: NotRequired[int]
    last_raise: NotRequired[bool]
    minimum_bid: NotRequired[int]
    misere: NotRequired[Literal["after_seven", "any", "off"]]
    misere_joker: NotRequired[Literal["discarded", "kept"]]
    misere_kitty: NotRequired[bool]
    misere_rank: NotRequired[Literal["below_eight", "by_points"]]
    misere_value: NotRequired[int]
    no_trumps: NotRequired[bool]
    open_hand: NotRequired[Literal["after_first_trick", "before_lead"]]
    open_misere: NotRequired[
        Literal[
            "below_nine",
            "below_ten",
            "below_ten_hearts",
            "below_ten_no_trumps",
            "by_points",
            "highest",
            "off",
        ]
    ]
    open_misere_after: NotRequired[Literal["any", "seven"]]
    open_misere_value: NotRequired[int]
    players: NotRequired[int]
    preset: NotRequired[str]
    raise_to: NotRequired[Literal["any", "same_suit"]]
    redealer: NotRequired[Literal["next", "same"]]
    slam: NotRequired[bool]
    slam_score: NotRequired[Literal["at_least_250", "plus_100"]]
    target: NotRequired[int | Literal["none"]]
    teams: NotRequired[int]
    thrown_in: NotRequired[Literal["counts", "free"]]
    trick_points: NotRequired[bool]
    weak_hand: NotRequired[Literal["played", "redeal"]]
    win: NotRequired[Literal["any", "contract", "contract_capped"]]


class RecordedRestore(TypedDict):
    commitment: str
    from_hand: int
    secret: str


class RecordedShuffle(TypedDict):
    commitment: str
    entropy: list[str | None]
    restores: NotRequired[list[RecordedRestore]]
    secret: str
    set_hands: int
    version: int


class GameRecord(TypedDict):
    checksums: list[str]
    correction: NotRequired[Correction]
    daily: NotRequired[str]
    finished_at: int
    format: Literal[1, 2]
    hands: list[RecordedHand]
    id: str
    leavers: list[int]
    levels: NotRequired[list[Literal["expert", "novice", "seasoned", "steady"] | None]]
    outcome: Literal["abandoned", "conceded", "tied", "won"]
    players: list[Player]
    practice: NotRequired[bool]
    private: bool
    rated: bool
    round: NotRequired[int]
    rules: RecordedRules
    scores: list[int]
    set: bool
    shuffle: RecordedShuffle
    sides: list[list[int]]
    start: NotRequired[list[int]]
    started_at: int
    stopped: NotRequired[bool]
    substitutes: list[Substitute]
    tournament: NotRequired[str]
    winner: int | None
    winners: NotRequired[list[int]]


class Entrant(TypedDict):
    id: str
    name: str
    bot: bool
    username: NotRequired[str]
    level: NotRequired[Literal["expert", "novice", "seasoned", "steady"]]
    partner: NotRequired[str]
    withdrawn: NotRequired[bool]
    placed: NotRequired[bool]
    member: NotRequired[bool]
    note: NotRequired[str]


class RoundTable(TypedDict):
    table: str
    round: int
    number: int
    seats: list[str]
    over: bool
    started: bool
    hands: int
    scores: NotRequired[list[int]]
    stopped: NotRequired[bool]
    note: NotRequired[str]
    void: NotRequired[bool]
    result_by: NotRequired[Literal["director", "pad"]]
    pad: NotRequired[str]
    pad_scores: NotRequired[list[int]]


class Standing(TypedDict):
    rank: int
    players: list[str]
    score: int | float
    rounds: list[int | float]
    how: list[Literal["bye", "missed", "played", "void"]]
    difference: NotRequired[int | float]
    bot: NotRequired[bool]


class TournamentSettings(TypedDict):
    name: str
    cards: Literal["online", "real"]
    movement: Literal["planned", "winners_move"]
    ranked_by: Literal["points", "wins"]
    hands: int
    minutes: int | float
    break_seconds: int | float
    byes: bool
    accounts_only: bool
    best: int
    level: Literal["expert", "novice", "seasoned", "steady"]
    rules: Rules
    turn_seconds: int | float
    pace: Literal["instant", "normal", "relaxed"]
    private: bool
    pairs: bool
    summary: list[str]
    scoring: str


class Announcement(TypedDict):
    id: int
    at: int
    text: str


class Tournament(TypedDict):
    id: str
    name: str
    format: Literal["duplicate", "progressive", "round_robin", "swiss"]
    status: Literal["between", "entering", "over", "playing"]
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


class YourTable(TypedDict):
    table: str
    seat: int


class TournamentAction(TypedDict):
    command: Literal[
        "tournament.accept_link",
        "tournament.add",
        "tournament.add_names",
        "tournament.add_table",
        "tournament.add_time",
        "tournament.announce",
        "tournament.configure",
        "tournament.correct",
        "tournament.drop_member",
        "tournament.end_table",
        "tournament.enter",
        "tournament.finish",
        "tournament.hand_over",
        "tournament.offer_link",
        "tournament.pause",
        "tournament.remove",
        "tournament.rename",
        "tournament.repeat",
        "tournament.result",
        "tournament.resume",
        "tournament.start_round",
        "tournament.substitute",
        "tournament.void_round",
        "tournament.withdraw",
    ]
    label: str
    round: NotRequired[int]
    rounds_needed: NotRequired[int]
    needs: NotRequired[list[str]]
    note: NotRequired[str]
    caution: NotRequired[str]


class OwnPart(TypedDict):
    you: YourTable | None
    actions: list[TournamentAction]
    standing: str
    place: str | None
    pairing: str | None


class TournamentRow(TypedDict):
    id: str
    name: str
    format: Literal["duplicate", "progressive", "round_robin", "swiss"]
    status: Literal["between", "entering", "over", "playing"]
    round: int
    rounds: int
    entrants: int
    director: str
    yours: bool
    invited: NotRequired[bool]
    cards: NotRequired[Literal["online", "real"]]


class BoardResult(TypedDict):
    table: str
    number: int
    seats: list[str]
    bid: Bid | None
    bidder: int | None
    tricks: list[int]
    points: list[int]
    matchpoints: list[int]


class Board(TypedDict):
    hand: int
    top: int
    results: list[BoardResult]


class Boards(TypedDict):
    round: int
    commitment: str
    secret: str
    boards: list[Board]


class Night(TypedDict):
    id: str
    name: str
    finished_at: int


class LadderRow(TypedDict):
    rank: int
    player: Named
    points: int
    nights: list[int | None]


class Ladder(TypedDict):
    id: str
    name: str
    best: int
    nights: list[Night]
    ladder: list[LadderRow]


class Placing(TypedDict):
    id: str
    name: str
    finished_at: int
    format: Literal["duplicate", "progressive", "round_robin", "swiss"]
    series: str
    rank: int
    out_of: int
    score: int | float


class Placings(TypedDict):
    tournaments: list[Placing]


class FormatChoice(TypedDict):
    name: Literal["duplicate", "progressive", "round_robin", "swiss"]
    label: str
    description: str
    scoring: str
    pairs: bool


class Formats(TypedDict):
    formats: list[FormatChoice]
    settings: list[Option]


class DailyTry(TypedDict):
    table: str
    status: Literal["abandoned", "finished", "playing"]


class DailyResult(TypedDict):
    points: int
    bid: Bid | None
    seat: int | None
    tricks: int | None


class DailyHand(TypedDict):
    yours: DailyResult | None
    expert: DailyResult
    matchpoints: int | None
    top: int
    best: int
    average: int
    yours_text: str | None
    expert_text: str


class DailyRow(TypedDict):
    rank: int | None
    name: str
    username: str | None
    score: int | float
    table: str | None
    you: bool


class Daily(TypedDict):
    day: str
    today: bool
    ends_at: int
    time_zone: str
    previous: str | None
    about: str
    standing: str
    finished: int
    you: DailyTry | None
    seat: int
    hands: list[DailyHand]
    standings: list[DailyRow]
    share: str | None


class Member(TypedDict):
    id: str
    name: str
    nights: int
    came_last: NotRequired[bool]
    member: NotRequired[bool]
    username: NotRequired[str]
    partner: NotRequired[str]
    offered_to: NotRequired[str]


class FinishedNight(TypedDict):
    id: str
    name: str
    finished_at: int
    format: Literal["duplicate", "progressive", "round_robin", "swiss"]
    series: str


class RecentPartner(TypedDict):
    id: str
    name: str
    username: str | None
    games: int
    last_played: int
    online: bool


class Invite(TypedDict):
    table: str
    name: str
    inviter: Named
    readmitted: NotRequired[bool]


class Turn(TypedDict):
    table: str
    your_turn: bool


class PadRung(TypedDict):
    bid: Bid
    value: int
    misere: bool
    partner: bool


class PadLine(TypedDict):
    seat: int | None
    bid: Bid
    tricks: list[int]
    partner: int | None
    headline: str
    points: list[int]
    scores: list[int]
    why: list[str]


class PadHand(TypedDict):
    seat: int | None
    bid: Bid
    tricks: list[int]
    partner: int | None
    headline: str


class PadGame(TypedDict):
    scores: list[int]
    winners: list[int]


class PadNight(TypedDict):
    tournament: str
    heading: str
    note: str
    ends_at: int | None
    stopped: bool


class Pad(TypedDict):
    id: str
    seq: int
    names: list[str]
    sides: list[list[int]]
    rules: Rules
    changes: list[str]
    ladder: list[PadRung]
    no_contract: Literal["either", "played", "thrown_in"] | None
    game: int
    sheet: list[PadLine]
    uncounted: list[PadHand]
    scores: list[int]
    needs: list[str]
    dealer: int
    over: bool
    winners: list[int]
    result: str | None
    why_over: str | None
    wins: list[int]
    earlier: list[PadGame]
    closed: bool
    names_fixed: bool
    night: PadNight | None


class PadRow(TypedDict):
    id: str
    names: list[str]
    sides: list[list[int]]
    scores: list[int]
    wins: list[int]
    over: bool
    changed_at: int


class PushKey(TypedDict):
    public_key: str


class GroupMember(TypedDict):
    id: str
    name: str
    username: str | None
    bot: bool
    here: bool
    games: int
    won: int


class GroupPartnership(TypedDict):
    users: list[str]
    games: int
    won: int


class GroupTable(TypedDict):
    row: Row
    seat: int | None


class GroupYou(TypedDict):
    table: str | None
    gather_at: int


class Group(TypedDict):
    id: str
    name: str
    owner: str
    settings: SettingsView
    call_link: str | None
    members: list[GroupMember]
    partnerships: list[GroupPartnership]
    games: int
    tables: list[GroupTable]
    pads: list[PadRow]
    removed: list[Named]
    you: GroupYou


class GroupRow(TypedDict):
    id: str
    name: str
    owner: str
    members: int


class GroupMoved(TypedDict):
    group: str
    to: str


class GroupLeft(TypedDict):
    group: str
    message: str


class Gathering(TypedDict):
    group: str
    name: str
    by: Named
    text: str


class MadeGroup(TypedDict):
    group: str


class DeviceLink(TypedDict):
    code: str
    expires_at: int


class DeviceOffer(TypedDict):
    user: Person
    own: Person | None


class Attempt(TypedDict):
    command: Literal["bid", "discard", "play"]
    bid: NotRequired[Bid]
    cards: NotRequired[list[Card]]
    joker_suit: NotRequired[Suit]
    call: NotRequired[Card]
    card: NotRequired[Card]
    suit: NotRequired[Suit]


class Try(TypedDict):
    move: Attempt | None


class Position(TypedDict):
    view: View
    you: You
    tricks: list[PastTrick]
    events: list[
        BidMade | AuctionWon | Discarded | CardPlayed | PartnerShown | TrickWon | Turned | HandScored
    ]


class Verdict(TypedDict):
    result: Literal["illegal", "right", "shown", "wrong"]
    reason: str
    answer: NotRequired[Attempt]
    then: NotRequired[list[Position]]


class Lesson(TypedDict):
    id: str
    title: str
    steps: list[str]


class Course(TypedDict):
    introduction: str
    lessons: list[Lesson]


class LessonStep(TypedDict):
    title: str
    prompt: str
    position: Position
    next: str | None


class Puzzle(TypedDict):
    id: str
    difficulty: int
    prompt: str
    position: Position


class PuzzleVerdict(TypedDict):
    verdict: Verdict
    rating: int
    change: int | None


class ThemeProgress(TypedDict):
    theme: Literal["bid", "bower", "discard", "draw_trumps", "duck", "misere", "unblock"]
    label: str
    total: int
    tried: int
    solved: int


class PuzzleProgress(TypedDict):
    about: str
    rating: int
    daily: Literal["failed", "solved"] | None
    themes: list[ThemeProgress]


class HabitHand(TypedDict):
    game: str
    finished_at: int
    hand: int
    step: int
    text: str


class Habit(TypedDict):
    habit: Literal["discarding", "not_drawing_trumps", "overbidding", "underbidding"]
    label: str
    evidence: str
    count: int
    chances: int
    hands: list[HabitHand]
    theme: Literal["bid", "bower", "discard", "draw_trumps", "duck", "misere", "unblock"]
    offer: str


class Habits(TypedDict):
    games: int
    summary: str
    habits: list[Habit]


class CardsRead(TypedDict):
    cards: list[Card]
    wanted: int


class SpokenBid(TypedDict):
    who: str
    bid: Bid


class QuestionDraft(TypedDict):
    rules: Rules
    rules_text: str
    house_rules: list[str]
    pack: list[Card]
    hand: CardsRead
    kitty: CardsRead
    piles: CardsRead
    their_piles: CardsRead
    bids: list[SpokenBid]
    legal: list[Bid]
    contracts: list[Bid]
    sides: list[str]
    scores: list[int]


class BidChance(TypedDict):
    bid: Bid
    makes: float | None


class DiscardAdvice(TypedDict):
    contract: Bid
    cards: list[Card]
    joker_suit: Suit | None
    call: Card | None
    reason: str
    makes: float | None


class HandAdvice(TypedDict):
    bid: Bid
    reason: str
    choices: list[BidChance]
    assumes: str
    estimate: bool
    discard: DiscardAdvice | None


class AreaLost(TypedDict):
    area: Literal["bidding", "declaring", "defence", "discard"]
    points: int
    per_hand: float
    earlier: NotRequired[float]
    lately: NotRequired[float]
    trend: NotRequired[Literal["improving", "steady", "worsening"]]


class PointsLost(TypedDict):
    games: int
    hands: int
    areas: list[AreaLost]
    summary: str
    trend: NotRequired[Literal["improving", "steady", "worsening"]]


class Mistake(TypedDict):
    hand: int
    step: int
    prompt: str
    position: Position


class Mistakes(TypedDict):
    done: int
    total: int
    failed: list[int]
    summary: str
    mistakes: list[Mistake]
    stories: list[ToldStory]


class Policy(TypedDict):
    contact: str
    house_rules: str
    account_for_public_tables: bool
    account_for_chat: bool


class KeptFact(TypedDict):
    title: str
    text: str


class About(TypedDict):
    policy: Policy
    kept: list[KeptFact]
    report_days: int


class StoreHealth(TypedDict):
    kind: Literal["PostgreSQL", "Redis", "SQLite"]
    up: bool


class BackupHealth(TypedDict):
    at: int | None
    error: str | None


class CertificateHealth(TypedDict):
    domain: str
    expires_at: int | None
    error: str | None


class ProcessHealth(TypedDict):
    host: str
    pid: int
    version: str
    started_at: int
    connections: int
    memory: int | None
    memory_limit: int | None
    lag: int
    slow: dict[str, int]
    unkept: str | None


class Health(TypedDict):
    now: int
    version: str
    problems: list[str]
    people: int
    tables: int
    open_reports: int | None
    coach_queue: int | None
    live: StoreHealth
    archive: StoreHealth
    backup: BackupHealth | None
    certificate: CertificateHealth | None
    processes: list[ProcessHealth]


class ListedSeat(TypedDict):
    user: Person
    present: bool


class ListedTable(TypedDict):
    id: str
    name: str
    status: Literal["paused", "playing", "waiting"]
    private: bool
    rated: bool
    scores: list[int]
    host: Person | None
    people: list[ListedSeat]


class ListedTables(TypedDict):
    tables: list[ListedTable]
    unreadable: list[str]
    more: bool


class Online(TypedDict):
    user: Person
    connections: int
    tables: list[str]


class Everyone(TypedDict):
    people: list[Online]


class UserStatus(TypedDict):
    user: Person
    created_at: int
    banned: bool
    silenced: bool
    operator: bool


class FoundUsers(TypedDict):
    users: list[UserStatus]


class ReportedLine(TypedDict):
    user: str
    name: str
    text: str
    spectator: bool


class AbuseReport(TypedDict):
    id: str
    at: int
    expires_at: int
    table: str
    table_name: str
    user: str
    name: str
    about: UserStatus | None
    reporter: Person | None
    text: str
    chat: list[ReportedLine]
    closed: bool


class AbuseReports(TypedDict):
    reports: list[AbuseReport]
    next: str | None


class LoggedAction(TypedDict):
    id: str
    at: int
    by: str
    via: Literal["command", "page"]
    action: Literal[
        "allow_guests",
        "announce",
        "backup",
        "ban",
        "close_report",
        "close_table",
        "drop_code",
        "make_operator",
        "remove",
        "reopen_report",
        "require_account",
        "require_code",
        "reset_password",
        "restore",
        "set_contact",
        "set_house_rules",
        "silence",
        "unban",
        "unmake_operator",
        "unsilence",
        "withdraw_announcement",
    ]
    target: str
    detail: str
    text: str


class ActionLog(TypedDict):
    actions: list[LoggedAction]
    next: str | None


class StandingAnnouncement(TypedDict):
    text: str
    until: int


class OperatorSettings(TypedDict):
    policy: Policy
    invitation_code: str | None
    invitation_link: str | None
    announcement: StandingAnnouncement | None


class Update(PublicUpdate):
    you: You | None
    actions: list[Action]
    prompts: NotRequired[list[Prompt]]
    history: NotRequired[History]
    next_table: NotRequired[str]
    cannot_sit: NotRequired[str]


class TournamentUpdate(Tournament, OwnPart):
    now: int


class Dismissal(TypedDict):
    table: str
    code: str
    message: str
    id: str


class HintedMove(TypedDict):
    command: Literal["bid", "discard", "play"]
    bid: NotRequired[Bid]
    card: NotRequired[Card]
    cards: NotRequired[list[Card]]
    suit: NotRequired[Suit]
    joker_suit: NotRequired[Suit]
    call: NotRequired[Card]


class Hint(TypedDict):
    hint: HintedMove
    reason: str
