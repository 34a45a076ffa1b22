"""What each entry does to a table. Whether it may be made was decided before it was stored."""

from typing import Any, assert_never

from msgspec.structs import replace

from fivehundred import Game, Move
from fivehundred.game import with_result
from fivehundred.scoring import Result
from fivehundred.seats import SEATS, team_of
from fivehundred.shuffle import commitment_to

from ...protocol.users import Person
from . import changes as e
from .table import Offer, Seat, Table

TIMEOUTS_BEFORE_STAND_IN = 2
_RECENT = 16


def apply(table_id: str, table: Table | None, entry_id: str, entry: e.Entry) -> Table:
    if table is None:
        assert isinstance(entry.change, e.Created)
        return _created(table_id, entry_id, entry.change, entry.at)
    after = _changed(table, entry.change, entry.at)
    if after.game.outcome and not after.over:
        after = replace(after, finished_at=entry.at, offer=None, paused=False)
    # A clock does not run in an empty room, so whoever comes back has all of it.
    if after.seats is not table.seats and after.attended and not table.attended:
        after = replace(after, clock_from=entry.at)
    if after.settings.rated and after.seats is not table.seats:
        after = replace(after, deserted=_deserted(after))
    return replace(after, seq=table.seq + 1, head=entry_id, changed_at=entry.at)


class _LastMove:
    """A move is tried when it is decided on, and made again straight after. Once is enough."""

    def __init__(self) -> None:
        self._last: tuple[Game, Move, str | None, Game] | None = None

    def __call__(self, game: Game, move: Move, by: str | None) -> Game:
        last = self._last
        if not (last and last[0] is game and last[1] is move and last[2] == by):
            last = self._last = (game, move, by, game.apply(move, by=by))
        return last[3]


after_move = _LastMove()


def game_after(game: Game, offer: Offer) -> Game:
    """The game once an offer is accepted."""
    if offer.kind == "claim":
        return game.claim(offer.seat)
    return game.take_back(offer.seat) if offer.kind == "take_back" else game.concede(team_of(offer.seat))


def _created(table_id: str, entry_id: str, change: e.Created, at: int) -> Table:
    reserved = tuple(
        Seat(seat.person, seat.level, ready=bool(seat.level), present=bool(seat.level))
        for seat in change.reserved
    )
    return Table(
        id=table_id,
        seq=1,
        head=entry_id,
        created_at=at,
        changed_at=at,
        clock_from=at,
        host=change.host,
        settings=change.settings,
        set_deals=change.deals,
        secret=change.secret,
        commitment=commitment_to(change.secret),
        quick=change.quick,
        earlier_wins=change.earlier_wins,
        rematch_id=change.rematch_id,
        seats=reserved or (None,) * len(SEATS),
        game=Game(change.settings.rules),
    )


def _changed(table: Table, change: e.Change, at: int) -> Table:
    match change:
        case e.Moved():
            return _moved(table, change, at)
        case e.Dealt():
            return _dealt(table, change, at)
        case e.Configured(settings) if table.started:
            return replace(table, settings=settings)
        case e.Configured(settings):
            for number in table.people:
                table = _edit(table, number, ready=False)
            return replace(table, settings=settings, game=Game(settings.rules))
        case e.Seated(number, person, ready):
            return replace(_put(table, number, Seat(person, ready=ready)), host=table.host or person)
        case e.BotsSeated(bots, level):
            for number, bot in bots:
                table = _put(table, number, Seat(bot, level, ready=True))
            return table
        case e.SeatChanged(number, to):
            return _put(_put(table, number, table.seats[to]), to, table.seats[number])
        case e.Readied(number, entropy):
            return _edit(table, number, ready=True, entropy=entropy)
        case e.Renamed(number, person):
            return _renamed(table, number, person)
        case e.Removed(number):
            return _removed(table, number)
        case e.Left():
            return _left(table, change)
        case e.WentOn(number):
            return replace(_acted(table, number), gone_on=table.gone_on | {number})
        case e.Offered(number, kind, waiting_for):
            recent = (*table.recent_offers[-_RECENT:], (table.turn, number, kind))
            offer = Offer(table.seq + 1, kind, number, waiting_for, at)
            return replace(_acted(table, number), offer=offer, recent_offers=recent)
        case e.Answered():
            return _answered(table, change, at)
        case e.OfferLapsed():
            return _declined(table, at)
        case e.PresenceChanged(number, present, excused_until):
            table = _returned(table, number, at) if present else table
            return _edit(table, number, present=present, excused_until=excused_until, asked_by=None)
        case e.AudienceChanged(watched):
            return replace(table, watched=watched)
        case e.StandInChanged(number, stand_in):
            return _edit(table, number, stand_in=True) if stand_in else _returned(table, number, at)
        case e.PauseChanged(_, paused):
            return replace(table, paused=paused, offer=None, clock_from=at)
        case e.SeatPromised(number, person):
            return _edit(table, number, successor=person)
        case e.SeatAsked(number, person):
            return _edit(table, number, asked_by=person)
        case e.SeatAnswered():
            return _seat_answered(table, change, at)
        case e.ClockRestarted():
            return replace(table, clock_from=at)
        case e.Expired():
            return replace(table, game=table.game.abandon(), moves=(*table.moves, None))
        case e.Rematched():
            return replace(table, rematched=True)
        case e.Created():
            raise AssertionError("A table is created once.")
        case _:
            assert_never(change)


