"""What is kept beside a table in memory: its lock, its timer, its visitors and the work that it is owed."""

import asyncio
from dataclasses import dataclass, field
from math import inf

from .jobs import Job
from .room import Room


@dataclass(slots=True)
class Held:
    room: Room
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    holders: int = 0  # Those who have the lock, or wait for it.
    pins: int = 0  # Those who only need the table kept in memory.
    listening: bool = False
    owed: Job = Job.NONE
    asked: bool = False
    timer: asyncio.TimerHandle | None = None
    wakes_at: float = inf
    visitors: set[str] = field(default_factory=set)
    arriving: list[str] = field(default_factory=list)
    seeing_off: bool = False
    reading_chat: bool = False
    reported: tuple[bool, int] = (False, 0)
