"""Shows a game to one seat as a live table would, through the same views, so nothing hidden can leak."""

from collections.abc import Iterable, Sequence
from dataclasses import replace as changed
from typing import Self, cast

from msgspec.structs import replace

from fivehundred import Bid, Card, Discard, Game, IllegalMove, Move, Phase, Play, Suit
from fivehundred_words import Message, Text

from ..protocol.exercises import Attempt, MoveEvent, Position, Verdict
from ..protocol.users import Person
from ..tables import entries
from ..tables.entries import Settings
from ..tables.model.apply import apply
from ..tables.model.house_bots import HOUSE_BOTS
from ..tables.model.table import Seat, Table
from ..tables.views import view
from ..tables.views.events import events

# From the left. The course's partner is then the one in the first game.
_BOTS = [HOUSE_BOTS[index].name for index in (2, 0, 1)]


def parse_move(phase: Phase, written: str) -> Move:
    """A move as the course and the puzzles write it: `7H`, `5S+6S+7S`, or `JK:H` for a suit that is named."""
    if phase is Phase.AUCTION:
        return Bid(written)
    if "+" in written:
        return Discard(tuple(sorted(map(Card, written.split("+")))))
    card, _, suit = written.partition(":")
    return Play(Card(card), Suit(suit) if suit else None)


class Exercise:
    """A game in which `seat` is to move. The screen and the sentences call the seats by `names`."""

    def __init__(self, game: Game, seat: int, names: Sequence[str]) -> None:
        self.game, self.seat, self.names = game, seat, names

    @classmethod
    def against_bots(cls, game: Game, name: str) -> Self:
        """For four players, of whom the one to move has this name."""
        seat, around = game.to_act, [name, *_BOTS]
        assert seat is not None
        return cls(game, seat, [around[(other - seat) % len(around)] for other in game.rules.variant.seats])

    @property
    def position(self) -> Position:
        return self._position(self._table(self.game), [])

    def illegal(self, move: Move) -> Verdict | None:
        """The verdict on a move that breaks the rules, which should cost the player nothing."""
        try:
            self.game.apply(move)
        except IllegalMove as error:
            return Verdict("illegal", self._named(error.message))
        return None

    def right(self, move: Move, reason: Text, then: Iterable[Move] = ()) -> Verdict:
        """The player's move is made on their screen, and `then` any that follow it."""
        return Verdict("right", self._named(reason), Attempt.of(move), self._after([move, *then]))

    def shown(self, answer: Move, reason: Text, then: Iterable[Move] = ()) -> Verdict:
        return replace(self.right(answer, reason, then), result="shown")

    def wrong(self, reason: Text) -> Verdict:
        return Verdict("wrong", self._named(reason))

    def _named(self, reason: Text) -> Text:
        return reason.naming(self.names) if isinstance(reason, Message) else reason

    def _after(self, moves: Iterable[Move]) -> tuple[Position, ...]:
        positions, before = [], self._table(self.game)
        for move in moves:
            mover = before.game.to_act
            assert mover is not None
            after = replace(self._table(before.game.apply(move)), turn=before.turn + 1)
            happened = events(before, entries.Moved.of(mover, move), after)
            positions.append(self._position(after, cast(list[MoveEvent], happened)))
            before = after
        return tuple(positions)

    def _position(self, table: Table, happened: list[MoveEvent]) -> Position:
        seen = view.view(table)
        return Position(seen, view.you(table, self.seat), view.history(table, []).tricks, happened)

    def _table(self, game: Game) -> Table:
        settings = Settings(
            name="Practice",
            private=True,
            rules=game.rules,
            turn_seconds=0,
            pace="normal",
            spectators=False,
            take_backs=False,
            hints=False,
        )
        people = [Person(f"seat:{number}", name) for number, name in enumerate(self.names)]
        return replace(
            apply("", None, "", entries.Created(None, settings, "", "00" * 32), 0),
            seats=tuple(Seat(person, ready=True) for person in people),
            holders=tuple(enumerate(people)),
            started_at=0,
            # An exercise ends at the hand's score, even if that would win the game.
            game=changed(game, outcome=None, winner=None, winners=()),
        )
