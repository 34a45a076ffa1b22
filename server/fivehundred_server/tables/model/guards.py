"""Checks that many decisions share. Each raises a refusal if it fails."""

from fivehundred_words import m

from ...protocol.refusals import Banned, Forbidden, NotYourTurn, Stale
from ...protocol.users import Person
from .table import Seat, Table


def own_seat(table: Table, caller: Person) -> int:
    number = table.seat_of(caller.id)
    if number is None:
        raise Forbidden(m.refusal.not_seated())
    return number


def host(table: Table, caller: Person, deed: str) -> None:
    if not table.is_host(caller.id):
        raise Forbidden(m.refusal.not_host(deed=deed))


def host_or_deputy(table: Table, caller: Person, deed: str) -> None:
    """Any player may answer for a host who is away, or has no seat."""
    seat = table.host_seat
    if (seat and not table.is_away(seat)) or table.seat_of(caller.id) is None:
        host(table, caller, deed)


def host_or_player(table: Table, caller: Person) -> None:
    if not table.is_host(caller.id) and table.seat_of(caller.id) is None:
        raise Forbidden(m.refusal.not_host_or_player())


def host_not_just_away(table: Table, caller: Person, seat: Seat) -> None:
    """A host who has gone to send the link keeps their seat and their table for a while."""
    if table.is_host(seat.person.id) and caller.id != seat.person.id and not (table.started or table.stalled):
        raise Forbidden(m.refusal.host_keeps_seat(name=seat.person.name))


def not_banned(table: Table, user: str) -> None:
    if table.is_banned(user):
        raise Banned


def not_over(table: Table) -> None:
    if table.over:
        raise Forbidden(m.refusal.game_over() if table.started else m.refusal.table_closed())


def not_started(table: Table) -> None:
    not_over(table)
    if table.started:
        raise Forbidden(m.refusal.already_begun())


def under_way(table: Table) -> None:
    not_over(table)
    if not table.started:
        raise Forbidden(m.refusal.not_begun())


def not_paused(table: Table) -> None:
    if table.paused:
        raise Forbidden(m.prompt.paused(by=table.pauser) if table.fixture else m.refusal.paused())


def current_turn(table: Table, turn: int) -> None:
    if turn != table.turn:
        raise Stale(m.refusal.too_late())


def own_turn(table: Table, number: int, turn: int) -> None:
    to_act = table.game.to_act
    if to_act == number and turn == table.turn and table.paused_at is None:
        return
    not_paused(table)
    current_turn(table, turn)
    if to_act is None:
        raise NotYourTurn(m.refusal.game_over() if table.over else m.refusal.no_hand_yet())
    raise NotYourTurn(m.refusal.not_your_turn(name=table.at(to_act).person.name))
