from dataclasses import replace
from random import Random

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, InvalidDeal, Phase, Play, Rules, cards
from fivehundred_words import m
from tests.deals import deal
from tests.engine.positions import NORTH, SLAM, bid, dealt, play_out, playing, refused


def test_a_new_game_waits_for_a_deal():
    game = Game()
    assert (game.phase, game.to_act, game.next_dealer, game.legal_moves()) == (Phase.WAITING, None, None, ())
    with refused(m.error.between_hands()):
        game.apply(Bid.PASS)


def test_a_move_leaves_the_old_game_as_it_was():
    game = dealt()
    assert game.apply(Bid("7H")) != game
    assert game == dealt()


def test_text_is_not_a_move():
    with pytest.raises(TypeError, match=r"Bid\.parse"):
        dealt().apply("7H")


def test_text_is_not_a_card_or_a_suit():
    for attempt in (lambda: Play("AS"), lambda: Play(Card.JOKER, "H"), lambda: Discard(("5S", "6S", "7S"))):
        with pytest.raises(TypeError, match=r"Card\.parse"):
            attempt()
    with pytest.raises(InvalidDeal, match=r"Card\.parse"):
        Game().deal(replace(deal(), kitty=("JK", "AH", "KH")))


def test_a_card_alone_is_a_move():
    assert playing("7H", north=SLAM).apply(Card.JOKER).hand.tricks.current[0].card is Card.JOKER


def test_no_deal_in_the_middle_of_a_hand():
    with refused(m.error.hand_in_play()):
        dealt().deal(deal())


def test_nothing_follows_the_end_of_the_game():
    game = play_out(playing("10H", north=SLAM))
    assert (game.phase, game.outcome, game.winner) == (Phase.OVER, "won", 0)
    for attempt in (lambda: game.deal(deal()), lambda: game.apply(Bid.PASS), game.abandon):
        with refused(m.error.game_over()):
            attempt()


def test_a_hand_thrown_in_does_not_count_towards_a_limit():
    game = bid(dealt(Rules(hands=1)), "PASS PASS PASS PASS")
    assert game.outcome is None
    assert play_out(bid(game.deal(deal(north=SLAM)), "6H")).outcome == "won"


def test_a_concession_gives_the_game_away_and_scores_nothing():
    game = playing("7H", scores=(300, 20)).concede(0)
    assert (game.outcome, game.winner, game.scores, game.to_act) == ("conceded", 1, (300, 20), None)
    assert game.sheet[-1].hand.ended_by == "concession"


def test_a_concession_between_hands_adds_no_line_to_the_sheet():
    game = playing("7H").claim(NORTH)
    assert (game.concede(1).sheet, game.concede(1).winner) == (game.sheet, 0)


def test_only_a_team_can_concede():
    with refused(m.error.no_such_team()):
        dealt().concede(2)


@pytest.mark.parametrize("seat", [-1, 4])
def test_only_a_seat_has_knowledge(seat):
    with refused(m.error.no_such_seat(last=3)):
        dealt().knowledge(seat)


def test_an_abandoned_game_has_no_winner():
    game = dealt().abandon()
    assert (game.phase, game.outcome, game.winner) == (Phase.OVER, "abandoned", None)


def test_shuffles_come_from_the_callers_chance_and_anyone_may_deal_first():
    assert Deal.shuffled(Random(1)) == Deal.shuffled(Random(1)) != Deal.shuffled(Random(2))
    assert {Deal.shuffled(Random(seed)).dealer for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dealer": 4}, m.error.dealer_not_a_seat(last=3)),
        ({"hands": deal().hands[:3]}, m.error.hands_dealt(wanted=4, count=3)),
        ({"hands": (*deal().hands[:3], cards("5S"))}, m.error.cards_dealt(seat="W", wanted=10, count=1)),
        ({"kitty": cards("JK")}, m.error.kitty_dealt(wanted=3, count=1)),
        ({"kitty": cards("JK AH 4S")}, m.error.not_in_pack(card="4S")),
        ({"kitty": cards("JK AH 5S")}, m.error.dealt_twice(card="5S")),
    ],
)
def test_a_wrong_deal_is_refused_with_the_reason(change, message):
    with refused(message, InvalidDeal):
        Game().deal(replace(deal(), **change))
