"""What each change does to a table. Whether it may be made was decided before it was stored."""

from typing import assert_never

from msgspec.structs import astuple, replace

from fivehundred import Game, IllegalMove
from fivehundred.game import with_result
from fivehundred.scoring import Result
from fivehundred.shuffle import commitment_to

from ...clock import DRIFT, MINUTE
from ...protocol.refusals import AgainstTheRules
from ...protocol.terms import OfferKind
from .. import entries as e
from ..entries import Practice, Settings
from . import fixtures, long_turns, seats
from .deadlines import warning
from .names import chosen_name
from .restoring import renewed
from .rewinding import rewound
from .table import SETUP, Offer, Seat, Table, kind_of

_RECENT, _RECENT_MOVES = 32, 128


def step(
    table_id: str, table: Table | None, entry_id: str, change: e.Change, at: int
) -> tuple[e.Change, Table]:
    """A new change as it is to be stored, and the table after it. This is where the engine judges a move."""
    try:
        after = apply(table_id, table, entry_id, change, at)
    except IllegalMove as error:
        raise AgainstTheRules(error.message) from None
    if table and len(after.game.sheet) > len(table.game.sheet) and isinstance(change, e.Moved | e.Answered):
        change = replace(change, result=after.game.sheet[-1].result)
    return change, after


def apply(table_id: str, table: Table | None, entry_id: str, change: e.Change, at: int) -> Table:
    if table is None:
        assert isinstance(change, e.Created)
        made = _created(table_id, entry_id, change, at)
        if change.practice:
            made = _set_up(made, change.practice, at)
        elif change.fixture:
            made = fixtures.directed(made, change.fixture, at)
        made = replace(made, kind=kind_of(made))
        return made if made.kind.minds_absence else seats.timed(made, made, at)
    before = rewound(table, at) if table.changed_at > at + DRIFT else table
    after = _changed(before, change, at)
    if after.practice and after.game.sheet and not after.game.outcome:
        after = replace(after, stopped=True, game=after.game.stop())
    if after.game.outcome and not after.over:
        after = replace(after, finished_at=at, offer=None, paused_at=None)
    if astuple(after)[SETUP] != astuple(table)[SETUP]:
        after = _consequences(before, replace(after, setup_seq=table.seq + 1, kind=kind_of(after)), at)
    return replace(after, seq=table.seq + 1, head=entry_id, changed_at=at)


def _consequences(before: Table, after: Table, at: int) -> Table:
    """What follows from a change of host or seats, whichever entry made it."""
    if after.host is not before.host:  # Earlier releases stored a default name.
        name = chosen_name(after.settings.name, before.host)
        after = replace(after, settings=replace(after.settings, name=name))
    if after.seats is not before.seats:
        # The clock does not run while nobody is there, so the first to return has all of it.
        if after.attended and not before.attended:
            after = _clock_restarted(after, at)
        if after.unseated:
            after = replace(after, unseated=tuple(u for u in after.unseated if after.seat_of(u[0]) is None))
        if after.settings.rated:
            after = replace(after, deserted=seats.deserted(after))
        if not after.started:
            after = seats.timed(before, after, at)
    return after


def after_offer(table: Table, kind: OfferKind, number: int) -> Game:
    """The game once a seat's offer is accepted."""
    if kind == "claim":
        return table.game.claim(number)
    return table.game.take_back(number) if kind == "take_back" else table.game.concede(table.side_of(number))


def _created(table_id: str, entry_id: str, change: e.Created, at: int) -> Table:
    reserved = tuple(
        Seat(
            s.person,
            s.level,
            ready=bool(s.level or change.daily),
            present=bool(s.level),
            auto_play=s.auto_play,
            since=at,
            away_since=None if s.level else at,
        )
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
        set_deals=change.deals,
        secret=change.secret,
        commitment=commitment_to(change.secret),
        quick=change.quick,
        daily=change.daily,
        group=change.group,
        personal_wins=change.personal_wins,
        banned=change.banned,
        rematch_id=change.rematch_id,
        seats=reserved or (None,) * change.settings.rules.players,
        game=Game(change.settings.rules),
    )


def _set_up(table: Table, practice: Practice, at: int) -> Table:
    """Practice has no waiting room: it is made at its position."""
    for number in table.people:
        table = seats.edit(table, number, ready=True)
    table = replace(table, practice=practice, game=Game(table.settings.rules, practice.scores))
    table = _dealt(table, e.Dealt(table.set_deals[0]), at)
    game = table.game
    for made in practice.moves[: practice.step]:
        game = game.apply(made.move)
    return replace(table, game=game)


