import random

import msgspec
import pytest

from fivehundred import Bid, Deal, Game, Phase, Rules
from fivehundred_server.practice.exercise import Exercise
from fivehundred_server.protocol.exercises import Position, Verdict
from fivehundred_server.protocol.wording import worded


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_every_decision_of_a_hand_is_an_exercise_that_hides_the_other_hands(players):
    chance, rules = random.Random(players), Rules.parse(f"players={players}")
    game = Game(rules).deal(Deal.shuffled(chance, rules, 0)).apply(Bid.parse("7S"))
    while (seat := game.to_act) is not None:
        exercise = Exercise(game, seat, "ABCDEF"[:players])
        sent = worded(exercise.position, "en")
        assert msgspec.json.decode(sent, type=Position).you.legal
        if game.phase is Phase.PLAY:
            others = {card for other, held in enumerate(game.hand.held) if other != seat for card in held}
            named = {card for card in others if f'"{card.value}"'.encode() in sent}
            called = game.hand.tricks.called
            assert {card.value for card in named} <= {"7S", called and called.card.value}
            assert exercise.illegal(Bid.PASS).result == "illegal"
        move = Bid.PASS if game.phase is Phase.AUCTION else chance.choice(game.legal_moves())
        assert exercise.illegal(move) is None
        verdict = msgspec.json.decode(worded(exercise.right(move, "Yes."), "en"), type=Verdict)
        game = game.apply(verdict.answer.move)
        assert verdict.then[0].events[0].seat == seat
        assert verdict.then[0].you.hand == game.hand.held[seat]
    assert verdict.then[0].view.phase == "scored"
