"""The next deadline of a table, which follows from its state. Every unfinished table has one."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from fivehundred import Hand, Move, Phase

from ...clock import DAY, HOUR, MINUTE, SECOND, latest_end_of
from ...protocol import limits
from .table import Offer, Seat, Table

OFFER_LIFE = 30 * SECOND
OFFER_BOTS_AFTER = 15 * SECOND
LONGEST_SUMMARY = 2 * MINUTE
# A phone that rings leaves its owner connected, so a long silence is an absence too.
SILENCE = 2 * MINUTE
TIME_TO_GET_READY = 90 * SECOND

IDLE_UNOWNED = MINUTE
IDLE_PUBLIC_EMPTY = 30 * MINUTE
IDLE_PUBLIC = 12 * HOUR
IDLE_PRIVATE = 7 * DAY
IDLE_PAUSED = 30 * DAY
IDLE_DAILY = HOUR  # Once its day is over.


class Pauses(NamedTuple):
    bot: int
    after_trick: int
    summary: int
    for_absent: int  # How much longer a tournament's table waits when none of its people has come.


PAUSES = {
    "instant": Pauses(0, 0, 0, 0),
    "normal": Pauses(bot=800, after_trick=1000, summary=6000, for_absent=SILENCE),
    "relaxed": Pauses(bot=1800, after_trick=1500, summary=10_000, for_absent=SILENCE),
}


class Due(Enum):
    DEAL = auto()
    BOT_MOVE = auto()
    TIMEOUT = auto()
    FORCED_CARD = auto()
    REMINDER = auto()
    BOT_ANSWER = auto()
    LAPSE = auto()
    STALL = auto()
    UNSEAT = auto()
    EXPIRY = auto()
    REPORT = auto()  # Only brings a finished table to some process, which tells its tournament.


_TIMEOUT, _STALL = Due.TIMEOUT, Due.STALL  # Looking one up takes as long as a call.


class Deadline(Struct, frozen=True, gc=False):
    due: Due
    at: int


def next_deadline(table: Table) -> Deadline | None:
    if table.finished_at is not None:
        return Deadline(Due.REPORT, table.changed_at) if table.awaits_counting else None
    first = None
    if table.paused_at is None and table.attended:
        first = _of_game(table, table.game.hand) if table.game.hand else _of_waiting_room(table)
        if (offer := table.offer) and (
            offer.stops_clock or not first or _of_offer(table, offer).at < first.at
        ):
            first = _of_offer(table, offer)
    return first or Deadline(Due.EXPIRY, table.changed_at + _idle_life(table))


def turn_deadline(table: Table) -> int | None:
    """When the clock of the seat to act runs out, if it is running."""
    number = table.game.to_act
    if number is None or table.paused_at is not None or (table.offer and table.offer.stops_clock):
        return None
    seat = table.seats[number]
    return _time_up(table, seat) if seat and not seat.played_by_bot and table.attended else None


def _time_up(table: Table, seat: Seat) -> int | None:
    seconds = table.turn_seconds
    return max(table.clock_from, seat.excused_until) + round(seconds * SECOND) if seconds else None


def warning(table: Table) -> int:
    """How long before a long turn ends its reminder comes."""
    return min(round(table.turn_seconds * SECOND) // 4, DAY)


def offer_lapses_at(table: Table, offer: Offer) -> int:
    """Even with no clock it does, since bots wait for it."""
    if table.kind.has_long_turns:
        return offer.made_at + round((table.turn_seconds or limits.LONGEST_SLOW_TURN) * SECOND)
    return offer.made_at + OFFER_LIFE


def forced_card(table: Table) -> Move | None:
    """The only legal card of the seat to act, if its player has asked to have such cards played."""
    hand = table.game.hand
    if not (table.kind.plays_forced_cards and hand and hand.to_act is not None):
        return None
    if not (table.at(hand.to_act).auto_play and len(hand.legal_cards) == 1):
        return None
    move, *others = table.game.legal_moves()  # A joker that is led may have a choice of suits.
    return None if others else move


def awaited(table: Table) -> tuple[int, ...]:
    """The seats for which the table is waiting."""
    return yet_to_go_on(table) if table.game.to_act is None else (table.game.to_act,)


def yet_to_go_on(table: Table) -> tuple[int, ...]:
    if (
        table.settings.pace != "relaxed"
        or table.game.phase is not Phase.SCORED
        or not table.kind.minds_absence
    ):
        return ()
    readers = (
        n for n, seat in table.people.items() if seat.present and not (seat.stand_in or seat.person.bot)
    )
    return tuple(number for number in readers if number not in table.gone_on)


def overdue_at(table: Table) -> dict[int, int]:
    """By seat, when each who holds up the start will have kept someone who is ready waiting too long."""
    waiting = [seat.since for seat in table.people.values() if not table.holds_up_the_start(seat)]
    if table.started or table.over or not waiting:
        return {}
    slow = {number: seat for number, seat in table.people.items() if table.holds_up_the_start(seat)}
    return {number: max(seat.since, min(waiting)) + TIME_TO_GET_READY for number, seat in slow.items()}


def unseat_at(table: Table) -> dict[int, int]:
    """The same where time takes a seat, which is sooner for someone who was already away."""
    overdue = overdue_at(table) if table.kind.unseats_the_slow else {}
    away = {number: since + SILENCE for number in overdue if (since := table.at(number).away_since)}
    return {number: min(at, away.get(number, at)) for number, at in overdue.items()}


def deal_despite_askers_at(table: Table) -> int | None:
    """When a table that waits only for the answer to a request for a seat begins without one."""
    if (
        table.started
        or not table.askers
        or not all(s and not table.holds_up_the_start(s) for s in table.seats)
    ):
        return None
    return max((seat.since for seat in table.people.values()), default=0) + OFFER_LIFE


def _of_waiting_room(table: Table) -> Deadline | None:
    if all(seat and (seat.stand_in or not table.holds_up_the_start(seat)) for seat in table.seats):
        return Deadline(Due.DEAL, deal_despite_askers_at(table) or table.changed_at)
    if table.fixture:
        longer = PAUSES[table.settings.pace].for_absent * table.nobody_came
        return Deadline(Due.DEAL, table.fixture.starts_by + longer)
    due = [Deadline(Due.UNSEAT, at) for at in unseat_at(table).values()]
    if (host := table.host_seat) and host.away_since and not table.stalled:
        due.append(Deadline(Due.STALL, host.away_since + SILENCE))
    return min(due, key=lambda deadline: deadline.at, default=None)


def bot_to_answer(table: Table, offer: Offer) -> int | None:
    """A seat whose answer is awaited, on a side where no person's is."""
    with_people = {table.side_of(n) for n in offer.waiting_for if not table.at(n).played_by_bot}
    return next((number for number in offer.waiting_for if table.side_of(number) not in with_people), None)


