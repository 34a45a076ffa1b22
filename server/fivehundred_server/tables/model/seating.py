"""Decisions on who sits where."""

from collections.abc import Iterator, Sequence
from random import SystemRandom

from fivehundred_words import Message, m, sentences

from ...protocol import commands as c
from ...protocol import limits
from ...protocol.refusals import ClosedToSpectators, Forbidden, Sealed, SeatTaken, Stale
from ...protocol.terms import DEFAULT_LEVEL, Level
from ...protocol.users import Person
from .. import entries as e
from . import guards
from .absence import arrive, come_back
from .decisions import decides
from .house_bots import HOUSE_BOTS
from .names import told_apart
from .seats import next_host
from .table import Table

_CHANCE = SystemRandom()


@decides(c.Watch)
def watch(table: Table, caller: Person, _: c.Watch) -> e.Change | None:
    guards.not_banned(table, caller.id)
    if not table.may_watch(caller.id):
        if table.kind.why_no_spectators:
            raise Forbidden(table.kind.why_no_spectators)
        if table.sealed:
            raise Sealed
        raise ClosedToSpectators(sentences(why_unseated(table, caller.id), m.refusal.no_spectators()))
    if (number := table.seat_of(caller.id)) is None:
        return None
    # A client watches again whenever it reconnects, which is no wish to end a stand-in that was asked for.
    on_return = arrive if table.at(number).stand_in_asked else come_back
    return _renamed(table, caller, number) or on_return(table, caller)


def why_unseated(table: Table, user: str) -> Message | None:
    by_time = dict(table.unseated).get(user)
    return None if by_time is None else m.prompt.unseated(by_time=by_time)


@decides(c.Join, stages=["waiting", "playing"])
def join(table: Table, caller: Person, command: c.Join, ready: bool = False) -> e.Change | None:
    if (number := table.seat_of(caller.id)) is not None:
        return _renamed(table, caller, number) or come_back(table, caller)
    if any(seat and seat.successor and seat.successor.id == caller.id for seat in table.seats):
        return None
    guards.not_over(table)
    guards.not_banned(table, caller.id)
    former = [number for number, person in table.holders if person.id == caller.id]
    # A rated seat is free to nobody but its own player.
    own = [n for n in former if table.settings.rated and table.at(n).open and not table.at(n).successor]
    free = table.free_seats or own
    if not free:
        raise SeatTaken(m.refusal.table_full())
    wanted = next((n for n in former if n in free), free[0]) if command.seat is None else command.seat
    if wanted not in free:
        raise _taken(table, wanted)
    check_may_hold(table, caller, wanted)
    person, asked_for = told_apart(caller, table.everyone), table.seat_awaited_by(caller.id)
    if table.started:
        return e.SeatPromised(wanted, person, asked_for)
    return e.Seated(wanted, person, ready, asked_for)


@decides(c.Leave, stages=["waiting", "playing"])
def leave(table: Table, caller: Person, _: object = None) -> e.Change | None:
    if caller.id not in table.members or table.kind.leaving == "waits":
        return None
    if table.kind.leaving == "stand_in":
        seat = table.at(number := guards.own_seat(table, caller))
        return None if seat.stand_in_asked else e.StandInChanged(number, True, seat.person)
    host = next_host(table, caller.id) if table.is_host(caller.id) else table.host
    playing = table.started and table.seat_of(caller.id) is not None
    return e.Left(caller.id, host, next(spare_bots(table)) if playing else None)


@decides(c.Ready, stages=["waiting"])
def ready(table: Table, caller: Person, command: c.Ready) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if table.at(number).ready:
        return None
    guards.not_started(table)
    return e.Readied(number, None if table.fixture and table.fixture.shares_deals else command.entropy)


@decides(c.ChangeSeat, stages=["waiting"])
def change_seat(table: Table, caller: Person, command: c.ChangeSeat) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if number == command.seat:
        return None
    guards.not_started(table)
    if command.seat in table.people:
        raise _taken(table, command.seat)
    return e.SeatChanged(number, command.seat)


@decides(c.Swap, stages=["waiting"])
def swap(table: Table, caller: Person, command: c.Swap) -> e.Change | None:
    guards.host(table, caller, "swap")
    if command.key in table.recent_keys:
        return None
    guards.not_started(table)
    one, other = command.seats
    if table.seats[one] is table.seats[other]:
        return None
    return e.SeatChanged(one, other, command.key, by_host=True)


@decides(c.Draw, stages=["waiting"])
def draw(table: Table, caller: Person, command: c.Draw) -> e.Change | None:
    guards.host(table, caller, "draw")
    if command.key in table.recent_keys:
        return None
    guards.not_started(table)
    if sum(1 for seat in table.seats if seat) < 2:
        raise Forbidden(m.refusal.draw_needs_two())
    count = len(table.seats)
    return e.Drawn(tuple(_CHANCE.sample(range(count), count)), command.key)


