"""Playing one hand again, with bots, from the same position and score."""

from collections.abc import Iterable

from msgspec.structs import replace

from fivehundred import Game, IllegalMove, Move
from fivehundred_words import Message, m, sentences

from ...protocol import commands as c
from ...protocol.refusals import BadRequest
from ...protocol.terms import Level
from ...protocol.users import Person
from .. import entries as e
from ..entries import Practice, Reserved
from .house_bots import HOUSE_BOTS
from .table import Table

# Takes the seats that people had.
_SUBSTITUTE: Level = "expert"


def arranged(created: e.Created, host: Person, asked: c.Practice, seat: int | None) -> e.Created:
    """A new table, made into the practice that its host asked for."""
    rules = created.settings.rules
    if len(created.deals) != 1 or seat is None or seat >= rules.players:
        raise BadRequest(m.request.practice_deal(last=rules.players - 1))
    if len(asked.scores) != len(rules.sides):
        raise BadRequest(m.request.practice_scores(sides=len(rules.sides)))
    if len(asked.levels) not in (0, rules.players):
        raise BadRequest(m.request.practice_levels(seats=rules.players))
    dealt = Game(rules, asked.scores).deal(created.deals[0])
    played = _after(dealt, asked.moves)
    if asked.step > len(asked.moves) - (played.to_act is None):
        raise BadRequest(m.request.practice_step())
    bots = (bot for bot in HOUSE_BOTS if bot.name.casefold() != host.name.casefold())
    reserved = tuple(
        Reserved(host, None) if number == seat else Reserved(next(bots), level or _SUBSTITUTE)
        for number, level in enumerate(asked.levels or [None] * rules.players)
    )
    practice = Practice(asked.scores, _moves_in(played), asked.step)
    return replace(created, reserved=reserved, practice=practice)


def move_as_before(table: Table) -> Move | None:
    """The next move of the first time, until the play departs from it."""
    if table.practice is None:
        return None
    made, before = _moves_in(table.game), table.practice.moves
    return before[len(made)].move if len(made) < len(before) and before[: len(made)] == made else None


def comparison(table: Table, practice: Practice) -> Message:
    """How a finished practice went, beside the first time."""
    game, said = table.game, m.result.practice_uncounted()
    dealt = Game(game.rules, practice.scores).deal(table.set_deals[0])
    first = _after(dealt, practice.moves)
    if not (first.sheet and table.people and game.hand and game.hand.ended_by in ("play", "claim", "passes")):
        return said
    side = table.side_of(next(iter(table.people)))
    now, then = (each.sheet[0].result.points[side] for each in (game, first))
    return sentences(m.result.practice_score(now=now, then=then), said)


def _after(game: Game, moves: Iterable[c.SetMove | e.Moved]) -> Game:
    for number, made in enumerate(moves, 1):
        try:
            game = game.apply(made.move)
        except IllegalMove as error:
            raise BadRequest(m.error.practice_move(number=number, problem=error.message)) from None
    return game


def _moves_in(game: Game) -> tuple[e.Moved, ...]:
    assert game.hand is not None
    return tuple(e.Moved.of(seat, move) for seat, move, _ in game.hand.moves)
