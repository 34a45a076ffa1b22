"""An expert's turn. It thinks during its pause, and at the stored deadline it moves without search."""

import logging
from typing import NamedTuple

from fivehundred import Game, IllegalMove, Knowledge, Move

from ...clock import SECOND
from ...workers.pool import Answer
from ..model.deadlines import Deadline, Due, next_deadline
from ..model.table import Table

log = logging.getLogger(__name__)

# For waiting for a thinker, and for hearing from it.
GRACE = SECOND


class ExpertTurn(NamedTuple):
    """A question put to a thinker. Its answer is good only for the very `game` that was asked about."""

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


def stored_deadline(table: Table, think: int) -> Deadline | None:
    """The next deadline, put off if an expert has a choice to make."""
    deadline, number = next_deadline(table), table.game.to_act
    if not (think and deadline and deadline.due is Due.BOT_MOVE and number is not None):
        return deadline
    # How far a search gets depends on the load, so the daily deal has none.
    if table.daily or table.at(number).level != "expert" or is_forced(table.game.knowledge(number)):
        return deadline
    return Deadline(Due.EXPERT_MOVE, max(deadline.at, table.clock_from + think + GRACE))


def is_forced(known: Knowledge) -> bool:
    if len(known.legal_cards) == 1 and known.legal_cards[0].is_joker:
        return len(known.joker_suits) <= 1
    return len(known.legal_cards or known.legal_bids) == 1


def wants_a_thinker(table: Table) -> bool:
    if table.over or table.daily:
        return False
    return (table.started and table.hints) or "expert" in [seat.level for seat in table.seats if seat]
