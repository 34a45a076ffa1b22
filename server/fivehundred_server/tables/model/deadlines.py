"""Time is data: every unfinished table has one next deadline, which follows from its state."""

from enum import Enum, auto
from typing import NamedTuple

from fivehundred import Phase

from ...clock import DAY, HOUR, MINUTE, SECOND
from .table import Table

OFFER_LIFE = 30 * SECOND
OFFER_BOTS_AFTER = 15 * SECOND
LONGEST_SUMMARY = 2 * MINUTE

IDLE_UNOWNED = MINUTE
IDLE_PUBLIC_EMPTY = 30 * MINUTE
IDLE_PUBLIC = 12 * HOUR
IDLE_PRIVATE = 7 * DAY
IDLE_PAUSED = 30 * DAY


class Pauses(NamedTuple):
    bot: int
    after_trick: int
    summary: int


PAUSES = {
    "instant": Pauses(0, 0, 0),
    "normal": Pauses(bot=800, after_trick=1000, summary=6000),
    "relaxed": Pauses(bot=1800, after_trick=1500, summary=10_000),
}


class Due(Enum):
    DEAL = auto()
    BOT_MOVE = auto()
    THOUGHT = auto()  # A bot's move, as it is stored while an expert thinks.
    TIMEOUT = auto()
    BOT_ANSWER = auto()
    LAPSE = auto()
    EXPIRY = auto()


class Deadline(NamedTuple):
    due: Due
    at: int


def next_deadline(table: Table) -> Deadline | None:
    if table.over:
        return None
    running = None if table.paused or not table.attended else _while_attended(table)
    return running or Deadline(Due.EXPIRY, table.changed_at + _idle_life(table))


def yet_to_go_on(table: Table) -> tuple[int, ...]:
    if table.settings.pace != "relaxed" or table.game.phase is not Phase.SCORED:
        return ()
    readers = (
        n for n, seat in table.people.items() if seat.present and not (seat.stand_in or seat.person.bot)
    )
    return tuple(number for number in readers if number not in table.gone_on)


def _while_attended(table: Table) -> Deadline | None:
    pauses, hand = PAUSES[table.settings.pace], table.game.hand
    clock = round(table.settings.turn_seconds * SECOND)
    if offer := table.offer:
        if all(table.at(number).played_by_bot for number in offer.waiting_for):
            return Deadline(Due.BOT_ANSWER, offer.made_at + pauses.bot)
        return Deadline(Due.LAPSE, offer.made_at + OFFER_LIFE)
    if hand is None:
        return Deadline(Due.DEAL, table.changed_at) if all(s and s.ready for s in table.seats) else None
    if hand.to_act is None:
        if yet_to_go_on(table):
            return Deadline(Due.DEAL, table.clock_from + max(clock, LONGEST_SUMMARY)) if clock else None
        if table.settings.pace == "relaxed" and table.gone_on:
            return Deadline(Due.DEAL, table.changed_at)
        pause = pauses.summary // 2 if hand.ended_by == "passes" else pauses.summary
        return Deadline(Due.DEAL, table.clock_from + pause)
    if table.at(hand.to_act).played_by_bot:
        trick_to_read = bool(hand.tricks.completed) and not hand.tricks.current
        return Deadline(Due.BOT_MOVE, table.clock_from + pauses.bot + pauses.after_trick * trick_to_read)
    start = max(table.clock_from, table.at(hand.to_act).excused_until)
    return Deadline(Due.TIMEOUT, start + clock) if clock else None


def _idle_life(table: Table) -> int:
    if table.paused:
        return IDLE_PAUSED
    if table.host is None and not table.started:
        return IDLE_UNOWNED
    if table.settings.private:
        return IDLE_PRIVATE
    return IDLE_PUBLIC if table.attended else IDLE_PUBLIC_EMPTY
