"""Decisions on bids, discards and cards."""

from fivehundred import Bid, Discard, Game, IllegalMove, Move, Phase, Play
from fivehundred.scoring import Result

from ...protocol.refusals import AgainstTheRules
from ...protocol.users import Person
from . import changes as e
from . import guards
from .apply import after_move
from .table import Table


def move(table: Table, user: Person, turn: int, made: Move) -> e.Change | None:
    number = guards.own_seat(table, user)
    if table.sent_on(turn) == (number, made):
        return None
    guards.own_turn(table, number, turn)
    try:
        return moved(table, number, made, by_bot=False)
    except IllegalMove as error:
        raise AgainstTheRules(str(error)) from None


def moved(table: Table, number: int, made: Move, *, by_bot: bool) -> e.Moved:
    return e.Moved(
        number,
        bid=made if isinstance(made, Bid) else None,
        discard=made if isinstance(made, Discard) else None,
        play=made if isinstance(made, Play) else None,
        by_bot=by_bot,
        result=new_result(table.game, after_move(table.game, made, None)),
    )


def new_result(before: Game, after: Game) -> Result | None:
    return after.sheet[-1].result if len(after.sheet) > len(before.sheet) else None


def go_on(table: Table, user: Person, turn: int) -> e.Change | None:
    number = guards.own_seat(table, user)
    # A summary that has already gone needs no more going on from.
    if turn != table.turn or table.game.phase is not Phase.SCORED or number in table.gone_on:
        return None
    return e.WentOn(number)