@decides(c.InvitePartner, stages=["waiting"])
def invite(table: Table, caller: Person, command: c.InvitePartner) -> None:
    """An invite changes no table, so this only refuses."""
    guards.host_or_player(table, caller)
    guards.not_started(table)
    if table.is_banned(command.user):
        raise Forbidden(m.refusal.invitee_banned())


@decides(c.AddBot, stages=["waiting"])
def add_bot(table: Table, caller: Person, command: c.AddBot) -> e.Change | None:
    guards.host_or_player(table, caller)
    level = command.level or DEFAULT_LEVEL
    if seat := table.seats[command.seat]:
        if seat.level == level:
            return None
        raise _taken(table, command.seat)
    return _seat_bots(table, [command.seat], level)


@decides(c.Fill, stages=["waiting"])
def fill(table: Table, caller: Person, command: c.Fill) -> e.Change | None:
    guards.host_or_player(table, caller)
    empty = [number for number, seat in enumerate(table.seats) if seat is None]
    return _seat_bots(table, empty, command.level or DEFAULT_LEVEL) if empty else None


@decides(c.AskSeat, stages=["waiting", "playing"])
def ask_seat(table: Table, caller: Person, command: c.AskSeat) -> e.Change | None:
    seat = table.seats[command.seat]
    is_a_bots = seat is not None and seat.level is not None and not table.started and None not in table.seats
    if not (table.settings.private or is_a_bots):
        raise Forbidden(m.refusal.ask_needs_private())
    if table.settings.rated:
        raise Forbidden(m.refusal.rated_seat())
    own = table.seat_of(caller.id)
    own = table.seat_awaited_by(caller.id) if own is None else own
    if own == command.seat:
        return None
    if own is not None or table.is_knocking(caller.id):
        raise Forbidden(m.refusal.already_asked())
    guards.not_over(table)
    check_may_hold(table, caller, command.seat)
    if seat is None:
        raise Forbidden(m.refusal.seat_is_free())
    if seat.successor or not (table.is_away(seat) or seat.open or is_a_bots):
        raise SeatTaken(m.refusal.seat_in_use())
    return e.SeatAsked(command.seat, told_apart(caller, table.everyone))


@decides(c.AnswerSeat, stages=["waiting", "playing"])
def answer_seat(table: Table, caller: Person, command: c.AnswerSeat) -> e.Change | None:
    guards.host_or_deputy(table, caller, "give_seat")
    seat = table.seats[command.seat]
    if seat and seat.asked_by and seat.asked_by.id == command.user:
        guards.not_over(table)
        if command.accept:
            guards.host_not_just_away(table, caller, seat)
            # Much may have changed since they asked.
            check_may_hold(table, seat.asked_by, command.seat)
        return e.SeatAnswered(command.seat, command.accept)
    given = command.seat in (table.seat_of(command.user), table.seat_awaited_by(command.user))
    if given == command.accept:
        return None
    raise Stale(m.refusal.request_gone())


def transfer(table: Table, guest: Person, account: Person) -> e.Change | None:
    """What becomes of a guest's place when they sign in. If the account cannot have it, it is given up."""
    # A tournament seats its own tables, as does the daily deal.
    if guest.id not in table.members or table.kind.leaving != "frees":
        return None
    number = table.seat_of(guest.id)
    number = table.seat_awaited_by(guest.id) if number is None else number
    try:
        guards.not_banned(table, account.id)
        if number is not None:
            check_may_hold(table, account, number)
    except Forbidden:
        return leave(table, guest)
    return e.Transferred(guest.id, told_apart(account, (p for p in table.everyone if p.id != guest.id)))


def check_may_hold(table: Table, person: Person, number: int) -> None:
    """Every way into a seat comes through here, at the moment that the seat is given."""
    guards.not_banned(table, person.id)
    held = {seat for seat, holder in table.holders if holder.id == person.id}
    for other, seat in enumerate(table.seats):
        if seat and person.id in (seat.person.id, seat.successor and seat.successor.id):
            held.add(other)
    if held - {number}:
        raise Forbidden(m.refusal.two_seats())
    if table.settings.rated and not person.can_be_rated:
        raise Forbidden(m.refusal.rated_needs_account())
    if not held and len(table.holders) >= limits.PLAYERS_IN_A_GAME:
        raise Forbidden(m.refusal.too_many_holders(most=limits.PLAYERS_IN_A_GAME))


def _renamed(table: Table, caller: Person, number: int) -> e.Change | None:
    person = told_apart(caller, table.everyone)
    return None if table.over or table.at(number).person == person else e.Renamed(number, person)


def _seat_bots(table: Table, numbers: Sequence[int], level: Level) -> e.Change:
    guards.not_started(table)
    if table.settings.rated:
        raise Forbidden(m.refusal.rated_no_bots())
    return e.BotsSeated(tuple(zip(numbers, spare_bots(table), strict=False)), level)


def spare_bots(table: Table) -> Iterator[Person]:
    return (told_apart(bot, table.everyone) for bot in HOUSE_BOTS if table.seat_of(bot.id) is None)


def _taken(table: Table, number: int) -> SeatTaken:
    return SeatTaken(m.refusal.seat_taken(name=table.name_at(number)))
