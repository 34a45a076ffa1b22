"""Decisions on bids, discards and cards. Whether a move is legal, the engine says as it is applied."""

from ...protocol import commands as c
from ...protocol.users import Person
from .. import entries as e
from . import guards
from .deadlines import yet_to_go_on
from .decisions import decides
from .table import Table


@decides(c.MakeBid, c.MakeDiscard, c.PlayCard)
def move(table: Table, caller: Person, command: c.MakeBid | c.MakeDiscard | c.PlayCard) -> e.Change | None:
    number, made = guards.own_seat(table, caller), command.move
    if (
        command.turn != table.turn
        and (earlier := table.made_on(command.turn))
        and (earlier.seat, earlier.move) == (number, made)
    ):
        return None
    guards.own_turn(table, number, command.turn)
    return e.Moved.of(number, made)


@decides(c.GoOn, stages=["playing"])
def go_on(table: Table, caller: Person, command: c.GoOn) -> e.Change | None:
    number = guards.own_seat(table, caller)
    return e.WentOn(number) if command.turn == table.turn and number in yet_to_go_on(table) else None
