"""The JSON shapes of profiles, past games and replays. A field that has its default is left out."""

from typing import Literal

from msgspec import Struct

from fivehundred import Card, Suit
from fivehundred.records.review import MoveMade
from fivehundred.scoring import Outcome
from fivehundred.variants import BySide

from ..protocol.commands import Practice, SetDeal
from ..protocol.terms import Absence, RulesJson, Sides
from ..protocol.updates import HandScored, PileView, SeatBid, SeatCard
from ..protocol.wording import Said

Result = Literal["won", "lost", "tied", "abandoned", "left", "missed"]
Kind = Literal["suit", "no_trumps", "misere", "open_misere"]
Area = Literal["bidding", "discard", "declaring", "defence"]
Trend = Literal["improving", "steady", "worsening"]


class _Response(Struct, omit_defaults=True):
    pass


class Player(_Response):
    """In a game, `absence` says that they left it, or made no move of their own."""

    id: str
    name: Said
    bot: bool
    username: str | None = None
    absence: Absence | None = None


class Substitute(Player, kw_only=True):
    seat: int


class Correction(_Response):
    """The director's word on a tournament's game. Its fields take the place of those that the play gave."""

    scores: BySide
    outcome: Outcome
    winner: int | None
    winners: tuple[int, ...]
    note: str


class PastGame(_Response):
    """A game as one player had it. `rated` says that it counted for their rating.

    A result that was corrected has the director's `note`. `heading`, `text` and `notes` say it all in words.
    """

    id: str
    finished_at: int
    players: list[Player]
    substitutes: list[Substitute]
    sides: Sides
    scores: BySide
    winner: int | None
    winners: tuple[int, ...]
    outcome: Outcome
    hands: int
    private: bool
    rated: bool
    seat: int
    result: Result
    heading: Said
    text: Said
    notes: list[Said]
    rating_change: int | None = None
    note: str | None = None


class PastGames(_Response):
    games: list[PastGame]
    next: str | None


class Contracts(_Response):
    kind: Kind
    bid: int
    made: int


class Partnership(_Response):
    partner: Player
    games: int
    won: int


class Rating(_Response):
    rating: int
    games: int
    provisional: bool


class RatingPoint(_Response):
    at: int
    rating: int


class RatingForPlayers(Rating):
    """A rating in the game for one number of players, with how it has changed."""

    players: int
    graph: list[RatingPoint]


class Profile(_Response):
    """`rating` and `graph` are for four players. `ratings` has each number that the player is rated in."""

    player: Player
    games: int
    won: int
    slams: int
    contracts: list[Contracts]
    partners: list[Partnership]
    rating: Rating | None
    graph: list[RatingPoint]
    ratings: list[RatingForPlayers]


class AreaLost(_Response):
    """Points lost to mistakes in one part of the game. `earlier` and `lately` are for each hand."""

    area: Area
    points: int
    per_hand: float
    earlier: float | None = None
    lately: float | None = None
    trend: Trend | None = None


class ReviewProgress(Struct):
    """`done` of the `total` hands are reviewed, and `early` others have had a first look for this reader."""

    done: int
    total: int
    early: int


class PointsLost(_Response):
    """Where a player's points go, over their latest reviewed `games`. Too few give no `trend`."""

    games: int
    hands: int
    areas: list[AreaLost]
    summary: Said
    trend: Trend | None = None


class Leader(Rating):
    player: Player


class Leaderboard(_Response):
    leaders: list[Leader]


class RatingChange(_Response):
    """`rating` is the player's after the game."""

    rating: int
    change: int


class GameResult(_Response):
    """A finished game in words, which its record does not have.

    `holders` has, for each hand, who had each seat. `names` are what to call each player, by id.
    `ratings` has, by id too, each whose rating the game counted for.
    """

    headline: Said
    notes: list[Said]
    sides: list[Said]
    holders: list[list[Said]]
    names: dict[str, Said]
    ratings: dict[str, RatingChange]


class Step(_Response):
    """A hand just after a move, or as dealt. A completed trick stays in `trick` for that step.

    `text` tells of the move, and `name` is whoever made it. `partner` is left out until the `called` card has
    been played.
    """

    text: Said
    held: tuple[tuple[Card, ...], ...]
    aside: tuple[Card, ...]
    trick: list[SeatCard]
    tricks: BySide
    contract: SeatBid | None
    trumps: Suit | None
    left_bower_suit: Suit | None
    to_act: int | None
    out: tuple[int, ...]
    piles: list[list[PileView]] | None = None
    called: Card | None = None
    partner: int | None = None
    seat: int | None = None
    name: Said | None = None
    move: MoveMade | None = None
    winner: int | None = None


class Again(_Response):
    """The fields of `table.create` that play a hand again, all but `seat`."""

    name: Said
    rules: RulesJson
    deals: list[SetDeal]
    practice: Practice


class Replay(_Response):
    """A hand, move by move. The last of a game has the game's `outcome`, its `ending`, and any `winners`.

    The line that makes a failed contract has `line_from`: the first of its steps that was not really played.
    """

    steps: list[Step]
    summary: HandScored
    sides: Sides
    seat_names: tuple[Said, ...]
    again: Again
    outcome: Outcome | None = None
    ending: Said | None = None
    winner: int | None = None
    winners: tuple[int, ...] = ()
    line_from: int | None = None
