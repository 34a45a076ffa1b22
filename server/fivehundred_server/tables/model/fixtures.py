"""What is different at a tournament's table: what may be done there, and how it follows its fixture."""

from msgspec.structs import replace

from ...clock import SECOND
from ...protocol.users import DELETED_NAME
from .. import entries as e
from ..entries import Fixture
from . import seats
from .table import Seat, Table

# So that four who only ever pass cannot hold up the room.
_SPARE_DEALS = 20
_NEWS_OF_AN_OUTAGE = 5 * SECOND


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


def awaits_more_time(table: Table, now: int, last_outage: int) -> bool:
    """Whether time seems to be up just after an outage, for which the tournament is about to make up."""
    if table.fixture is None or now >= last_outage + _NEWS_OF_AN_OUTAGE:
        return False
    is_late = not table.started and any(
        table.holds_up_the_start(seat) and not seat.stand_in for seat in table.people.values()
    )
    return is_late or (table.fixture.ends_at is not None and now >= table.fixture.ends_at)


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
        elif wanted.person.name == DELETED_NAME:
            table = seats.renamed(table, number, wanted.person)
        if number in fixture.withdrawn and not (before and number in before.withdrawn):
            table = seats.edit(table, number, stand_in_since=at, stand_in_asked=True)
    if fixture.paused and not table.paused:
        return replace(table, paused_at=at, offer=None, stalled=False)
    return replace(table, paused_at=None, clock_from=at) if table.paused and not fixture.paused else table


def with_stand_ins(table: Table, at: int) -> Table:
    """At the first deal, a stand-in plays for whoever has not come."""
    for number, seat in table.people.items():
        if table.holds_up_the_start(seat):
            table = seats.edit(table, number, ready=True, stand_in_since=seat.stand_in_since or at)
    return table
