"""The expert's search at a table: for a bot's turn, and for a person's hint."""

import logging
from math import ceil
from typing import NamedTuple

from fivehundred import Game, IllegalMove, Move
from fivehundred.bots.levels import instant_advice
from fivehundred_words import m

from ...clock import SECOND
from ...process import metrics, timings
from ...protocol.refusals import Forbidden
from ...protocol.users import Person
from ...workers.messages import Advice
from ...workers.pool import Answer, WorkerPool
from ..model import guards
from ..model.deadlines import Deadline, Due
from ..model.table import Table

log = logging.getLogger(__name__)

# For waiting for a worker, and for hearing from it.
_GRACE = SECOND
# A connection's commands are obeyed in order, so its others wait this long at most for a hint.
_LONGEST_THOUGHT_SECONDS, _LONGEST_WAIT_SECONDS = 1, 1.5


class Search(NamedTuple):
    """A question put to a worker. Its answer is good only for the very `game` that was asked about."""

    game: Game
    answer: Answer

    @property
    def move(self) -> Move | None:
        advice = self.answer.result() if self.answer.done() else None
        if advice is None:
            return None
        try:
            self.game.apply(advice.move)
        except IllegalMove:
            log.error("the expert chose an illegal move")
            return None
        return advice.move


class Experts:
    def __init__(self, workers: WorkerPool) -> None:
        self._workers, self._think = workers, ceil(workers.seconds * SECOND)

    def thinks_until(self, table: Table, deadline: Deadline) -> int | None:
        """An expert with a choice to make thinks during its pause, and at this time moves without search."""
        number = table.game.to_act
        if not (self._think and deadline.due is Due.BOT_MOVE and number is not None):
            return None
        if (
            table.at(number).level != "expert"
            or not table.kind.searches
            or table.game.knowledge(number).has_one_move
        ):
            return None
        return max(deadline.at, table.clock_from + self._think + _GRACE)

    def search(self, table: Table, within: int) -> Search:
        assert table.game.to_act is not None
        known = table.game.knowledge(table.game.to_act)
        return Search(table.game, self._workers.ask(known, self._workers.seconds, max(within, 0) / SECOND))

    def warm_for(self, table: Table) -> None:
        """Start the first worker before it is needed."""
        if not (self._workers.started or table.over) and table.kind.searches:  # noqa: SIM102
            if (table.started and table.hints) or any(
                seat and seat.level == "expert" for seat in table.seats
            ):
                self._workers.warm()

    async def hint(
        self, table: Table, caller: Person, turn: int, last: Search | None
    ) -> tuple[Advice, Search | None]:
        """The expert's move for a person's turn. The search samples, so the `last` is reused if it can be."""
        number = guards.own_seat(table, caller)
        if not table.hints:
            raise Forbidden(m.refusal.hints_off())
        guards.own_turn(table, number, turn)
        if (known := table.game.knowledge(number)).has_one_move:
            return Advice(*instant_advice(known)), last
        if not (last and last.game is table.game):
            seconds = min(self._workers.seconds, _LONGEST_THOUGHT_SECONDS)
            # As the coach will grade it. A hand played again is compared by its points.
            last = Search(
                table.game, self._workers.ask(known, seconds, _LONGEST_WAIT_SECONDS, not table.practice)
            )
        with timings.waiting_for(timings.MEANT):
            advice = await last.answer
        if advice:
            return advice, last
        metrics.FALLBACKS.labels("hint").inc()
        return Advice(*instant_advice(known)), None
