from random import Random

import pytest

from fivehundred import Deal, Game, InvalidRules, Rules
from fivehundred.bots import Novice, Steady
from fivehundred.options import OPTIONS


def any_rules(random, players):
    while True:
        chosen = {option.name: random.choice(option.choices).value for option in OPTIONS}
        chosen |= {"players": players} | ({} if players == 4 else {"kitty": 3})
        try:
            return Rules.of(**chosen)
        except InvalidRules:
            continue


def positions(random, rules, bot):
    """One hand. A stray move now and then reaches contracts and positions that the bot would avoid."""
    game = Game(rules).deal(Deal.shuffled(random, rules))
    while game.to_act is not None:
        yield game
        known = game.knowledge(game.to_act)
        game = game.apply(bot.choose(known)) if not strays(random, known) else stray(random, game, known)


def strays(random, known):
    return bool(known.legal_bids or known.legal_cards) and random.random() < 0.1


def stray(random, game, known):
    misere = [bid for bid in known.legal_bids if bid.is_misere]
    return game.apply(random.choice(misere if misere and random.random() < 0.4 else game.legal_moves()))


@pytest.mark.parametrize("players", range(2, 7))
def test_both_bots_move_legally_under_any_rules(players):
    random, moves = Random(players), 0
    for number in range(40):
        bot = Steady() if number % 2 else Novice(number)
        moves += sum(1 for _ in positions(random, any_rules(random, players), bot))
    assert moves > 800
