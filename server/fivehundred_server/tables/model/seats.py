"""The part of applying a change that moves people into, out of and between seats."""

from typing import Any

from msgspec.structs import replace

from ...protocol import limits
from ...protocol.users import Person
from .. import entries as e
from .table import Seat, Table

_MOST_WALKED_OUT = 32


def put(table: Table, number: int, seat: Seat | None) -> Table:
    seats = list(table.seats)
    seats[number] = seat
    return replace(table, seats=tuple(seats))


def edit(table: Table, number: int, **changes: Any) -> Table:
    return put(table, number, replace(table.at(number), **changes))


def awake(table: Table, number: int) -> Table:
    """A person has acted, which ends their run of timeouts and any stand-in."""
    seat = table.at(number)
    if not (seat.timeouts or seat.stand_in):
        return table
    return edit(table, number, timeouts=0, stand_in_since=None, stand_in_asked=False)


def nobody_ready(table: Table) -> Table:
    for number in table.people:
        table = edit(table, number, ready=False)
    return table


def timed(before: Table, after: Table, at: int) -> Table:
    """Note when each person in the waiting room went away, and began or ceased to hold up the start."""
    were = {seat.person.id: seat for seat in before.people.values()}
    for number, seat in after.people.items():
        was = were.get(seat.person.id)
        since = was.since if was and before.holds_up_the_start(was) == after.holds_up_the_start(seat) else at
        away_since = (seat.away_since or at) if after.is_away(seat) else None
        after = edit(after, number, since=since, away_since=away_since)
    host = after.host_seat
    still_gone = host is not None and after.is_away(host) and before.is_host(host.person.id)
    return replace(after, stalled=after.stalled and still_gone)


def resized(table: Table, count: int) -> Table:
    """Everyone keeps their seat if it is still there, or else takes an empty one, or a bot's."""
    kept = [*table.seats[:count], *[None] * (count - len(table.seats))]
    for seat in table.seats[count:]:
        if seat and seat.level is None:
            empty = [number for number, other in enumerate(kept) if other is None]
            kept[(empty or [n for n, other in enumerate(kept) if other and other.level])[0]] = seat
    return replace(table, seats=tuple(kept))


def swapped(table: Table, one: int, other: int) -> Table:
    order = list(range(len(table.seats)))
    order[one], order[other] = order[other], order[one]
    return rearranged(table, tuple(order))


def rearranged(table: Table, order: tuple[int, ...]) -> Table:
    assert sorted(order) == list(range(len(table.seats)))
    after = replace(table, seats=tuple(table.seats[number] for number in order))
    # Nobody has their rating staked on a partner whom they have not seen.
    moved = [number for number in table.people if order[number] != number]
    return nobody_ready(after) if table.settings.rated and len(moved) > 1 else after


def next_host(table: Table, leaving: str) -> Person | None:
    others = [seat for seat in table.people.values() if seat.person.id != leaving]
    return min(others, key=lambda seat: (seat.person.bot, not seat.present)).person if others else None


def removed(table: Table, change: e.Removed) -> Table:
    seat = table.at(change.seat)
    walked_out, table = table.walked_out, _vacated(table, change.seat, change.bot)
    if seat.level is None:
        unseated = (*table.unseated[-_MOST_WALKED_OUT:], (seat.person.id, change.by is None))
        # Someone whose phone was locked did not choose to go, so quick play may bring them back.
        was_cut_off = change.by is None and not seat.present
        table = replace(table, unseated=unseated, walked_out=walked_out if was_cut_off else table.walked_out)
    if table.is_host(seat.person.id):
        table = replace(table, host=next_host(table, seat.person.id))
    ban = (seat.level is None and seat.present) if change.ban is None else change.ban
    return banned(table, seat.person) if ban else table


def banned(table: Table, person: Person) -> Table:
    return replace(table, banned=(*table.banned, person)[-limits.BANS_AT_A_TABLE :])