def _changed(table: Table, change: e.Change, at: int) -> Table:
    match change:
        case e.Moved():
            return _moved(table, change, at)
        case e.Dealt():
            return _dealt(table, change, at)
        case e.Configured(settings) if table.started:
            return replace(table, settings=settings)
        case e.Configured(settings):
            return _configured(table, settings)
        case e.Knocked(person):
            return replace(table, knocking=person)
        case e.KnockAnswered(None):
            return replace(table, knocking=None)
        case e.KnockAnswered(settings):
            assert settings and table.knocking
            return seats.taken_over(_configured(table, settings), len(table.seats), table.knocking)
        case e.Seated(number, person, ready, withdraws):
            table = seats.put(seats.withdrawn(table, withdraws), number, Seat(person, ready=ready))
            return replace(
                table,
                host=table.host or person,
                knocking=None if table.is_knocking(person.id) else table.knocking,
            )
        case e.BotsSeated(bots, level):
            for number, bot in bots:
                table = seats.put(table, number, Seat(bot, level, ready=True))
            return table
        case e.SeatChanged(number, to, key):
            return _keyed(seats.swapped(table, number, to), key)
        case e.Drawn(order, key):
            return _keyed(seats.rearranged(table, order), key)
        case e.Readied(number, entropy):
            return seats.edit(table, number, ready=True, entropy=entropy, kept_waiting=False)
        case e.Renamed(number, person):
            return seats.renamed(table, number, person)
        case e.Removed():
            return seats.removed(table, change)
        case e.SpectatorRemoved(person, ban):
            table = seats.unawaited(table, person.id)
            return seats.banned(table, person) if ban else table
        case e.Readmitted(user):
            return replace(table, banned=tuple(person for person in table.banned if person.id != user))
        case e.Transferred(user, person):
            return seats.transferred(table, user, person)
        case e.Left():
            return seats.left(table, change)
        case e.WentOn(number):
            return replace(seats.awake(table, number), gone_on=table.gone_on | {number})
        case e.Offered():
            return _offered(table, change, at)
        case e.Answered():
            return _answered(table, change, at)
        case e.OfferLapsed():
            return _declined(replace(table, lapsed_on=table.turn) if table.kind.has_long_turns else table, at)
        case e.PresenceChanged():
            return _presence_changed(table, change, at)
        case e.AudienceChanged(watched):
            return replace(table, watched=watched)
        case e.StandInChanged(number, True, by):
            asked = by is not None and by.id == table.at(number).person.id
            return seats.edit(table, number, stand_in_since=at, stand_in_asked=asked)
        case e.StandInChanged(number):
            return seats.awake(table, number)
        case e.AutoPlayChanged(number, on):
            return seats.edit(table, number, auto_play=on)
        case e.PauseChanged():
            return _paused(table, change, at)
        case e.SeatPromised(number, person, withdraws):
            return seats.edit(seats.withdrawn(table, withdraws), number, successor=person)
        case e.SeatAsked(number, person):
            return seats.edit(table, number, asked_by=person)
        case e.SeatAnswered():
            return seats.seat_answered(table, change)
        case e.ClockRestarted():
            return _clock_restarted(table, at)
        case e.Reminded():
            return long_turns.reminded(table, at)
        case e.TimeGivenBack():
            return long_turns.time_given_back(table, change)
        case e.Told():
            return long_turns.told(table, change)
        case e.Restored(secret, deal):
            table = renewed(table, secret)
            return replace(_dealt(table, e.Dealt(deal), at) if deal else table, just_restored=True)
        case e.Stalled():
            return replace(table, stalled=True)
        case e.Abandoned(by_operator):
            table = replace(table, closed_by_operator=by_operator)
            return _next_turn(table, table.game.abandon(), None, at)
        case e.Rematched():
            return replace(table, rematched=True)
        case e.Directed(fixture):
            table = fixtures.directed(table, fixture, at)
            return _stopped(table, at) if fixture.stop and not table.over else table
        case e.Stopped():
            return _stopped(table, at)
        case e.Created():
            raise AssertionError("A table is created once.")
        case _:
            assert_never(change)


def _stopped(table: Table, at: int) -> Table:
    return _next_turn(replace(table, stopped=True), table.game.stop(), None, at)


def _configured(table: Table, settings: Settings) -> Table:
    if replace(table.settings, call_link=settings.call_link) == settings:
        return replace(table, settings=settings)  # It is the same game, so whoever was ready still is.
    rules = settings.rules
    if rules.sides != table.settings.rules.sides:
        table = replace(seats.resized(table, rules.players), knocking=None)
    return replace(seats.nobody_ready(table), settings=settings, game=Game(rules))


def _next_turn(table: Table, game: Game, moved: e.Moved | None, at: int) -> Table:
    recent = table.recent_moves[-_RECENT_MOVES:] + (moved,)  # noqa: RUF005 - Unpacking would copy it twice.
    return replace(
        table, game=game, turn=table.turn + 1, recent_moves=recent, clock_from=at, offer=None, stalled=False
    )


