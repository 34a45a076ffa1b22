"""Tells the players of a slow game who are not at its table that it waits for them."""

from contextlib import suppress

from ...logs.log import Log
from ...logs.runtime import Runtime
from ...protocol.push import Notices
from ...protocol.refusals import Refusal
from ..entries import Change, PresenceChanged
from ..model import waiting
from ..model.table import Table
from ..views.notices import notice_of

# Any more are left to their stored deadlines.
_MOST_AT_ONCE = 200
_MOST_CHANGED = 5000


class Notifier:
    """A notice is stored before the log says that it was told, and under a key that the log fixes.

    So whichever process finishes the job after a crash, there is one notice. No move waits for any of it.
    """

    def __init__(self, runtime: Runtime, notices: Notices) -> None:
        self._runtime, self._notices = runtime, notices
        self._telling: set[str] = set()
        # By table, the users for whom it has begun or ceased to wait, until their connections are told.
        self.changed: dict[str, set[str]] = {}

    def follow(self, log: Log[Table, Change], before: Table | None, change: Change | None) -> None:
        """Is called by the process that wrote an entry."""
        table = log.state
        if before and (before.kind.notifies or table.kind.notifies):
            users = waiting.users_awaited(before) ^ waiting.users_awaited(table)
            if users and len(self.changed) < _MOST_CHANGED:
                self.changed.setdefault(table.id, set()).update(users)
        if isinstance(change, PresenceChanged) and change.present and (seat := table.at(change.seat)).told:
            self._runtime.tasks.start(self._withdraw(table.id, seat.person.id))
        self.tell(log)

    def tell(self, log: Log[Table, Change]) -> None:
        if log.id not in self._telling and len(self._telling) < _MOST_AT_ONCE and waiting.owed(log.state):
            self._telling.add(log.id)
            self._runtime.tasks.start(self._tell(log))

    async def _tell(self, log: Log[Table, Change]) -> None:
        runtime = self._runtime
        try:
            with suppress(Refusal):
                while owed := waiting.owed(table := log.state):
                    first = owed[0]
                    # They may have just come, and the log not say so yet.
                    if runtime.lease.gone(await runtime.store.attendance(log.id, [first.user])):
                        key = f"table:{log.id}:{first.occasion}:{table.at(first.seat).notices}"
                        await self._notices.owe(key, [first.user], notice_of(table, first, runtime.clock()))
                    await log.run(waiting.told, first)
        finally:
            self._telling.remove(log.id)

    async def _withdraw(self, table_id: str, user: str) -> None:
        with suppress(Refusal):
            await self._notices.withdraw(table_id, [user])
