"""What each change does to a table. Whether it may be made was decided before it was stored."""

from typing import Any, assert_never

from msgspec.structs import replace

from fivehundred import Game, Move
from fivehundred.game import with_result
from fivehundred.scoring import Result
from fivehundred.shuffle import commitment_to

from ...protocol.terms import OfferKind
from ...protocol.users import Person
from . import changes as e
from .table import Offer, Seat, Sent, Table

TIMEOUTS_BEFORE_STAND_IN = 2
_RECENT, _MOST_REMOVED = 32, 200
_RECENT_MOVES, _EARLIER_MOVES = 8, 128


def apply(table_id: str, table: Table | None, entry_id: str, change: e.Change, at: int) -> Table:
    if table is None:
        assert isinstance(change, e.Created)
        return _created(table_id, entry_id, change, at)
    after = _changed(table, change, at)
    if after.game.outcome and not after.over:
        after = replace(after, finished_at=at, offer=None, paused_at=None)
    if after.seats is not table.seats:
        # The clock does not run while nobody is there, so the first to return has all of it.
        if after.attended and not table.attended:
            after = _clock_restarted(after, at)
        if after.settings.rated:
            after = replace(after, deserted=_deserted(after))
    return replace(after, seq=table.seq + 1, head=entry_id, changed_at=at)


class _LastMove:
    """`Game.apply` with a cache of one: a move is tried when it is decided on, and made straight after."""

    def __init__(self) -> None:
        self._last: tuple[Game, Move, str | None, Game] | None = None

    def __call__(self, game: Game, move: Move, by: str | None) -> Game:
        last = self._last
        if not (last and last[0] is game and last[1] is move and last[2] == by):
            last = self._last = (game, move, by, game.apply(move, by=by))
        return last[3]


after_move = _LastMove()


def after_offer(table: Table, kind: OfferKind, number: int) -> Game:
    """The game once a seat's offer is accepted."""
    if kind == "claim":
        return table.game.claim(number)
    return table.game.take_back(number) if kind == "take_back" else table.game.concede(table.side_of(number))


def next_host(table: Table, leaving: str) -> Person | None:
    others = [seat for seat in table.people.values() if seat.person.id != leaving]
    return min(others, key=lambda seat: (seat.person.bot, not seat.present)).person if others else None


