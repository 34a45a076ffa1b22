from dataclasses import replace
from random import Random

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, InvalidRules, Phase, Rules, cards
from fivehundred.bots import Novice, Steady
from fivehundred.bots.claims import is_proven
from fivehundred.bots.heuristics.memory import allies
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
    for number in range(24):
        bot = Steady() if number % 2 else Novice(number)
        moves += sum(1 for _ in positions(random, any_rules(random, players), bot))
    assert moves > 500


@pytest.mark.parametrize("players", range(2, 7))
def test_a_proven_claim_survives_the_best_defence(players):
    random, proofs = Random(players), 0
    for _ in range(16):
        for game in positions(random, any_rules(random, players), Steady()):
            hand = game.hand
            if len(hand.tricks.completed) < 7 + (players > 4):
                continue
            for claimer in range(players):
                judge = game.knowledge((claimer + 1) % players)
                if not hand.why_no_claim(claimer) and is_proven(judge, claimer, hand.held[claimer]):
                    proofs += 1
                    assert succeeds(game, claimer), (hand, claimer)
    assert proofs > 15


def succeeds(game, claimer):
    """By brute force, with every card face up."""
    side_of, start = game.rules.variant.side_of, len(game.hand.tricks.completed)

    def search(game):
        tricks = game.hand.tricks
        if any((side_of[t.winner] == side_of[claimer]) == tricks.is_misere for t in tricks.completed[start:]):
            return False
        if game.to_act is None:
            return True
        choose = any if side_of[game.to_act] == side_of[claimer] else all
        return choose(search(game.apply(move)) for move in game.legal_moves())

    return search(game)


def five_handed_exchange(bid, thirteen=None):
    rules = Rules.of(players=5)
    game = Game(rules).deal(Deal.shuffled(Random(0), rules, dealer=4))
    for call in (Bid(bid), *[Bid.PASS] * 4):
        game = game.apply(call)
    known = game.knowledge(0)
    return game, replace(known, held=known.tricks.ranking.sorted(cards(thirteen))) if thirteen else known


@pytest.mark.parametrize("bot", [Steady(), Novice(0)])
@pytest.mark.parametrize(
    ("bid", "thirteen", "call"),
    [
        ("8H", "JK JH AH 9H 8H KS QS 9S AC AD 2C 2D 3D", Card("AS")),
        ("10H", "JK JH KH 9H 8H 5H AS AC AD KD 2C 2D 2S", Card("AH")),
        ("8H", "JK JH JD AH KH 9H AS AC KC 9S 2C 2D 3D", None),
        ("MIS", "2H 3H 4H 2S 3S 4S 2C 3C 4C 2D AS AC AD", None),
    ],
)
def test_the_contractor_calls_for_a_winner_or_goes_alone_on_a_great_hand(bot, bid, thirteen, call):
    assert bot.choose(five_handed_exchange(bid, thirteen)[1]).call is call


def test_only_its_holder_knows_whose_side_the_called_card_is_on():
    game, known = five_handed_exchange("7NT")
    call = next(card for card in game.hand.held[3] if card in known.legal_calls)
    game = game.apply(Discard(known.held[-3:], call=call))
    assert [allies(game.knowledge(seat)) for seat in range(5)] == [[], [2, 3, 4], [1, 3, 4], [0], [1, 2, 3]]
    while game.phase is Phase.PLAY and game.hand.tricks.partner is None:
        game = game.apply(Steady().choose(game.knowledge(game.to_act)))
    assert [allies(game.knowledge(seat)) for seat in range(5)] == [[3], [2, 4], [1, 4], [0], [1, 2]]
