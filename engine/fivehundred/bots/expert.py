"""`expert`, the bot that learned by self-play, and `seasoned`, which has its cards and not its bidding."""

from random import Random
from time import monotonic
from typing import NamedTuple

import numpy as np

from fivehundred_words import Message, m, sentences

from ..deal import Deal
from ..errors import IllegalMove
from ..game import Game
from ..hand import Phase
from ..knowledge import Knowledge
from ..moves import Move
from .fast.translation import as_known, move_of
from .policy.plans import likeliest_plans
from .reasons import chance_of_making, reason_for
from .steady import Steady

MOST_SAMPLES = 400


class Advice(NamedTuple):
    move: Move
    reason: Message


class Expert:
    """Checks its first thought for up to `think` seconds, and over at most `samples` deals.

    With `think=0` it answers at once, and never loads Numba. With `think=None` and a `seed`, the same
    position always gets the same move. With `target: none` it plays for points, unless it is `to_win`.
    """

    def __init__(
        self,
        think: float | None = 1.0,
        samples: int | None = None,
        seed: int | None = None,
        to_win: bool = False,
    ) -> None:
        self._think, self._samples, self._seed = think, samples or MOST_SAMPLES, seed
        self._to_win = to_win

    @staticmethod
    def warm_up() -> None:
        """Compile the search, or load it from Numba's cache, so that no move has to wait for that."""
        from .search.playouts import Goal, Playouts

        state = as_known(Game().deal(Deal.shuffled(Random(0), dealer=3)).knowledge(0))
        Playouts(state, np.random.default_rng(0), Goal()).outcomes(likeliest_plans(state, 1), 1)

    def choose(self, knowledge: Knowledge) -> Move:
        return self._decide(knowledge)[0]

    def advise(self, knowledge: Knowledge) -> Advice:
        """The move, and a short reason for it, which calls the seats North and so on."""
        move, makes = self._decide(knowledge)
        reason = sentences(reason_for(knowledge, move), chance_of_making(knowledge, move, makes))
        return Advice(move, reason.naming(knowledge.rules.variant.seat_names))

    def _decide(self, known: Knowledge) -> tuple[Move, float | None]:
        if known.to_act != known.seat:
            raise IllegalMove(m.error.not_to_act())
        until, state = None if self._think is None else monotonic() + self._think, as_known(known)
        if self._think == 0:
            return move_of(state, likeliest_plans(state, 1)[0].actions), None
        # Late, so that only those who search pay for importing Numba.
        from .search.bid_reading import AuctionPlayouts
        from .search.choosing import choose, plans_to_hear
        from .search.playouts import Goal, Playouts

        plans = plans_to_hear(state, self._samples)
        if len(plans) == 1:
            return move_of(state, plans[0].actions), None
        position = f"{self._seed} {known.held} {len(known.auction.calls)} {len(known.tricks.plays)}"
        random = np.random.default_rng(None if self._seed is None else Random(position).getrandbits(64))
        goal = Goal(for_points=known.rules.target == "none" and not self._to_win, with_costs=True)
        is_bid = known.phase is Phase.AUCTION
        playouts = AuctionPlayouts(known, random, goal) if is_bid else Playouts(state, random, goal)
        verdict = choose(playouts, plans, self._samples, until)
        return move_of(state, verdict.best.actions), verdict.makes(verdict.best)


class Seasoned:
    """Bids as `steady` does, and plays its cards as `expert` would at once."""

    def choose(self, knowledge: Knowledge) -> Move:
        return (Steady() if knowledge.phase is Phase.AUCTION else Expert(think=0)).choose(knowledge)
