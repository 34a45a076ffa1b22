"""Decisions on who sits where."""

from collections.abc import Iterator, Sequence

from fivehundred.seats import SEAT_NAMES

from ...protocol import commands as c
from ...protocol import limits
from ...protocol.refusals import Forbidden, SeatTaken, Stale
from ...protocol.terms import DEFAULT_LEVEL, Level
from ...protocol.users import Person
from . import changes as e
from . import guards
from .absence import come_back
from .apply import next_host
from .table import Caller, Table

HOUSE_BOTS = [
    Person(f"bot:{name.lower()}", name, bot=True) for name in ("Magpie", "Galah", "Wren", "Rosella")
]


def is_house_bot(user: str) -> bool:
    return any(bot.id == user for bot in HOUSE_BOTS)


def watch(table: Table, caller: Caller, _: c.Watch) -> e.Change | None:
    if not table.may_watch(caller.id):
        raise Forbidden("The host has closed this table to spectators.")
    return None if table.seat_of(caller.id) is None else _resume(table, caller)


def join(table: Table, caller: Caller, command: c.Join, ready: bool = False) -> e.Change | None:
    if table.seat_of(caller.id) is not None:
        return _resume(table, caller)
    if any(seat and seat.successor and seat.successor.id == caller.id for seat in table.seats):
        return None
    guards.not_over(table)
    _check_welcome(table, caller.person)
    former = [number for number, person in table.holders if person.id == caller.id]
    # A rated seat is free to nobody but its own player.
    own = [n for n in former if table.settings.rated and table.at(n).open and not table.at(n).successor]
    free = table.free_seats or own
    if not free:
        raise SeatTaken("Every seat at this table is taken.")
    wanted = next((n for n in former if n in free), free[0]) if command.seat is None else command.seat
    if wanted not in free:
        raise _taken(wanted)
    _check_may_hold(table, caller.person, wanted)
    asked_for = table.seat_awaited_by(caller.id)
    if table.started:
        return e.SeatPromised(wanted, caller.person, asked_for)
    return e.Seated(wanted, caller.person, ready, caller.protocol, asked_for)


def leave(table: Table, caller: Caller, _: object = None) -> e.Change | None:
    if caller.id not in table.members:
        return None
    host = next_host(table, caller.id) if table.is_host(caller.id) else table.host
    playing = table.started and table.seat_of(caller.id) is not None
    return e.Left(caller.id, host, next(_spare_bots(table)) if playing else None)


def ready(table: Table, caller: Caller, command: c.Ready) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if table.at(number).ready:
        return None
    guards.not_started(table)
    return e.Readied(number, command.entropy)


def change_seat(table: Table, caller: Caller, command: c.ChangeSeat) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if number == command.seat:
        return None
    guards.not_started(table)
    if command.seat in table.people:
        raise _taken(command.seat)
    return e.SeatChanged(number, command.seat)


def swap(table: Table, caller: Caller, command: c.Swap) -> e.Change | None:
    if not table.is_host(caller.id):
        raise Forbidden("Only the host can swap two seats.")
    if command.key in table.recent_keys:
        return None
    guards.not_started(table)
    one, other = command.seats
    return None if table.seats[one] is table.seats[other] else e.SeatChanged(one, other, command.key)


def add_bot(table: Table, caller: Caller, command: c.AddBot) -> e.Change | None:
    _check_host_or_player(table, caller)
    level = command.level or DEFAULT_LEVEL
    if seat := table.seats[command.seat]:
        if seat.level == level:
            return None
        raise _taken(command.seat)
    return _seat_bots(table, [command.seat], level)


def fill(table: Table, caller: Caller, command: c.Fill) -> e.Change | None:
    _check_host_or_player(table, caller)
    empty = [number for number, seat in enumerate(table.seats) if seat is None]
    return _seat_bots(table, empty, command.level or DEFAULT_LEVEL) if empty else None


