"""The expert's move for a person's turn. A hint changes nothing, and nobody else hears of it."""

from fivehundred import Knowledge
from fivehundred.bots import Steady
from fivehundred.bots.coverage import FALLS_BACK, expert_knows

from ...process import metrics
from ...protocol import commands as c
from ...protocol.refusals import Forbidden
from ...thinkers.frames import Advice
from ...thinkers.pool import Thinkers
from ..model import guards
from ..model.table import Caller, Table
from .expert_turn import is_forced
from .rooms import Rooms

# A connection's commands are obeyed in order, so its others wait this long at most.
_LONGEST_THOUGHT_SECONDS, _LONGEST_WAIT_SECONDS = 1, 1.5
_FORCED = "It is your only move."
_STEADYS = "The expert is not available just now, so this is the steady bot's choice."


class Hints:
    def __init__(self, rooms: Rooms, thinkers: Thinkers) -> None:
        self._rooms, self._thinkers = rooms, thinkers

    async def give(self, caller: Caller, command: c.Hint) -> Advice:
        async with self._rooms.hold(command.table) as room:
            await room.catch_up()
            game, known = room.table.game, _knowledge(room.table, caller, command.turn)
            if room.hint and room.hint[0] is game:
                return room.hint[1]
        if is_forced(known):
            return Advice(Steady().choose(known), _FORCED)
        if not expert_knows(known.rules):
            return Advice(Steady().choose(known), FALLS_BACK)
        seconds = min(self._thinkers.seconds, _LONGEST_THOUGHT_SECONDS)
        advice = await self._thinkers.ask(known, seconds, _LONGEST_WAIT_SECONDS)
        if advice is None:
            metrics.FALLBACKS.labels("hint").inc()
            return Advice(Steady().choose(known), _STEADYS)
        # The search samples, so asking twice might otherwise get two answers.
        room.hint = (game, advice)
        return advice


def _knowledge(table: Table, caller: Caller, turn: int) -> Knowledge:
    number = guards.own_seat(table, caller)
    if not table.hints:
        raise Forbidden("Hints are off at this table.")
    guards.own_turn(table, number, turn)
    return table.game.knowledge(number)
