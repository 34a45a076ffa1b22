import subprocess
import sys
from random import Random

import pytest

from fivehundred import Rules
from fivehundred.bots import Novice, Steady
from fivehundred.bots.arena.games import Player, play_game
from fivehundred.bots.levels import make_bot
from fivehundred_words import m
from tests.engine.positions import EAST, dealt, random_game, random_move, random_rules, refused


def test_every_choice_is_legal_however_the_others_play():
    novice = Novice(0)

    def choose(random, game):
        game.apply(novice.choose(game.knowledge(game.to_act)))
        return random_move(random, game)

    for seed in range(80):
        *_, game = random_game(Random(seed), random_rules(Random(seed)), 2, choose)
        assert game.sheet


def test_it_does_not_move_out_of_turn():
    with refused(m.error.not_to_act()):
        Novice().choose(dealt().knowledge(EAST))


def test_it_is_beatable_but_not_absurd():
    sides = [(Player("novice", Novice),) * 2, (Player("steady", lambda _: Steady()),) * 2]
    games = [play_game(sides, Rules(), 1, number) for number in range(60)]
    conduct = [game.conduct[0] for game in games]
    assert 3 <= sum(game.won for game in games) <= 21
    assert sum(each.made.total() for each in conduct) > sum(each.bid.total() for each in conduct) / 2
    assert not any(each.offences.total() for each in conduct)


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="Choose novice, steady, seasoned, expert"):
        make_bot("wizard")


def test_the_levels_that_do_not_search_do_not_load_numba():
    script = (
        "import sys; from fivehundred.bots.levels import make_bot;"
        "make_bot('novice'), make_bot('steady'); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_where_bidding_starts_at_seven_it_still_bids_most_hands_and_makes_most_of_them():
    sides = [(Player("novice", Novice),) * 2] * 2
    games = [play_game(sides, Rules(minimum_bid=7), 1, number) for number in range(0, 60, 2)]
    conduct = [side for game in games for side in game.conduct]
    assert sum(game.passed_out for game in games) < sum(game.hands for game in games) / 6
    assert sum(each.made.total() for each in conduct) > sum(each.bid.total() for each in conduct) / 2
