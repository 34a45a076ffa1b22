"""`expert`, the bot that searches. It samples deals that fit one seat's knowledge, and solves them."""

from __future__ import annotations

from random import Random

from ...bids import Bid
from ...deal import Deal
from ...game import Game
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Move
from ..coverage import FALLS_BACK, expert_knows
from ..solver import Solver
from ..steady import Steady
from .advice import Advice
from .bidding import advise_bid
from .comparison import Budget
from .discarding import advise_discard
from .playing import advise_card

__all__ = ["Advice", "Expert"]


class Expert:
    """Thinks for up to `think` seconds, and over at most `samples` deals.

    With `think=None` and a `seed`, the same position always gets the same move.
    """

    def __init__(
        self, think: float | None = 1.0, samples: int | None = None, seed: int | None = None
    ) -> None:
        self._think, self._samples, self._seed = think, samples, seed
        self._solver = Solver()

    @staticmethod
    def warm_up() -> None:
        """Compile the search, or load it from Numba's cache, so that no move has to wait for that."""
        expert, game = Expert(None, 1, 0), Game().deal(Deal.shuffled(Random(0), dealer=3))
        expert.choose(game.knowledge(0))
        for bid in (Bid.SEVEN_HEARTS, Bid.PASS, Bid.PASS, Bid.PASS):
            game = game.apply(bid)
        game = game.apply(expert.choose(game.knowledge(0)))
        expert.choose(game.knowledge(0))

    def choose(self, knowledge: Knowledge) -> Move:
        return self.advise(knowledge).move

    def advise(self, knowledge: Knowledge) -> Advice:
        """The move, and a short reason for it."""
        natural = Steady().choose(knowledge)
        if not expert_knows(knowledge.rules):
            return Advice(natural, FALLS_BACK)
        if knowledge.phase is Phase.AUCTION:
            return advise_bid(knowledge)
        position = f"{self._seed} {knowledge.held} {len(knowledge.tricks.plays)}"
        budget = Budget(self._think, self._samples, Random(None if self._seed is None else position))
        advise = advise_discard if knowledge.phase is Phase.EXCHANGE else advise_card
        return advise(knowledge, natural, self._solver, budget)