def _created(table_id: str, entry_id: str, change: e.Created, at: int) -> Table:
    reserved = tuple(
        Seat(s.person, s.level, ready=bool(s.level), present=bool(s.level), protocol=s.protocol)
        if s
        else None
        for s in change.reserved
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
        protocol=change.settings.rules.protocol,
        set_deals=change.deals,
        secret=change.secret,
        commitment=commitment_to(change.secret),
        quick=change.quick,
        earlier_wins=change.earlier_wins,
        rematch_id=change.rematch_id,
        seats=reserved or (None,) * sum(map(len, change.settings.rules.sides)),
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
            return replace(
                _nobody_ready(table),
                settings=settings,
                protocol=settings.rules.protocol,
                game=Game(settings.rules),
            )
        case e.Seated(number, person, ready, protocol, withdraws):
            table = _put(_withdrawn(table, withdraws), number, Seat(person, ready=ready, protocol=protocol))
            return replace(table, host=table.host or person)
        case e.BotsSeated(bots, level):
            for number, bot in bots:
                table = _put(table, number, Seat(bot, level, ready=True))
            return table
        case e.SeatChanged(number, to, key):
            table = _swapped(table, number, to)
            return replace(table, recent_keys=(*table.recent_keys[-_RECENT:], key)) if key else table
        case e.Readied(number, entropy):
            return _edit(table, number, ready=True, entropy=entropy)
        case e.Renamed(number, person):
            return _renamed(table, number, person)
        case e.Removed(number):
            return _removed(table, number)
        case e.Left():
            return _left(table, change)
        case e.WentOn(number):
            return replace(_awake(table, number), gone_on=table.gone_on | {number})
        case e.Offered():
            return _offered(table, change, at)
        case e.Answered():
            return _answered(table, change, at)
        case e.OfferLapsed():
            return _declined(table, at)
        case e.PresenceChanged():
            return _presence_changed(table, change, at)
        case e.AudienceChanged(watched):
            return replace(table, watched=watched)
        case e.StandInChanged(number, stand_in):
            return _edit(table, number, stand_in_since=at) if stand_in else _awake(table, number)
        case e.PauseChanged(_, paused):
            return _paused(table, paused, at)
        case e.SeatPromised(number, person, withdraws):
            return _edit(_withdrawn(table, withdraws), number, successor=person)
        case e.SeatAsked(number, person):
            return _edit(table, number, asked_by=person)
        case e.SeatAnswered():
            return _seat_answered(table, change)
        case e.ClockRestarted():
            return _clock_restarted(table, at)
        case e.Stalled():
            return replace(table, stalled=True)
        case e.Abandoned():
            return _next_turn(table, table.game.abandon(), None, at)
        case e.Rematched():
            return replace(table, rematched=True)
        case e.Created():
            raise AssertionError("A table is created once.")
        case _:
            assert_never(change)


def _next_turn(table: Table, game: Game, sent: Sent, at: int) -> Table:
    if len(table.recent_moves) == _RECENT_MOVES:
        earlier = (table.earlier_moves + table.recent_moves)[-_EARLIER_MOVES:]
        table = replace(table, earlier_moves=earlier, recent_moves=())
    recent = (*table.recent_moves, sent)
    return replace(
        table, game=game, turn=table.turn + 1, recent_moves=recent, clock_from=at, offer=None, stalled=False
    )


def _clock_restarted(table: Table, at: int) -> Table:
    return replace(table, clock_from=at, stalled=False)


def _moved(table: Table, change: e.Moved, at: int) -> Table:
    number, seat = change.seat, table.at(change.seat)
    assert number == table.game.to_act
    by = None
    if seat.person.id != table.holders[number][1].id:
        by = "bot" if change.by_bot else seat.person.id
    elif change.by_bot and seat.level is None:
        by = "bot"
    game = _as_scored(table.game, after_move(table.game, change.move, by), change.result)
    if not change.by_bot:
        table = _awake(table, number)
    elif not seat.played_by_bot:
        timeouts = seat.timeouts + 1
        since = at if timeouts >= TIMEOUTS_BEFORE_STAND_IN else None
        table = _edit(table, number, timeouts=timeouts, stand_in_since=since)
    return _next_turn(table, game, None if change.by_bot else (number, change.move), at)


def _as_scored(before: Game, after: Game, stored: Result | None) -> Game:
    """The stored result stands, so that a later correction of the rules does not rewrite a game."""
    if stored is None or after.hand is None:
        return after
    assert after.hand.ended_by
    return with_result(before, after.hand, stored)


def _dealt(table: Table, change: e.Dealt, at: int) -> Table:
    numbers = range(len(table.seats))
    if not table.started:
        holders = tuple((number, table.at(number).person) for number in numbers)
        table = replace(table, started_at=at, holders=holders, entropy=table.shuffle.entropy)
    for number in numbers:
        if successor := table.at(number).successor:
            table = _taken_over(table, number, successor)
    return replace(_next_turn(table, table.game.deal(change.deal), None, at), gone_on=frozenset())


def _offered(table: Table, change: e.Offered, at: int) -> Table:
    is_first = all((turn, kind) != (table.turn, change.kind) for turn, _, kind in table.recent_offers)
    offer = Offer(table.seq + 1, change.kind, change.seat, change.waiting_for, at, stops_clock=is_first)
    recent = (*table.recent_offers[-_RECENT:], (table.turn, change.seat, change.kind))
    return replace(_awake(table, change.seat), offer=offer, recent_offers=recent)


def _answered(table: Table, change: e.Answered, at: int) -> Table:
    offer = table.offer
    assert offer is not None
    recent = (*table.recent_answers[-_RECENT:], (offer.id, change.seat, change.accept))
    table = replace(table, recent_answers=recent)
    if not change.accept:
        return _declined(table, at)
    if waiting_for := tuple(seat for seat in offer.waiting_for if seat != change.seat):
        return replace(table, offer=replace(offer, waiting_for=waiting_for))
    game = _as_scored(table.game, after_offer(table, offer.kind, offer.seat), change.result)
    return _next_turn(table, game, None, at)


def _declined(table: Table, at: int) -> Table:
    """The clock takes up where the offer stopped it."""
    assert table.offer is not None
    stopped_for = at - table.offer.made_at if table.offer.stops_clock else 0
    return replace(table, offer=None, clock_from=min(at, table.clock_from + stopped_for))


def _presence_changed(table: Table, change: e.PresenceChanged, at: int) -> Table:
    number = change.seat
    if not change.present:
        return _edit(table, number, present=False, excused_until=change.excused_until, asked_by=None)
    if table.at(number).excused_until and table.game.to_act == number:
        table = _clock_restarted(table, at)
    table = _awake(table, number)
    return _edit(table, number, present=True, excused_until=0, asked_by=None, protocol=change.protocol)


def _nobody_ready(table: Table) -> Table:
    for number in table.people:
        table = _edit(table, number, ready=False)
    return table


def _swapped(table: Table, one: int, other: int) -> Table:
    after = _put(_put(table, one, table.seats[other]), other, table.seats[one])
    # Nobody has their rating staked on a partner whom they have not seen.
    return _nobody_ready(after) if table.settings.rated and {one, other} <= table.people.keys() else after


def _paused(table: Table, paused: bool, at: int) -> Table:
    if paused:
        return replace(table, paused_at=at, offer=None, stalled=False)
    # In a rated game the clock takes up where it stopped, or pausing would be a way never to move.
    used = (table.paused_at or at) - table.clock_from if table.settings.rated else 0
    return replace(table, paused_at=None, clock_from=at - max(used, 0))


def _removed(table: Table, number: int) -> Table:
    seat = table.at(number)
    table = _put(table, number, None)
    if table.is_host(seat.person.id):
        table = replace(table, host=next_host(table, seat.person.id))
    # Someone who was only away is welcome back.
    unwelcome = seat.level is None and seat.present
    return replace(table, removed=(*table.removed[-_MOST_REMOVED:], seat.person.id)) if unwelcome else table


def _renamed(table: Table, number: int, person: Person) -> Table:
    holders = tuple((seat, person if held.id == person.id else held) for seat, held in table.holders)
    host = person if table.is_host(person.id) else table.host
    return replace(_edit(table, number, person=person), holders=holders, host=host)


def _deserted(table: Table) -> tuple[int, ...]:
    gone = [number for number in range(len(table.seats)) if table.started and _is_deserted(table, number)]
    return tuple(number for number in dict.fromkeys((*table.deserted, *gone)) if number in gone)


def _is_deserted(table: Table, number: int) -> bool:
    return table.at(number).stand_in or table.has_changed_hands(number)


def _left(table: Table, change: e.Left) -> Table:
    if (number := table.seat_of(change.user)) is not None:
        held = Seat(change.bot, "steady", ready=True, open=True) if change.bot else None
        table = _put(table, number, held)
    elif (number := table.seat_awaited_by(change.user)) is not None:
        table = _edit(table, number, successor=None, asked_by=None)
    return replace(table, host=change.host)


def _withdrawn(table: Table, asked_for: int | None) -> Table:
    return table if asked_for is None else _edit(table, asked_for, asked_by=None)


def _seat_answered(table: Table, change: e.SeatAnswered) -> Table:
    seat = table.at(change.seat)
    assert seat.asked_by is not None
    if not change.accept:
        return _withdrawn(table, change.seat)
    if seat.open:
        return _edit(table, change.seat, asked_by=None, successor=seat.asked_by)
    if table.is_host(seat.person.id):
        table = replace(table, host=seat.asked_by)
    return _taken_over(table, change.seat, seat.asked_by)


def _taken_over(table: Table, number: int, person: Person) -> Table:
    # The process that has their connection will say that they are present.
    table = _put(table, number, Seat(person, ready=table.started, present=False))
    known = not table.started or any(holder.id == person.id for _, holder in table.holders)
    holders = table.holders if known else (*table.holders, (number, person))
    return replace(table, holders=holders, host=table.host or person)


def _awake(table: Table, number: int) -> Table:
    """A person has acted, which ends their run of timeouts and any stand-in."""
    seat = table.at(number)
    return _edit(table, number, timeouts=0, stand_in_since=None) if seat.timeouts or seat.stand_in else table


def _edit(table: Table, number: int, **changes: Any) -> Table:
    return _put(table, number, replace(table.at(number), **changes))


def _put(table: Table, number: int, seat: Seat | None) -> Table:
    seats = list(table.seats)
    seats[number] = seat
    return replace(table, seats=tuple(seats))