def remove(table: Table, caller: Caller, command: c.Remove) -> e.Change | None:
    _check_host_or_player(table, caller)
    seat = table.seats[command.seat]
    if seat is None or command.user not in (None, seat.person.id):
        return None
    # Strangers cannot phone a host who has wandered off, so they may free the seat themselves.
    if not table.is_host(caller.id) and (seat.present or table.settings.private):
        raise Forbidden("Only the host can remove a player or a bot.")
    guards.not_started(table)
    return leave(table, caller) if seat.person.id == caller.id else e.Removed(command.seat)


def ask_seat(table: Table, caller: Caller, command: c.AskSeat) -> e.Change | None:
    if not table.settings.private:
        raise Forbidden("A seat can be asked for only at a private table.")
    if table.settings.rated:
        raise Forbidden("A seat in a rated game cannot change hands. If it is yours, sign in.")
    own = table.seat_of(caller.id)
    own = table.seat_awaited_by(caller.id) if own is None else own
    if own == command.seat:
        return None
    if own is not None:
        raise Forbidden("You already have a seat here, or have asked for one.")
    guards.not_over(table)
    _check_may_hold(table, caller.person, command.seat)
    seat = table.seats[command.seat]
    if seat is None:
        raise Forbidden("That seat is empty, so there is no need to ask: join the table.")
    if seat.successor or (seat.present and not seat.open):
        raise SeatTaken("That seat is in use. You can ask for one whose player is away.")
    return e.SeatAsked(command.seat, caller.person)


def answer_seat(table: Table, caller: Caller, command: c.AnswerSeat) -> e.Change | None:
    host_is_playing = any(seat.present and table.is_host(seat.person.id) for seat in table.people.values())
    if not table.is_host(caller.id) and (host_is_playing or table.seat_of(caller.id) is None):
        raise Forbidden("Only the host can give a seat to someone.")
    seat = table.seats[command.seat]
    if seat and seat.asked_by and seat.asked_by.id == command.user:
        guards.not_over(table)
        if command.accept:
            # Much may have changed since they asked.
            _check_may_hold(table, seat.asked_by, command.seat)
        return e.SeatAnswered(command.seat, command.accept)
    given = command.seat in (table.seat_of(command.user), table.seat_awaited_by(command.user))
    if given == command.accept:
        return None
    raise Stale("That request for the seat no longer stands.")


def _check_may_hold(table: Table, person: Person, number: int) -> None:
    """Every way into a seat comes through here, at the moment that the seat is given."""
    _check_welcome(table, person)
    held = {seat for seat, holder in table.holders if holder.id == person.id}
    for other, seat in enumerate(table.seats):
        if seat and person.id in (seat.person.id, seat.successor and seat.successor.id):
            held.add(other)
    if held - {number}:
        raise Forbidden(f"{person.name} has held another seat in this game, so cannot take this one.")
    if table.settings.rated and not person.can_be_rated:
        raise Forbidden("This game is rated, so it is for people with an account. Sign in, or watch.")
    if not held and len(table.holders) >= limits.PLAYERS_IN_A_GAME:
        raise Forbidden(f"A game can have at most {limits.PLAYERS_IN_A_GAME} players from start to end.")


def _check_welcome(table: Table, person: Person) -> None:
    if person.id in table.removed:
        raise Forbidden("The host has removed you from this table.")


def _check_host_or_player(table: Table, caller: Caller) -> None:
    if not table.is_host(caller.id) and table.seat_of(caller.id) is None:
        raise Forbidden("Only the host or a seated player can do that.")


def _resume(table: Table, caller: Caller) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if table.at(number).person != caller.person and not table.over:
        return e.Renamed(number, caller.person)
    return come_back(table, caller)


def _seat_bots(table: Table, numbers: Sequence[int], level: Level) -> e.Change:
    guards.not_started(table)
    if table.settings.rated:
        raise Forbidden("A rated game is for four people. To play with bots, make the table unrated.")
    return e.BotsSeated(tuple(zip(numbers, _spare_bots(table), strict=False)), level)


def _spare_bots(table: Table) -> Iterator[Person]:
    return (bot for bot in HOUSE_BOTS if table.seat_of(bot.id) is None)


def _taken(number: int) -> SeatTaken:
    return SeatTaken(f"The {SEAT_NAMES[number]} seat is taken.")
