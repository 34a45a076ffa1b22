"""One game of a duplicate match."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from ...bids import Bid
from ...cards import Card
from ...deal import Deal
from ...errors import FiveHundredError, IllegalMove
from ...game import Game
from ...moves import Discard, Play
from ...records.json_fields import Json
from ...rules import Rules
from ...scoring import is_made
from ..levels import Bot
from .complaints import judge
from .records import record_of

# Bots that always pass would never finish. A game that gets this far is a tie.
MOST_DEALS = 200
KINDS = ("suit", "no_trumps", "misere", "open_misere")


class BotFailed(FiveHundredError):
    """A bot raised an error, or made a move that the rules forbid."""


class Player(NamedTuple):
    """A named bot. `make` is given a seed, and makes one for one seat of one game. `close` ends that."""

    name: str
    make: Callable[[int], Bot]
    close: Callable[[Any], None] | None = None


Side = tuple[Player, Player]


@dataclass(slots=True)
class SideStats:
    """What one side did: contracts by kind, and complaints by name."""

    bid: Counter[str] = field(default_factory=Counter)
    made: Counter[str] = field(default_factory=Counter)
    chances: Counter[str] = field(default_factory=Counter)
    offences: Counter[str] = field(default_factory=Counter)

    def add(self, other: "SideStats") -> None:
        self.bid += other.bid
        self.made += other.made
        self.chances += other.chances
        self.offences += other.offences


@dataclass(frozen=True, slots=True)
class GameResult:
    """How a game went for the first side: its share of the win, and its `lead` over the others' mean."""

    number: int
    won: float
    lead: float
    hands: int
    passed_out: int
    finished: bool
    conduct: tuple[SideStats, SideStats]


def play_game(
    sides: Sequence[Side], rules: Rules, seed: int, number: int, save: Callable[[Json], None] | None = None
) -> GameResult:
    """Play one game of a match.

    Games come in rotations, which have the same deals and dealers. In each the first of `sides` takes every
    side of the table in turn, and the second fills the other seats. `save` is given the record, even if
    a bot fails.
    """
    variant = rules.variant
    rotation, first_team = divmod(number, len(variant.sides))
    dealing, seeding = Random(f"deals {seed} {rotation}"), Random(f"bots {seed} {rotation}")
    conduct = (SideStats(), SideStats())
    seats, game = [], Game(rules)
    with ExitStack() as closing:
        for seat in variant.seats:
            side = int(variant.side_of[seat] != first_team)
            player = sides[side][seat // len(variant.sides) % 2]
            seats.append(_Seat(player, seeding.getrandbits(31), conduct[side], number))
            if player.close:
                closing.callback(player.close, seats[-1].bot)
        try:
            while not game.outcome and len(game.sheet) < MOST_DEALS:
                game = game.deal(Deal.shuffled(dealing, rules, game.next_dealer))
                while game.to_act is not None:
                    game = seats[game.to_act].move(game, game.to_act)
        finally:
            if save:
                save(record_of(game, [each.name for each in seats], seed, number))
    for hand, _ in game.sheet:
        if contract := hand.contract:
            theirs = seats[contract.seat].conduct
            theirs.bid[_kind_of(contract.bid)] += 1
            theirs.made[_kind_of(contract.bid)] += is_made(
                hand.rules, contract, hand.tricks_won, hand.tricks.partner
            )
    others = [score for team, score in enumerate(game.scores) if team != first_team]
    return GameResult(
        number=number,
        won=share_of_win(game, first_team),
        lead=game.scores[first_team] - fmean(others),
        hands=len(game.sheet),
        passed_out=sum(hand.contract is None for hand, _ in game.sheet),
        finished=game.outcome is not None,
        conduct=conduct,
    )


def share_of_win(game: Game, team: int) -> float:
    """Joint winners share a game, as do those who tie for the lead, and everyone in one that was stopped."""
    sharing = game.winners or [
        side for side, score in enumerate(game.scores) if not game.outcome or score == max(game.scores)
    ]
    return (team in sharing) / len(sharing)


def _kind_of(bid: Bid) -> str:
    if bid.is_misere:
        return "open_misere" if bid is Bid.OPEN_MISERE else "misere"
    return "suit" if bid.trumps else "no_trumps"


class _Seat:
    def __init__(self, player: Player, seed: int, conduct: SideStats, number: int) -> None:
        self.name, self.conduct, self.number = player.name, conduct, number
        try:
            self.bot = player.make(seed)
        except (Exception, SystemExit) as error:
            raise BotFailed(f"{self.name} could not be made: {type(error).__name__}: {error}") from error

    def move(self, game: Game, seat: int) -> Game:
        known = game.knowledge(seat)
        try:
            chosen: object = self.bot.choose(known)
        except BotFailed as error:
            raise self._failure(game, seat, str(error)) from error
        except (Exception, SystemExit) as error:
            raise self._failure(game, seat, f"raised {type(error).__name__}: {error}") from error
        move = Play(chosen) if isinstance(chosen, Card) else chosen
        if not isinstance(move, Bid | Discard | Play):
            raise self._failure(game, seat, f"chose {move!r:.80}, which is not a Bid, Discard, Play or Card.")
        try:
            after = game.apply(move)
        except IllegalMove as error:
            raise self._failure(game, seat, f"made an illegal move, {move!r}: {error}") from error
        for complaint, offended in judge(known, move).items():
            self.conduct.chances[complaint] += 1
            self.conduct.offences[complaint] += offended
        return after

    def _failure(self, game: Game, seat: int, what: str) -> BotFailed:
        seat_name = game.rules.variant.seat_names[seat]
        where = f"as {seat_name} in hand {len(game.sheet) + 1} of game {self.number + 1}"
        return BotFailed(f"{self.name}, {where}, {what}")
