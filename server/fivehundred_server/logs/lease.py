"""This process's heartbeat. Its users count as connected only while that lease is renewed."""

import logging
from collections.abc import Callable, Sequence

from ..clock import DRIFT, Clock
from ..protocol.ids import new_id
from ..protocol.refusals import Unavailable
from ..store.interface import Attendance, Heartbeat, Store

log = logging.getLogger(__name__)

Visit = tuple[str, str]

_BEATS_IN_A_GAP = 3
_BEATS_IN_A_LEASE = 5
_VISITS_AT_ONCE = 500


class Lease:
    def __init__(self, store: Store, clock: Clock, heartbeat: int) -> None:
        self._store, self._clock = store, clock
        self._gap, self._length = _BEATS_IN_A_GAP * heartbeat, _BEATS_IN_A_LEASE * heartbeat
        self.process = new_id()
        self._in_doubt = True
        self._last_beat = clock()
        self._outage_ended = 0
        self.silence = 0, 0  # When the last silence of every process began and ended.
        self.clock_went_back = 0  # By how much, until whoever sees to that clears it.

    @property
    def last_outage(self) -> int:
        """When play last became possible again, as far as this process knows. It is now, during one."""
        now = self._clock()
        return now if abs(now - self._last_beat) > self._gap else self._outage_ended

    async def living(self) -> set[str]:
        """The processes whose leases stand."""
        return set(await self._store.processes(self._clock() - self._length))

    def note_outage(self) -> None:
        self._outage_ended = self._clock()

    async def beat(self, visits: Callable[[], list[Visit]]) -> Heartbeat:
        """Renew the lease."""
        try:
            beat = None if self._in_doubt else await self._beat(first=False)
            # While this process alone was silent, another may have begun to strike off its visits.
            has_lapsed = beat and beat.resumed_at <= self._last_beat <= self._clock() - self._length
            if beat is None or not beat.known or has_lapsed:
                beat = await self._start_again(visits)
            # By the time now, and not the beat's own, which may have been long on its way.
            if beat.latest > (now := self._clock()) + DRIFT:
                log.warning("the clock went back", extra={"milliseconds": beat.latest - now})
                self.clock_went_back += beat.latest - now
                await self._store.rewind(now)
                beat = beat._replace(silent_since=now, resumed_at=now)
        except Unavailable:
            self.note_outage()
            raise
        self._outage_ended = min(max(self.last_outage, beat.resumed_at), self._clock())
        self._last_beat = self._clock()
        self.silence = beat.silent_since or beat.resumed_at, beat.resumed_at
        # After a silence of all, the living need a moment to show themselves.
        return beat if self._last_beat - beat.resumed_at >= self._length else beat._replace(lapsed=[])

    async def attend(self, table: str, user: str) -> int:
        try:
            return await self._store.attend(self.process, [(table, user)])
        except Unavailable:
            self._in_doubt = True
            raise

    async def depart(self, visits: Sequence[Visit]) -> None:
        try:
            await self._store.depart(self.process, visits)
        except Unavailable:
            self._in_doubt = True

    def gone(self, attendance: Attendance) -> dict[str, bool]:
        """The users whom no living process has, and whether a dead one had them."""
        lapsed_by = self._clock() - self._length
        return {
            user: bool(processes)
            for user, processes in attendance.processes.items()
            if all(beat <= lapsed_by for beat in processes.values())
        }

    async def _start_again(self, visits: Callable[[], list[Visit]]) -> Heartbeat:
        """Register under a new id. What the store holds under the old one, right or wrong, then lapses."""
        self.process, self._in_doubt = new_id(), False
        try:
            beat = await self._beat(first=True)
            pending = visits()
            for start in range(0, len(pending), _VISITS_AT_ONCE):
                await self._store.attend(self.process, pending[start : start + _VISITS_AT_ONCE])
            # Someone may have left while their visit was on its way.
            if ended := set(pending).difference(visits()):
                await self._store.depart(self.process, list(ended))
        except Unavailable:
            self._in_doubt = True
            raise
        return beat

    async def _beat(self, first: bool) -> Heartbeat:
        return await self._store.heartbeat(
            self.process, self._clock(), first=first, gap=self._gap, lease=self._length
        )
