from collections import Counter
from random import Random

import pytest

from fivehundred import Deal, Game, Rules
from fivehundred.bots import Steady
from fivehundred_words import m
from tests.engine.positions import EAST, dealt, random_game, random_move, random_rules, refused


def steady_move(_, game):
    return Steady().choose(game.knowledge(game.to_act))


def test_every_choice_is_legal_and_repeatable_however_the_others_play():
    def choose(random, game):
        move = steady_move(random, game)
        assert move == steady_move(random, game)
        game.apply(move)
        return random_move(random, game)

    for seed in range(80):
        *_, game = random_game(Random(seed), random_rules(Random(seed)), 2, choose)
        assert game.sheet


def test_it_does_not_move_out_of_turn():
    with refused(m.error.not_to_act()):
        Steady().choose(dealt().knowledge(EAST))


@pytest.mark.parametrize("preset", ["classic", "australian", "american"])
def test_against_itself_it_bids_most_hands_and_makes_most_contracts(preset):
    random, rules, game, made = Random(1), Rules.of(preset), None, Counter()
    for _ in range(300):
        game = game if game and not game.outcome else Game(rules)
        game = game.deal(Deal.shuffled(random, rules, game.next_dealer))
        while game.to_act is not None:
            game = game.apply(steady_move(random, game))
        hand, result = game.sheet[-1]
        if hand.contract:
            kind = "misère" if hand.contract.bid.is_misere else "suit" if hand.contract.bid.trumps else "NT"
            made[kind if result.points[hand.contract.seat % 2] > 0 else "lost"] += 1
    assert made.total() > 270
    assert 0.15 <= made["lost"] / made.total() <= 0.35
    assert made["NT"] and made["misère"]
