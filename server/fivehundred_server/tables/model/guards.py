"""Checks that many decisions share. Each raises a refusal if it fails."""

from ...protocol.refusals import Forbidden, NotYourTurn, Stale, UpdateNeeded
from .table import Caller, Table


def understands(caller: Caller, protocol: int) -> None:
    if caller.protocol < protocol:
        raise UpdateNeeded


def own_seat(table: Table, caller: Caller) -> int:
    number = table.seat_of(caller.id)
    if number is None:
        raise Forbidden("Only a player seated at this table can do that.")
    return number


def not_over(table: Table) -> None:
    if table.over:
        raise Forbidden("This game is over." if table.started else "This table has closed.")


def not_started(table: Table) -> None:
    not_over(table)
    if table.started:
        raise Forbidden("The game has already begun.")


def under_way(table: Table) -> None:
    not_over(table)
    if not table.started:
        raise Forbidden("The game has not begun.")


def not_paused(table: Table) -> None:
    if table.paused:
        raise Forbidden("The game is paused. Any player can resume it.")


def current_turn(table: Table, turn: int) -> None:
    if turn != table.turn:
        raise Stale("That came too late: the game has moved on.")


def own_turn(table: Table, number: int, turn: int) -> None:
    not_paused(table)
    current_turn(table, turn)
    to_act = table.game.to_act
    if to_act is None:
        raise NotYourTurn("The game is over." if table.over else "No hand is in play yet.")
    if to_act != number:
        raise NotYourTurn(f"It is {table.at(to_act).person.name}'s turn.")
