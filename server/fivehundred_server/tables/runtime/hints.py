"""The expert's move for a person's turn. A hint changes nothing, and nobody else hears of it."""

from fivehundred import Knowledge
from fivehundred.bots.levels import instant_advice

from ...process import metrics
from ...protocol import commands as c
from ...protocol.refusals import Forbidden
from ...workers.messages import Advice
from ...workers.pool import WorkerPool
from ..model import guards
from ..model.table import Caller, Table
from .expert_turn import is_forced
from .tables import Tables

# A connection's commands are obeyed in order, so its others wait this long at most.
_LONGEST_THOUGHT_SECONDS, _LONGEST_WAIT_SECONDS = 1, 1.5
_FORCED = "It is your only move."


class Hints:
    def __init__(self, tables: Tables, thinkers: WorkerPool) -> None:
        self._tables, self._thinkers = tables, thinkers

    async def give(self, caller: Caller, command: c.Hint) -> Advice:
        async with self._tables.looking(caller, command.table) as room:
            game, known = room.table.game, _knowledge(room.table, caller, command.turn)
            if room.hint and room.hint[0] is game:
                return room.hint[1]
        if is_forced(known):
            return Advice(instant_advice(known)[0], _FORCED)
        seconds = min(self._thinkers.seconds, _LONGEST_THOUGHT_SECONDS)
        # As the coach will grade it. A hand played again is compared by its points.
        advice = await self._thinkers.ask(
            known, seconds, _LONGEST_WAIT_SECONDS, to_win=not room.table.practice
        )
        if advice is None:
            metrics.FALLBACKS.labels("hint").inc()
            return Advice(*instant_advice(known))
        # The search samples, so asking twice might otherwise get two answers.
        room.hint = (game, advice)
        return advice


def _knowledge(table: Table, caller: Caller, turn: int) -> Knowledge:
    number = guards.own_seat(table, caller)
    if not table.hints:
        raise Forbidden("Hints are off at this table.")
    guards.own_turn(table, number, turn)
    return table.game.knowledge(number)
