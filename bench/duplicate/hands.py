"""One hand in which a side searches, and what each departure from its first thought gained."""

from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np

from fivehundred import Deal, Game, Rules
from fivehundred.bots import Bot
from fivehundred.bots.arena.complaints import judge
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import apply
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.translation import actions_of, dealt, move_of
from fivehundred.bots.policy.network import networks_for
from fivehundred.bots.policy.observation import EXCHANGE, head_of
from fivehundred.bots.policy.plans import Plan
from fivehundred.bots.search.verdict import same_plan

from .reshuffling import reshuffled
from .tables import LineUp

_RESHUFFLES = 24


class Departure(NamedTuple):
    """Each gain is in points and in the chance of winning, with first thoughts from there on."""

    head: int
    as_dealt: Floats
    reshuffled: Floats


class Played(NamedTuple):
    """The gains `as_dealt` add up to the hand's result, less its result with no search."""

    departures: list[Departure]
    complaints: Counter[str]
    game: Game


def play_hand(bot: Bot, rules: Rules, seed: int, number: int) -> Played:
    """The bot has every seat of the first side, at the start of a game."""
    dealing, random = Random(f"duplicate {seed} {number}"), np.random.default_rng([seed, number])
    deal, networks = Deal.shuffled(dealing, rules, number % rules.players), networks_for(rules.players)
    game, state, line_up = Game(rules).deal(deal), dealt(deal, rules, (), 0), LineUp(0, networks, networks)
    past: list[tuple[Ints, int]] = []
    departures, complaints, departed = [], Counter[str](), set()
    while (seat := game.to_act) is not None:
        actions = first = _first_thought(state, line_up)
        if rules.variant.side_of[seat] == line_up.side:
            known = game.knowledge(seat)
            move = bot.choose(known)
            complaints.update({name: int(offended) for name, offended in judge(known, move).items()})
            actions = same_plan(state, [Plan(first, 1)], actions_of(state, move)).actions
        if actions != first:
            # The policy cannot say what else a seat might hold, once search has made one of its moves.
            departed.add(seat)
            deals = np.vstack([state, reshuffled(state, past, departed, line_up, _RESHUFFLES, random)])
            gains = line_up.play_out(deals, [actions] * len(deals))
            gains -= line_up.play_out(deals, [first] * len(deals))
            departures.append(Departure(head_of(state), gains[0], gains.mean(0)))
        game = game.apply(move_of(state, actions))
        for action in actions:
            past.append((state.copy(), action))
            apply(state, action)
    return Played(departures, complaints, game)


def _first_thought(state: Ints, line_up: LineUp) -> tuple[int, ...]:
    """An exchange is several actions."""
    after, actions = state.copy(), list[int]()
    while not actions or (
        head_of(state) == head_of(after) == EXCHANGE and after[f.TO_ACT] == state[f.TO_ACT]
    ):
        actions.append(int(line_up.first_thoughts(after[None])[0]))
        apply(after, actions[-1])
    return tuple(actions)
