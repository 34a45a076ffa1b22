"""The part of applying a change that keeps a clock of hours or days, and what each player has seen."""

from msgspec.structs import replace

from ...clock import SECOND
from .. import entries as e
from . import seats
from .deadlines import warning
from .table import Table


def with_time_left(table: Table, at: int, least: int) -> Table:
    if not table.turn_seconds:
        return table
    return replace(table, clock_from=max(table.clock_from, at + least - round(table.turn_seconds * SECOND)))


def reminded(table: Table, at: int) -> Table:
    """However late it comes, a reminder leaves time to act on it."""
    return replace(with_time_left(table, at, warning(table) // 2), reminded_on=table.turn)


def time_given_back(table: Table, change: e.TimeGivenBack) -> Table:
    def later(since: int) -> int:
        return since + max(change.ended - max(change.began, since), 0)

    offer = table.offer and replace(table.offer, made_at=later(table.offer.made_at))
    return replace(table, clock_from=later(table.clock_from), offer=offer, given_back_to=change.ended)


def told(table: Table, change: e.Told) -> Table:
    count = table.at(change.seat).notices + 1
    return seats.edit(table, change.seat, told=change.occasion, notices=count, missed_restore=False)


def untold(table: Table, *numbers: int) -> Table:
    """These seats are to hear of their turn again, as it has been interrupted."""
    for number in numbers:
        if table.at(number).told:
            table = seats.edit(table, number, told="")
    return table


def noting_visit(table: Table, number: int, present: bool) -> Table:
    if present:
        return seats.edit(table, number, back_on=table.turn, missed_restore=False)
    return seats.edit(table, number, seen=table.progress)


def unseen(table: Table) -> Table:
    """After play is undone, whoever saw it has yet to see what takes its place."""
    for number, seat in table.people.items():
        if seat.seen > table.progress:
            table = seats.edit(table, number, seen=table.progress)
    return table
