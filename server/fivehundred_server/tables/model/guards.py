"""Checks that many decisions share. Each raises a refusal if it fails."""

from ...protocol.refusals import Banned, Forbidden, NotYourTurn, Stale
from ...protocol.users import Person
from .table import Seat, Table


def own_seat(table: Table, caller: Person) -> int:
    number = table.seat_of(caller.id)
    if number is None:
        raise Forbidden("Only a player seated at this table can do that.")
    return number


def host(table: Table, caller: Person, deed: str) -> None:
    if not table.is_host(caller.id):
        raise Forbidden(f"Only the host can {deed}.")


def host_or_player(table: Table, caller: Person) -> None:
    if not table.is_host(caller.id) and table.seat_of(caller.id) is None:
        raise Forbidden("Only the host or a seated player can do that.")


def host_not_just_away(table: Table, caller: Person, seat: Seat) -> None:
    """A host who has gone to send the link keeps their seat and their table for a while."""
    if table.is_host(seat.person.id) and caller.id != seat.person.id and not (table.started or table.stalled):
        raise Forbidden(
            f"{seat.person.name} is the host, and keeps their seat until they have been away for two minutes."
        )


def not_banned(table: Table, user: str) -> None:
    if table.is_banned(user):
        raise Banned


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
    to_act = table.game.to_act
    if to_act == number and turn == table.turn and table.paused_at is None:
        return
    not_paused(table)
    current_turn(table, turn)
    if to_act is None:
        raise NotYourTurn("The game is over." if table.over else "No hand is in play yet.")
    raise NotYourTurn(f"It is {table.at(to_act).person.name}'s turn.")
