"""Teaching the clones to play as `steady` does. They are where the learner starts, and its company."""

from collections.abc import Callable
from random import Random

import numpy as np

from fivehundred import Deal, Game
from fivehundred.bots import Steady
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import apply
from fivehundred.bots.fast.primitives import Ints
from fivehundred.bots.fast.tables import ABOVE, NONE, SUIT_OF
from fivehundred.bots.fast.translation import actions_of, dealt
from fivehundred.bots.policy.observation import AUCTION, HEADS
from fivehundred.bots.search.batches import Batch, Choices

from .learning import Learner, log_chances, minibatches, subset
from .run import Run
from .tables import rules_to_train_on

# Some chance is left on every candidate, so that the learner will try it.
_SMOOTHING, _EPOCHS, _RATE = 0.08, 5, 2e-3


def imitate(run: Run, players: int, hands: int, seed: int, say: Callable[[str], None]) -> None:
    states, actions = _watch_steady(players, hands, Random(seed))
    batch, random = Batch(states.copy()), np.random.default_rng(seed)
    had_choice = (batch.states == states).all(1)
    for head, name in enumerate(HEADS):
        which = np.flatnonzero(had_choice & (batch.heads == head))
        if not len(which):
            continue
        choices = batch.choices(which)
        wanted = _matching(choices, states[which], actions[which], is_bid=head == AUCTION)
        agreed = _fit(run.learners[f"clone_{name}"], choices, wanted, random)
        say(f"The {name} clone agrees with steady in {agreed:.0%} of {len(which):,} choices.")


def _watch_steady(players: int, hands: int, random: Random) -> tuple[Ints, Ints]:
    steady, states, actions, game = Steady(), [], [], Game(rules_to_train_on(players, random))
    for _ in range(hands):
        if game.outcome:
            game = Game(rules_to_train_on(players, random))
        deal = Deal.shuffled(random, game.rules, game.next_dealer)
        state, game = dealt(deal, game.rules, game.scores, game.hands_played), game.deal(deal)
        while game.to_act is not None:
            move = steady.choose(game.knowledge(game.to_act))
            for action in actions_of(state, move):
                states.append(state.copy())
                actions.append(action)
                apply(state, action)
            game = game.apply(move)
    return np.array(states), np.array(actions)


def _matching(choices: Choices, states: Ints, actions: Ints, *, is_bid: bool) -> Ints:
    """The row of each action. A card that is not a candidate is matched with the nearest of its suit."""
    ours, theirs = choices.actions, actions[choices.owners]
    distance = np.where(ours == theirs, 0, 99)
    if not is_bid:
        layout, a, b = states[choices.owners, f.LAYOUT], ours % f.NAMING, theirs % f.NAMING
        gap = np.bitwise_count(ABOVE[layout, a] ^ ABOVE[layout, b])
        are_cards = (np.minimum(ours, theirs) > NONE) & (np.maximum(ours, theirs) < f.NAMING)
        distance = np.where(are_cards & (SUIT_OF[layout, a] == SUIT_OF[layout, b]), gap, distance)
    return choices.best(-distance.astype(np.float32))


def _fit(learner: Learner, choices: Choices, wanted: Ints, random: np.random.Generator) -> float:
    targets = _SMOOTHING / np.bincount(choices.owners)[choices.owners]
    targets[wanted] += 1 - _SMOOTHING
    for epoch in range(_EPOCHS):
        for which in minibatches(len(wanted), 256, random):
            some, rows = subset(choices, which)
            slope = np.exp(log_chances(learner.scores(some)[:, 0], some)) - targets[rows]
            learner.descend(slope[:, None] / len(which), _RATE * 0.55**epoch)
    return float((choices.best(learner.scores(choices)[:, 0]) == wanted).mean())
