"""Steady is what every other bot is measured against. A change to its moves voids the figures in the docs."""

from hashlib import sha256
from random import Random

import pytest

from fivehundred import Deal, Game, Rules
from fivehundred.bots import Steady

PINNED = {
    "classic": "73b830ef5a326edb",
    "australian": "47ae94d3ddf2e3ef",
    "american": "6b4cce76e61da31e",
}


def fingerprint(preset):
    random, rules, moves = Random(500), Rules.of(preset), []
    for _ in range(25):
        game = Game(rules)
        while not game.outcome:
            game = game.deal(Deal.shuffled(random, rules, game.next_dealer))
            while game.to_act is not None:
                moves.append(Steady().choose(game.knowledge(game.to_act)))
                game = game.apply(moves[-1])
    # A discard had no `call` when these were pinned.
    return sha256(repr(moves).replace(", call=None", "").encode()).hexdigest()[:16]


@pytest.mark.parametrize("preset", PINNED)
def test_steady_plays_as_it_did_when_it_was_frozen(preset):
    assert fingerprint(preset) == PINNED[preset]
