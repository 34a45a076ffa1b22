"""Decisions on bids, discards and cards."""

from fivehundred import Game, IllegalMove, Move
from fivehundred.scoring import Result

from ...protocol import commands as c
from ...protocol.refusals import AgainstTheRules
from . import changes as e
from . import guards
from .apply import after_move
from .deadlines import yet_to_go_on
from .table import Caller, Table


def move(table: Table, caller: Caller, command: c.MakeBid | c.MakeDiscard | c.PlayCard) -> e.Change | None:
    number, made = guards.own_seat(table, caller), command.move
    if table.sent_on(command.turn) == (number, made):
        return None
    guards.own_turn(table, number, command.turn)
    try:
        return moved(table, number, made, by_bot=False)
    except IllegalMove as error:
        raise AgainstTheRules(str(error)) from None


def moved(table: Table, number: int, made: Move, *, by_bot: bool) -> e.Moved:
    return e.Moved(number, made, by_bot, new_result(table.game, after_move(table.game, made, None)))


def new_result(before: Game, after: Game) -> Result | None:
    return after.sheet[-1].result if len(after.sheet) > len(before.sheet) else None


def go_on(table: Table, caller: Caller, command: c.GoOn) -> e.Change | None:
    number = guards.own_seat(table, caller)
    return e.WentOn(number) if command.turn == table.turn and number in yet_to_go_on(table) else None
