"""The one way in which a log grows, be it a table's or a tournament's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from ..clock import Clock
from ..protocol.refusals import Refusal

State = TypeVar("State")
Change = TypeVar("Change")


class LogCopy(ABC, Generic[State, Change]):
    """This process's copy of a log, to which any process may add. Its owner makes the calls serial."""

    loaded: State | None
    _clock: Clock
    _most_attempts: int
    # The refusals for a log that does not exist, and for one that others always write to first.
    _unknown: Callable[[], Refusal]
    _busy: Callable[[], Refusal]

    async def run(self, decide: Callable[[State, int], Change | None]) -> None:
        """Store what `decide` makes of the latest state, and only then tell the viewers."""
        if self.loaded is None:
            await self.catch_up()
        for _ in range(self._most_attempts):
            now, state = self._clock(), self.loaded
            if state is None:
                raise self._unknown()
            # This copy may be behind, so neither a refusal nor a repeat is believed until the store agrees.
            try:
                change = decide(state, now)
            except Refusal:
                if await self.catch_up():
                    continue
                raise
            if change is not None and await self._commit(change, now):
                return
            if not await self.catch_up() and change is None:
                return
        raise self._busy()

    @abstractmethod
    async def catch_up(self) -> bool:
        """Apply what other processes have written. False if there was nothing."""

    @abstractmethod
    async def _commit(self, change: Change, now: int) -> bool:
        """Append an entry. False if the log has moved on."""