def _of_offer(table: Table, offer: Offer) -> Deadline:
    if bot_to_answer(table, offer) is not None:
        return Deadline(Due.BOT_ANSWER, offer.made_at + PAUSES[table.settings.pace].bot)
    return Deadline(Due.LAPSE, offer_lapses_at(table, offer))


def _of_game(table: Table, hand: Hand) -> Deadline | None:
    if hand.to_act is None:
        first, awaits_a_person = _of_summary(table, hand), bool(yet_to_go_on(table))
    elif (seat := table.at(hand.to_act)).played_by_bot:
        return Deadline(Due.BOT_MOVE, _after_a_pause(table, hand))
    elif table.kind.has_long_turns:
        return _of_long_turn(table, hand, seat)
    else:
        at, awaits_a_person = _time_up(table, seat), seat.present
        first = None if at is None else Deadline(_TIMEOUT, at)
    # After a long silence one person may call a stand-in for another, and viewers must be told so.
    stalls_at = table.clock_from + SILENCE
    if (
        (not first or first.at > stalls_at)
        and awaits_a_person
        and not table.stalled
        and table.has_several_people
    ):
        return Deadline(_STALL, stalls_at)
    return first


def _after_a_pause(table: Table, hand: Hand) -> int:
    pauses, trick_to_read = (
        PAUSES[table.settings.pace],
        bool(hand.tricks.completed) and not hand.tricks.current,
    )
    return table.clock_from + pauses.bot + pauses.after_trick * trick_to_read


def _of_long_turn(table: Table, hand: Hand, seat: Seat) -> Deadline | None:
    if forced_card(table):
        return Deadline(Due.FORCED_CARD, _after_a_pause(table, hand))
    if (at := _time_up(table, seat)) is None:
        return None
    if table.reminded_on == table.turn:
        return Deadline(Due.TIMEOUT, at)
    return Deadline(Due.REMINDER, at - warning(table))


def _of_summary(table: Table, hand: Hand) -> Deadline | None:
    if yet_to_go_on(table):
        clock = round(table.turn_seconds * SECOND)
        return Deadline(Due.DEAL, table.clock_from + max(clock, LONGEST_SUMMARY)) if clock else None
    if table.settings.pace == "relaxed" and table.gone_on:
        return Deadline(Due.DEAL, table.changed_at)
    pause = PAUSES[table.settings.pace].summary
    return Deadline(Due.DEAL, table.clock_from + (pause // 2 if hand.ended_by == "passes" else pause))


def _idle_life(table: Table) -> int:
    if table.daily:  # The time zone may change, so `DailyDeals` closes it sooner.
        return max(latest_end_of(table.daily) - table.changed_at, IDLE_DAILY)
    if table.kind.idle_life and table.members:
        return table.kind.idle_life
    if table.paused:
        return IDLE_PAUSED
    if table.host is None and not table.started:
        return IDLE_UNOWNED
    if table.settings.private:
        return IDLE_PRIVATE
    return IDLE_PUBLIC if table.attended else IDLE_PUBLIC_EMPTY