def left(table: Table, change: e.Left) -> Table:
    table = unawaited(table, change.user)
    if (number := table.seat_of(change.user)) is None:
        return replace(table, host=change.host)
    was_ready, table = table.at(number).ready, _vacated(table, number, change.bot)
    for other, seat in table.people.items():
        if was_ready and not seat.ready:
            table = edit(table, other, kept_waiting=True)
    return replace(table, host=change.host)


def unawaited(table: Table, user: str) -> Table:
    """Drop a user's request for a seat, or the promise of one."""
    if table.is_knocking(user):
        table = replace(table, knocking=None)
    for number, seat in enumerate(table.seats):
        if seat and seat.successor and seat.successor.id == user:
            table = edit(table, number, successor=None)
        if seat and seat.asked_by and seat.asked_by.id == user:
            table = edit(table, number, asked_by=None)
    return table


def withdrawn(table: Table, asked_for: int | None) -> Table:
    return table if asked_for is None else edit(table, asked_for, asked_by=None)


def seat_answered(table: Table, change: e.SeatAnswered) -> Table:
    seat = table.at(change.seat)
    assert seat.asked_by is not None
    if not change.accept:
        return withdrawn(table, change.seat)
    if seat.open or (seat.level and table.started):
        return edit(table, change.seat, asked_by=None, successor=seat.asked_by)
    if table.is_host(seat.person.id):
        table = replace(table, host=seat.asked_by)
    return taken_over(table, change.seat, seat.asked_by)


def taken_over(table: Table, number: int, person: Person) -> Table:
    # The process that has their connection will say that they are present.
    table = put(table, number, Seat(person, ready=table.started, present=False))
    known = not table.started or any(holder.id == person.id for _, holder in table.holders)
    holders = table.holders if known else (*table.holders, (number, person))
    return replace(table, holders=holders, host=table.host or person)


def renamed(table: Table, number: int, person: Person) -> Table:
    holders = tuple((seat, person if held.id == person.id else held) for seat, held in table.holders)
    host = person if table.is_host(person.id) else table.host
    return replace(edit(table, number, person=person), holders=holders, host=host)


def transferred(table: Table, user: str, person: Person) -> Table:
    if table.seat_of(user) is not None or table.seat_awaited_by(user) is not None:
        table = unawaited(table, person.id)  # The guest's place supersedes what the account had asked for.
    for number, seat in enumerate(table.seats):
        if seat and seat.person.id == user:
            table = edit(table, number, person=person, present=False)
        if seat and seat.successor and seat.successor.id == user:
            table = edit(table, number, successor=person)
        if seat and seat.asked_by and seat.asked_by.id == user:
            table = edit(table, number, asked_by=person)
    count = len(table.seats)
    first = tuple((number, person if held.id == user else held) for number, held in table.holders[:count])
    # A substitute's moves are marked with their id, so the old one stays in the record beside the new.
    later = table.holders[count:] + tuple((n, person) for n, held in table.holders[count:] if held.id == user)
    return replace(
        table,
        holders=first + later,
        host=person if table.is_host(user) else table.host,
        knocking=None if table.is_knocking(user) else table.knocking,
        personal_wins=tuple((person.id if who == user else who, wins) for who, wins in table.personal_wins),
    )


def deserted(table: Table) -> tuple[int, ...]:
    if not table.started:
        return ()
    gone = [n for n in range(len(table.seats)) if table.at(n).stand_in or table.has_changed_hands(n)]
    return tuple(number for number in dict.fromkeys((*table.deserted, *gone)) if number in gone)


def _vacated(table: Table, number: int, bot: Person | None) -> Table:
    """Empty a seat, or once the game has begun, give it to a bot to hold."""
    assert table.started == (bot is not None)
    if bot:
        return put(table, number, Seat(bot, "steady", ready=True, open=True))
    walked_out = (*table.walked_out[-_MOST_WALKED_OUT:], table.at(number).person.id)
    return replace(put(table, number, None), walked_out=walked_out)
