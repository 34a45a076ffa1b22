from fivehundred import Game, Rules, to_record
from fivehundred.records.review import gather
from fivehundred_server.practice.mistakes import mistakes_of
from fivehundred_words import m
from tests.deals import deal
from tests.engine.positions import bid

PASS = {"label": "pass", "bid": "PASS"}


def test_a_mistake_is_shown_with_the_hands_that_were_left_and_the_worst_for_the_game_comes_first():
    game = Game(Rules(target="none", hands=3, thrown_in="counts"))
    hands = []
    for number, (cost, chance) in enumerate([(200, 0.45), (90, 0.4), (0, 0.1)], 1):
        game = bid(game.deal(deal()), "PASS PASS PASS PASS")
        mistake = {"hand": number, "step": 1, "seat": 0, "move": PASS, "cost": cost, "better": PASS}
        hands.append(
            {
                "hand": number,
                "decisions": [mistake | {"win_chance": {"better": 0.5, "made": chance, "noise": 0.01}}],
            }
        )
    record = to_record(game)
    found = mistakes_of(record, gather(record, hands), "north")
    left = [(each.hand, each.position.view.settings.rules["hands"]) for each in found.mistakes]
    assert left == [(3, 1), (2, 2), (1, 3)]
    loss = m.exercise.lost_chance(before=50, after=10)
    assert found.mistakes[0].prompt == m.exercise.bad_bid(hand=3, bid="PASS", loss=loss)
    assert found.summary == m.exercise.mistakes_found(count=3, points=290)
    assert mistakes_of(record, gather(record, hands), "east").summary == m.exercise.no_mistakes(praise=False)
