"""What is different at a tournament's table: what may be done there, and how it follows its fixture."""

from msgspec.structs import replace

from ...protocol import commands as c
from ...protocol.refusals import Forbidden
from . import changes as e
from . import seats
from .table import Caller, Fixture, Seat, Table

DIRECTOR = "The director"
_ALLOWED = (
    c.Watch, c.Join, c.Leave, c.Ready, c.MakeBid, c.MakeDiscard, c.PlayCard, c.GoOn, c.MakeOffer, c.Answer,
    c.Back, c.StandIn,
)  # fmt: skip
# So that four who only ever pass cannot hold up the room.
_SPARE_DEALS = 20


def check_allowed(command: c.Command) -> None:
    if not isinstance(command, _ALLOWED):
        raise Forbidden("That cannot be done at a tournament's table. Ask the director.")


def leave(table: Table, caller: Caller) -> e.Change | None:
    """The seat stays theirs, and a stand-in finishes for them."""
    number = table.seat_of(caller.id)
    if number is None or table.over or table.at(number).stand_in_asked:
        return None
    return e.StandInChanged(number, True, table.at(number).person)


def follow(table: Table, fixture: Fixture) -> e.Change | None:
    """Two processes may bring orders at once, so only a later version is taken."""
    held = table.fixture
    if held is None or fixture.version <= held.version or replace(held, version=fixture.version) == fixture:
        return None
    return e.Directed(fixture)


def is_out_of_time(table: Table, now: int) -> bool:
    if table.fixture is None:
        return False
    is_late = table.fixture.ends_at is not None and now >= table.fixture.ends_at
    return is_late or len(table.game.sheet) >= (table.settings.rules.hands or 0) + _SPARE_DEALS


def directed(table: Table, fixture: Fixture, at: int) -> Table:
    """All of applying a fixture but for stopping the game."""
    before, table = table.fixture, replace(table, fixture=fixture)
    if table.over:
        return table
    for number, wanted in enumerate(fixture.seats):
        if table.at(number).person.id != wanted.person.id:
            is_bot = wanted.level is not None
            seat = Seat(wanted.person, wanted.level, is_bot or table.started, present=is_bot)
            holders = (*table.holders, (number, wanted.person)) if table.started else ()
            table = replace(seats.put(table, number, seat), holders=holders, offer=None)
            if table.game.to_act == number:
                table = replace(table, clock_from=at, stalled=False)
        if number in fixture.withdrawn and not (before and number in before.withdrawn):
            table = seats.edit(table, number, stand_in_since=at, stand_in_asked=True)
    if fixture.paused and not table.paused:
        return replace(table, paused_at=at, paused_by=DIRECTOR, offer=None, stalled=False)
    return replace(table, paused_at=None, clock_from=at) if table.paused and not fixture.paused else table


def with_stand_ins(table: Table, at: int) -> Table:
    """At the first deal, a stand-in plays for whoever has not come."""
    for number, seat in table.people.items():
        if seat.holds_up_the_start:
            table = seats.edit(table, number, ready=True, stand_in_since=seat.stand_in_since or at)
    return table
