"""Background jobs at a table: catching up, noting who is present, and firing its deadline."""

from enum import Flag, auto
from random import SystemRandom

from ...clock import Clock
from ...process import metrics
from ...store.interface import Store
from ..model import absence
from ..model.changes import Change
from ..model.deadlines import Due
from ..model.rewinding import rewind
from ..model.table import Table
from ..model.timed import after_outage, on_deadline
from .lease import Lease
from .room import Room

_CHANCE = SystemRandom()


class Job(Flag):
    NONE = 0
    CATCH_UP = auto()
    CHAT = auto()
    REWIND = auto()
    RESTART_CLOCK = auto()
    PRESENCE = auto()
    DEADLINE = auto()


async def run_jobs(room: Room, jobs: Job, store: Store, lease: Lease, clock: Clock) -> None:
    if Job.CATCH_UP in jobs or room.loaded is None:
        await room.catch_up()
    if Job.CHAT in jobs and room.audience.users:
        await room.read_chat()
    if Job.REWIND in jobs:
        await room.run(rewind)
    if Job.RESTART_CLOCK in jobs:
        ended = clock()
        await room.run(lambda table, _: after_outage(table, ended))
    # With no viewers here, only the store knows whether bots would be playing to an empty room.
    if Job.PRESENCE in jobs or (Job.DEADLINE in jobs and not room.audience.users):
        await _note_presence(room, store, lease)
    if Job.DEADLINE in jobs:
        await _fire_deadline(room, store, lease, clock)


async def _note_presence(room: Room, store: Store, lease: Lease) -> None:
    here = room.audience.users
    elsewhere = [seat.person.id for seat in room.table.people.values() if seat.person.id not in here]
    attendance = await store.attendance(room.id, elsewhere)
    gone = lease.gone(attendance)

    def decide(table: Table, now: int) -> Change | None:
        anyone_left = bool(here or attendance.crowd)
        return absence.arrival(table, here) or absence.departure(table, gone, anyone_left, now)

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
    thinking = room.deadline is not None and room.deadline.due is Due.EXPERT_MOVE
    move = room.expert.move if thinking and room.expert else None

    def decide(table: Table, now: int) -> Change | None:
        return on_deadline(table, now, _CHANCE, lease.last_outage, move) if table is seen else None

    await room.run(decide)
    if thinking and move is None and room.wrote_last and room.table is not seen:
        metrics.FALLBACKS.labels("move").inc()
