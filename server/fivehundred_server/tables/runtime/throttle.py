"""Pacing the commands of people who are not at a table, so that a crowd leaves the CPU to the players."""

import asyncio
from collections import deque

from ...protocol.refusals import Busy

# 800 a second, in groups small enough that no move waits long behind one.
_IN_A_TURN, _TURN_SECONDS = 4, 0.005
_MOST_AT_A_TABLE = 4000


class Throttle:
    """Tables take turns, so one table's crowd does not hold up another's."""

    def __init__(self) -> None:
        self._queues: dict[str, deque[asyncio.Future[None]]] = {}
        self._passed = 0

    async def wait(self, table_id: str) -> None:
        loop = asyncio.get_running_loop()
        if not self._passed:
            loop.call_later(_TURN_SECONDS, self._turn)
        if self._passed < _IN_A_TURN:
            self._passed += 1
            return
        queue = self._queues.setdefault(table_id, deque())
        if len(queue) >= _MOST_AT_A_TABLE:
            raise Busy
        queue.append(turn := loop.create_future())
        await turn

    def _turn(self) -> None:
        self._passed = 0
        while self._queues and self._passed < _IN_A_TURN:
            table_id = next(iter(self._queues))
            queue = self._queues.pop(table_id)
            if not (turn := queue.popleft()).done():
                turn.set_result(None)
                self._passed += 1
            if queue:
                self._queues[table_id] = queue
        if self._passed:
            asyncio.get_running_loop().call_later(_TURN_SECONDS, self._turn)
