"""What a process does at a table without being asked by a player."""

from enum import Flag, auto
from random import SystemRandom

from ...clock import Clock
from ...process import metrics
from ...store.interface import Store
from ..model import absence
from ..model.changes import Change
from ..model.deadlines import Due
from ..model.table import Table
from ..model.timed import after_outage, on_deadline
from .lease import Lease
from .room import Room

_CHANCE = SystemRandom()


class Chore(Flag):
    NONE = 0
    CATCH_UP = auto()
    CHAT = auto()
    RESTART_CLOCK = auto()
    PRESENCE = auto()
    DEADLINE = auto()


async def do_chores(room: Room, chores: Chore, store: Store, lease: Lease, clock: Clock) -> None:
    if Chore.CATCH_UP in chores or room.loaded is None:
        await room.catch_up()
    if Chore.CHAT in chores and room.audience.users:
        await room.read_chat()
    if Chore.RESTART_CLOCK in chores:
        ended = clock()
        await room.run(lambda table, _: after_outage(table, ended))
    # With no viewers here, only the store knows whether bots would be playing to an empty room.
    if Chore.PRESENCE in chores or (Chore.DEADLINE in chores and not room.audience.users):
        await _take_the_roll(room, store, lease)
    if Chore.DEADLINE in chores:
        await _fire_deadline(room, store, lease, clock)


async def _take_the_roll(room: Room, store: Store, lease: Lease) -> None:
    here = room.audience.users
    elsewhere = [seat.person.id for seat in room.table.people.values() if seat.person.id not in here]
    attendance = await store.attendance(room.id, elsewhere)
    gone = lease.gone(attendance)

    def decide(table: Table, now: int) -> Change | None:
        anyone_left = bool(here or attendance.crowd)
        return absence.arrival(table, here, bool(here)) or absence.departure(table, gone, anyone_left, now)

    # One entry for each seat, and one for the audience.
    for _ in range(len(room.table.seats) + 1):
        seq = room.table.seq
        await room.run(decide)
        if room.table.seq == seq:
            return


async def _fire_deadline(room: Room, store: Store, lease: Lease, clock: Clock) -> None:
    seen, deadline = room.table, room.next_due
    if deadline and deadline.due is Due.TIMEOUT and deadline.at <= clock() and seen.game.to_act is not None:
        user = seen.at(seen.game.to_act).person.id
        processes = (await store.attendance(room.id, [user])).processes[user]
        # The player's own process may be dead or frozen. Either it beats again, or it lapses and their
        # clock starts afresh; until then, nobody can say that they had their time.
        if any(beat < deadline.at for process, beat in processes.items() if process != lease.process):
            room.wrote_last = False
            return
    elif deadline is None or deadline.at > clock():
        return
    thinking = room.deadline is not None and room.deadline.due is Due.THOUGHT
    move = room.thought.move if thinking and room.thought else None

    def decide(table: Table, now: int) -> Change | None:
        return on_deadline(table, now, _CHANCE, lease.last_outage, move) if table is seen else None

    await room.run(decide)
    if thinking and move is None and room.wrote_last and room.table is not seen:
        metrics.FALLBACKS.labels("move").inc()