def _moved(table: Table, change: e.Moved, at: int) -> Table:
    number, seat = change.seat, table.at(change.seat)
    by = None
    if seat.person.id != table.holders[number][1].id:
        by = "bot" if change.by_bot else seat.person.id
    elif change.by_bot and seat.level is None:
        by = "bot"
    game = _as_scored(table.game, after_move(table.game, change.move, by), change.result)
    if not change.by_bot:
        table = _acted(table, number)
    elif not seat.played_by_bot:
        timeouts = seat.timeouts + 1
        table = _edit(table, number, timeouts=timeouts, stand_in=timeouts >= TIMEOUTS_BEFORE_STAND_IN)
    sent = None if change.by_bot else (number, change.move)
    return replace(table, game=game, moves=(*table.moves, sent), clock_from=at, offer=None)


def _as_scored(before: Game, after: Game, stored: Result | None) -> Game:
    """The stored result stands, so that a later correction of the rules does not rewrite a game."""
    if stored is None or after.hand is None:
        return after
    return with_result(before, after.hand, stored)


def _dealt(table: Table, change: e.Dealt, at: int) -> Table:
    if not table.started:
        holders = tuple((number, table.at(number).person) for number in SEATS)
        table = replace(table, started_at=at, holders=holders, entropy=table.shuffle.entropy)
    for number in SEATS:
        if successor := table.at(number).successor:
            table = _taken_over(table, number, successor)
    game = table.game.deal(change.deal)
    earlier = table.earlier_moves + table.moves
    return replace(table, game=game, earlier_moves=earlier, moves=(None,), clock_from=at, gone_on=frozenset())


def _answered(table: Table, change: e.Answered, at: int) -> Table:
    offer = table.offer
    assert offer is not None
    recent = (*table.recent_answers[-_RECENT:], (offer.id, change.seat, change.accept))
    table = replace(table, recent_answers=recent)
    if not change.accept:
        return _declined(table, at)
    if waiting_for := tuple(seat for seat in offer.waiting_for if seat != change.seat):
        return replace(table, offer=replace(offer, waiting_for=waiting_for))
    game = _as_scored(table.game, game_after(table.game, offer), change.result)
    return replace(table, game=game, moves=(*table.moves, None), clock_from=at, offer=None)


def _declined(table: Table, at: int) -> Table:
    """The clock takes up where the offer stopped it."""
    assert table.offer is not None
    return replace(table, offer=None, clock_from=min(at, table.clock_from + at - table.offer.made_at))


def _removed(table: Table, number: int) -> Table:
    seat = table.at(number)
    table = _put(table, number, None)
    if table.is_host(seat.person.id):
        table = replace(table, host=next_host(table, seat.person.id))
    # Someone who was only away is welcome back.
    unwelcome = seat.level is None and seat.present
    return replace(table, removed=table.removed | {seat.person.id}) if unwelcome else table


def _renamed(table: Table, number: int, person: Person) -> Table:
    holders = tuple((seat, person if held.id == person.id else held) for seat, held in table.holders)
    host = person if table.is_host(person.id) else table.host
    return replace(_edit(table, number, person=person), holders=holders, host=host)


def _deserted(table: Table) -> tuple[int, ...]:
    gone = [
        number
        for number, first in table.holders[: len(SEATS)]
        if table.at(number).person.id != first.id or table.at(number).stand_in
    ]
    return tuple(number for number in dict.fromkeys((*table.deserted, *gone)) if number in gone)


def _left(table: Table, change: e.Left) -> Table:
    if (number := table.seat_of(change.user)) is not None:
        held = Seat(change.bot, "steady", ready=True, open=True) if change.bot else None
        table = _put(table, number, held)
    elif (number := table.seat_awaited_by(change.user)) is not None:
        table = _edit(table, number, successor=None, asked_by=None)
    return replace(table, host=change.host)


def next_host(table: Table, leaving: str) -> Person | None:
    others = [seat for seat in table.people.values() if seat.person.id != leaving]
    return min(others, key=lambda seat: (seat.person.bot, not seat.present)).person if others else None


def _seat_answered(table: Table, change: e.SeatAnswered, at: int) -> Table:
    seat = table.at(change.seat)
    assert seat.asked_by is not None
    if not change.accept:
        return _edit(table, change.seat, asked_by=None)
    if seat.open:
        return _edit(table, change.seat, asked_by=None, successor=seat.asked_by)
    if table.is_host(seat.person.id):
        table = replace(table, host=seat.asked_by)
    table = _taken_over(table, change.seat, seat.asked_by)
    return replace(table, clock_from=at) if table.game.to_act == change.seat else table


def _taken_over(table: Table, number: int, person: Person) -> Table:
    # The process that has their connection will say that they are present.
    table = _put(table, number, Seat(person, ready=table.started, present=False))
    known = not table.started or any(holder.id == person.id for _, holder in table.holders)
    holders = table.holders if known else (*table.holders, (number, person))
    return replace(table, holders=holders, host=table.host or person)


def _returned(table: Table, number: int, at: int) -> Table:
    seat = table.at(number)
    if (seat.stand_in or seat.excused_until) and table.game.to_act == number:
        table = replace(table, clock_from=at)
    return _acted(table, number)


def _acted(table: Table, number: int) -> Table:
    seat = table.at(number)
    return _edit(table, number, timeouts=0, stand_in=False) if seat.timeouts or seat.stand_in else table


def _edit(table: Table, number: int, **changes: Any) -> Table:
    return _put(table, number, replace(table.at(number), **changes))


def _put(table: Table, number: int, seat: Seat | None) -> Table:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))
