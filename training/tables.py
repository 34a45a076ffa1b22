"""The games that training plays: their rules, who sits where, their scores and their deals."""

from contextlib import suppress
from random import Random

import numpy as np

from fivehundred import InvalidRules, Rules
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.tables import ABOVE, JOKERS, LAYOUTS_A_PACK, NO_TRUMPS, SUIT_OF, WHOLE_PACK
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.search.batches import ENDS_GAME
from fivehundred.bots.search.win_chance import move_on
from fivehundred.options import OPTIONS
from fivehundred.rules import fixed_by_players

from .kernels import deal_all

# Who plays a seat. A clone imitates `steady`, and a careless one lapses as a beginner does.
LEARNER, CLONE, CARELESS = range(3)
# How a table is filled, and how often. Playing with others keeps the learner from a private code.
SELF_PLAY, AGAINST_CLONES, MIXED = range(3)
_LINE_UPS = (0.45, 0.33, 0.22)
_CARELESS_SHARE = 0.15
# Of every hundred games. The rest have random options.
_PRESETS = {"classic": 36, "australian": 26, "american": 7, "new_zealand": 6, "quebec": 6}
_FOR_POINTS = 6
# A few deals give one seat a freak hand, which would otherwise be too rare to learn from.
_FREAKS = 0.01


def rules_to_train_on(players: int, random: Random) -> Rules:
    fixed = {"players": players, **({"teams": random.choice((2, 3))} if players == 6 else {})}
    preset = random.choices(list(_PRESETS), list(_PRESETS.values()))[0]
    roll = random.randrange(100) - sum(_PRESETS.values())
    if roll < 0:
        return Rules.of(preset, **fixed)
    if roll < _FOR_POINTS:
        return Rules.of(preset, target="none", hands=4, **fixed)
    while True:
        changed = {each.name: random.choice(each.choices).value for each in random.sample(OPTIONS, 8)}
        with suppress(InvalidRules):
            return Rules.of(preset, **changed | fixed_by_players(players) | fixed)


def dealt(waiting: Ints, keys: np.ndarray) -> Ints:
    """The states, with each pack dealt in the order of its `keys`, which are from 0 to 1."""
    states = waiting.copy()
    states[:, f.TO_ACT] = (states[:, f.DEALER] + 1) % states[:, f.PLAYERS]
    is_absent = WHOLE_PACK[states[:, f.PACK], None] >> np.arange(keys.shape[1]) & 1 == 0
    deal_all(states, (keys + is_absent).argsort())
    return states


class Tables:
    """Games in progress. Each that ends is replaced by a new one."""

    def __init__(self, players: int, count: int, random: np.random.Generator) -> None:
        chooser = Random(int(random.integers(1 << 32)))
        rules = [rules_to_train_on(players, chooser) for _ in range(1000)]
        self._new = np.array([before_the_deal(each, (), 0, 0) for each in rules])
        self._new_is_classic = np.array([each == Rules(players=players) for each in rules])
        self._players, self._random = players, random
        self._states = np.zeros((count, f.WIDTH), np.int64)
        self.is_classic = np.zeros(count, np.bool_)
        self.line_up, self.seats = np.zeros(count, np.int64), np.zeros((count, players), np.int64)
        self._start(np.arange(count))

    def deal(self) -> Ints:
        keys = self._random.random((len(self._states), f.NAMING - 1))
        for table in np.flatnonzero(self._random.random(len(keys)) < _FREAKS):
            keys[table] *= self._freak(int(self._states[table, f.PACK]))
        return dealt(self._states, keys)

    def _freak(self, pack: int) -> Floats:
        """Factors that draw high cards, and one suit, to the first seat."""
        strain = int(self._random.integers(NO_TRUMPS + 1))
        layout, cards = pack * LAYOUTS_A_PACK + strain, np.arange(f.NAMING - 1)
        rank = np.bitwise_count(ABOVE[layout, cards])
        is_trump = (SUIT_OF[layout, cards] == strain) | (JOKERS[pack] >> cards & 1 == 1)
        factors = np.where(is_trump, 0.1 + 0.04 * rank, 0.3 + 0.3 * rank)
        drawn: Floats = np.minimum(1, factors * self._random.uniform(0.7, 2))
        return drawn

    def score(self, finished: Ints, results: Floats) -> None:
        move_on(self._states, finished, results)
        self._start(np.flatnonzero(results[:, 0, ENDS_GAME]))

    def _start(self, which: Ints) -> None:
        random, shape = self._random, (len(which), self._players)
        rules = random.integers(len(self._new), size=len(which))
        self._states[which], self.is_classic[which] = self._new[rules], self._new_is_classic[rules]
        self._states[which, f.DEALER] = random.integers(self._players, size=len(which))
        line_up = self.line_up[which] = random.choice(len(_LINE_UPS), len(which), p=_LINE_UPS)
        sides = np.arange(self._players) % self._states[which, f.SIDES, None]
        is_clone = np.where(line_up[:, None] == MIXED, random.random(shape) < 0.7, sides != 0)
        is_clone[:, 0] = is_clone[line_up == SELF_PLAY] = False
        is_careless = (line_up[:, None] == MIXED) & (random.random(shape) < _CARELESS_SHARE)
        self.seats[which] = np.where(is_clone, np.where(is_careless, CARELESS, CLONE), LEARNER)
