"""Five Hundred as a PettingZoo environment. It needs the `pettingzoo` extra, so nothing else imports it."""

from collections.abc import Mapping
from random import Random
from statistics import fmean
from typing import Any, Literal

import numpy as np

from .bots import Bot
from .bots.arena.games import MOST_DEALS, share_of_win
from .bots.encoding import Observation, PolicyBot, Step, encoding_for
from .deal import Deal
from .game import Game
from .rules import Rules

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environment needs PettingZoo. In the checkout, run: pip install ".[pettingzoo]"', name=error.name
    ) from None

__all__ = ["PolicyBot", "env"]

_POINTS_FOR_A_REWARD = 100


def env(
    rules: Rules | str = "classic",
    *,
    episode: Literal["hand", "game"] = "hand",
    bots: Mapping[int, Bot] | None = None,
    render_mode: str | None = None,
) -> Any:
    """An environment whose agents take turns. Each seat that is not among `bots` is an agent."""
    rules = Rules.parse(rules) if isinstance(rules, str) else rules
    bots = dict(bots or {})
    if episode not in ("hand", "game"):
        raise ValueError(f"An episode is 'hand' or 'game', not {episode!r}.")
    if not bots.keys() < set(rules.variant.seats):
        raise ValueError(
            f"`bots` takes seats from 0 to {rules.players - 1}, and must leave one for an agent."
        )
    if render_mode not in (None, "ansi", "human"):
        raise ValueError(f"The render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
    return OrderEnforcingWrapper(_Environment(rules, episode == "game", bots, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    def __init__(self, rules: Rules, whole_game: bool, bots: dict[int, Bot], render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": "five_hundred_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.rules, self.render_mode, self.game = rules, render_mode, Game(rules)
        self._whole_game, self._bots, self._random = whole_game, bots, Random()
        self._encoding = encoding_for(rules)
        self.actions, self.layout = self._encoding.actions, dict(self._encoding.layout)
        self._seats = {f"player_{seat}": seat for seat in rules.variant.seats if seat not in bots}
        self._chosen: list[int] = []
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (self._encoding.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = Random(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._chosen = []
        # A bot may have a hand thrown in before any agent has spoken.
        for _ in range(MOST_DEALS):
            self.game = Game(self.rules)
            if self._play_to_an_agent():
                return
        raise RuntimeError(f"The bots ended {MOST_DEALS} episodes before any agent could act.")

    def observe(self, agent: str) -> Observation:
        return self._encoding.observe(self.game.knowledge(self._seats[agent]), self._chosen)

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        known = self.game.knowledge(self._seats[agent])
        self._chosen.append(self._encoding.checked(known, self._chosen, action))
        if isinstance(move := self._encoding.decide(known, self._chosen), Step):
            return
        self.game, self._chosen = self.game.apply(move), []
        if not self._play_to_an_agent():
            self._finish()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The hand with every card face up. It is for a person, and no part of an observation."""
        if self.render_mode is None or (hand := self.game.hand) is None:
            return None
        text = "\n".join([
            *(f"player_{seat}: {' '.join(hand.seen_by(seat))}" for seat in self.rules.variant.seats),
            f"bids: {' '.join(call.bid for call in hand.auction.calls)}",
            f"trick: {' '.join(played.card for played in hand.tricks.current)}",
            f"tricks: {hand.tricks_won}, scores: {self.game.scores}",
        ])  # fmt: skip
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing to release, but PettingZoo asks for this beside `render`."""

    def _play_to_an_agent(self) -> bool:
        """Deal, and move for the bots. False if the episode ends first."""
        while True:
            game = self.game
            if (seat := game.to_act) is None:
                if game.outcome or len(game.sheet) == (MOST_DEALS if self._whole_game else 1):
                    return False
                self.game = game.deal(Deal.shuffled(self._random, self.rules, game.next_dealer))
            elif seat in self._bots:
                self.game = game.apply(self._bots[seat].choose(game.knowledge(seat)))
            else:
                self.agent_selection = f"player_{seat}"
                return True

    def _finish(self) -> None:
        game, sides = self.game, range(len(self.rules.sides))
        gains = [
            share_of_win(game, side) if self._whole_game else game.scores[side] / _POINTS_FOR_A_REWARD
            for side in sides
        ]
        ended = self.truncations if self._whole_game and not game.outcome else self.terminations
        for agent, seat in self._seats.items():
            own = self.rules.variant.side_of[seat]
            self.rewards[agent] = gains[own] - fmean(gains[side] for side in sides if side != own)
            ended[agent] = True
        self._accumulate_rewards()
