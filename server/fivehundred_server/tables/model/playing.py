"""Decisions on bids, discards and cards. Whether a move is legal, the engine says as it is applied."""

from fivehundred_words import m

from ...protocol import commands as c
from ...protocol.refusals import Forbidden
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


@decides(c.AutoPlay, stages=["waiting", "playing"])
def auto_play(table: Table, caller: Person, command: c.AutoPlay) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if not table.kind.plays_forced_cards:
        raise Forbidden(m.refusal.auto_play_needs_slow())
    if table.at(number).auto_play == command.on:
        return None
    guards.not_over(table)
    return e.AutoPlayChanged(number, command.on)


@decides(c.GoOn, stages=["playing"])
def go_on(table: Table, caller: Person, command: c.GoOn) -> e.Change | None:
    number = guards.own_seat(table, caller)
    return e.WentOn(number) if command.turn == table.turn and number in yet_to_go_on(table) else None
