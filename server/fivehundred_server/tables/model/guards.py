"""Conditions that many decisions share."""

from ...protocol.refusals import Forbidden, NotYourTurn, Stale
from ...protocol.users import Person
from .table import Table


def own_seat(table: Table, user: Person) -> int:
    number = table.seat_of(user.id)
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


def never_sat_elsewhere(table: Table, user: Person, number: int) -> None:
    if any(person.id == user.id and seat != number for seat, person in table.holders):
        raise Forbidden("You have held another seat in this game, so you cannot take this one.")