def _clock_restarted(table: Table, at: int) -> Table:
    return replace(table, clock_from=at, stalled=False, reminded_on=None)


def _moved(table: Table, change: e.Moved, at: int) -> Table:
    number, game, by = change.seat, table.game, None
    seat = table.seats[number]
    assert seat and game.hand and number == game.hand.to_act
    if seat.person.id != table.holders[number][1].id:
        by = "bot" if change.by_bot else seat.person.id
    elif change.by_bot and seat.level is None:
        by = "bot"
    game = game.apply(change.play or change.move, by=by)
    if change.result:
        game = _as_scored(table.game, game, change.result)
    if change.by_bot and not seat.played_by_bot:
        timeouts = seat.timeouts + 1
        since = at if timeouts >= table.kind.timeouts_before_stand_in else None
        table = seats.edit(table, number, timeouts=timeouts, stand_in_since=since)
    elif not change.by_bot and (seat.timeouts or seat.stand_in_since is not None) and not change.forced:
        table = seats.awake(table, number)
    return _next_turn(table, game, None if change.by_bot else change, at)


def _as_scored(before: Game, after: Game, stored: Result | None) -> Game:
    """The stored result stands, so that a later correction of the rules does not rewrite a game."""
    if stored is None or after.hand is None:
        return after
    assert after.hand.ended_by and len(stored.points) == len(stored.scores) == len(after.scores)
    return with_result(before, after.hand, stored)


def _dealt(table: Table, change: e.Dealt, at: int) -> Table:
    numbers = range(len(table.seats))
    if not table.started:
        table = fixtures.with_stand_ins(table, at) if table.fixture else table
        holders = tuple((number, table.at(number).person) for number in numbers)
        table = replace(table, started_at=at, knocking=None, holders=holders, entropy=table.shuffle.entropy)
    for number in numbers:
        if successor := table.at(number).successor:
            table = seats.taken_over(table, number, successor)
    table = _next_turn(table, table.game.deal(change.deal), None, at)
    return replace(table, gone_on=frozenset(), just_restored=False)


def _offered(table: Table, change: e.Offered, at: int) -> Table:
    is_first = all((turn, kind) != (table.turn, change.kind) for turn, _, kind in table.recent_offers)
    assert all(table.seats[number] for number in change.waiting_for)
    stops_clock = is_first and table.lapsed_on != table.turn
    offer = Offer(table.seq + 1, change.kind, change.seat, change.waiting_for, at, stops_clock)
    recent = (*table.recent_offers[-_RECENT:], (table.turn, change.seat, change.kind))
    table = long_turns.untold(seats.awake(table, change.seat), change.seat)
    table = replace(table, offer=offer, recent_offers=recent)
    # Whoever has no partner concedes without asking anyone.
    return (
        table
        if offer.waiting_for
        else _next_turn(table, after_offer(table, offer.kind, offer.seat), None, at)
    )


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
    return long_turns.unseen(_next_turn(table, game, None, at))


def _declined(table: Table, at: int) -> Table:
    """The clock takes up where the offer stopped it."""
    assert table.offer is not None
    stopped_for = at - table.offer.made_at if table.offer.stops_clock else 0
    table = replace(table, offer=None, clock_from=min(at, table.clock_from + stopped_for))
    # The answer may have come in the night.
    is_owed_time = table.kind.has_long_turns and stopped_for >= MINUTE
    return long_turns.with_time_left(table, at, warning(table)) if is_owed_time else table


def _presence_changed(table: Table, change: e.PresenceChanged, at: int) -> Table:
    number = change.seat
    if not table.kind.minds_absence:
        table = long_turns.noting_visit(table, number, change.present)
    if not change.present:
        return seats.edit(table, number, present=False, excused_until=change.excused_until, asked_by=None)
    if table.at(number).excused_until and table.game.to_act == number:
        table = _clock_restarted(table, at)
    if not table.at(number).stand_in_asked:
        table = seats.awake(table, number)
    return seats.edit(table, number, present=True, excused_until=0, asked_by=None)


def _keyed(table: Table, key: str | None) -> Table:
    return replace(table, recent_keys=(*table.recent_keys[-_RECENT:], key)) if key else table


def _paused(table: Table, change: e.PauseChanged, at: int) -> Table:
    if change.paused:
        by = table.host if change.seat is None else table.at(change.seat).person
        return replace(table, paused_at=at, paused_by=by.name if by else None, offer=None, stalled=False)
    # In a rated game the clock takes up where it stopped, or pausing would be a way never to move.
    used = (table.paused_at or at) - table.clock_from if table.settings.rated else 0
    table = replace(table, paused_at=None, clock_from=at - max(used, 0), reminded_on=None)
    return long_turns.untold(table, *table.people)
