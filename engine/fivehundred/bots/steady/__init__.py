"""`steady`, the bot that plays by rules of thumb."""

from fivehundred_words import m

from ...errors import IllegalMove
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Move
from ..heuristics.memory import Memory
from .bidding import choose_bid
from .discarding import choose_discard
from .misere import play_in_misere
from .playing import play_for_tricks


class Steady:
    """Plays by rules of thumb. It keeps nothing between moves, so the same position gets the same move.

    Other bots are measured against it, so its moves are frozen, and a test pins them.
    """

    def choose(self, knowledge: Knowledge) -> Move:
        if knowledge.to_act != knowledge.seat:
            raise IllegalMove(m.error.not_to_act())
        if knowledge.phase is Phase.AUCTION:
            return choose_bid(knowledge)
        if knowledge.phase is Phase.EXCHANGE:
            return choose_discard(knowledge)
        return (play_in_misere if knowledge.tricks.is_misere else play_for_tricks)(Memory(knowledge))
